#include "ga/ga.h"
#include "unit.h"

enum { GENES = 40, AGENTS = 3 };

static void count_ones(void *context, uint32_t agent, const limb *chromosomes, uint32_t count,
                       double *fitness) {
  (void)context, (void)agent;
  for (uint32_t i = 0; i < count; i++)
    fitness[i] = (double)bits_count(chromosomes + i, 1);
}

static void set_a_gene(void *context, uint32_t agent, limb *chromosome, limb *touched,
                       rng *random) {
  (void)context, (void)agent;
  uint32_t gene = rng_below(random, GENES);
  bits_set(chromosome, gene);
  bits_set(touched, gene);
}

static ga *create(pool *memory, uint64_t seed, uint32_t threads) {
  static const ga_problem problem = {.genes = GENES, .score = count_ones, .learn = set_a_gene};
  ga_settings *settings = NEW(memory, ga_settings, 1);
  *settings = (ga_settings){.agents = AGENTS,
                            .population = 8,
                            .crossover = 0.5,
                            .mutation = 0.2,
                            .lamarck = 0.5,
                            .selection = SELECT_TOURNAMENT,
                            .elitist = true,
                            .seed = seed};
  return ga_create(memory, &problem, settings, thread_pool_create(memory, threads),
                   &thread_transport);
}

TEST(what_is_learned_is_inherited_up_to_the_optimum, 5) {
  ga *society = create(memory, rng_word(random), 1);
  for (int generation = 0; generation < 300; generation++) {
    double before = ga_best_fitness(society, 0);
    ga_step(society);
    CHECK(ga_best_fitness(society, 0) >= before);
  }
  CHECK(bits_count(ga_best(society, 0), 1) == GENES);
}

TEST(threads_do_not_change_a_population, 5) {
  uint64_t seed = rng_word(random);
  ga *one = create(memory, seed, 1), *several = create(memory, seed, AGENTS);
  for (int generation = 0; generation < 10; generation++) {
    ga_step(one);
    ga_step(several);
  }
  for (uint32_t agent = 0; agent < AGENTS; agent++)
    CHECK(bits_equal(ga_population(one, agent), ga_population(several, agent), 8));
}
