#include "ga/ga.h"

#include <assert.h>
#include <math.h>

#include "base/job.h"
#include "ga/breed.h"

/* What an agent publishes is one flat record, so that a transport moves it as bytes. */
typedef struct {
  double *best_fitness, *fitness;
  limb *touched, *best, *members;
} publication;

struct ga {
  ga_problem problem;
  ga_settings settings;
  thread_pool *threads;
  const transport *link;
  size_t limbs, record_size;
  char *published, *drafts; /* a record for each agent */
  rng *randoms;
  uint32_t *orders; /* for each agent, a permutation of its members */
  void (*turn)(ga *, uint32_t agent);
};

static publication publication_at(const ga *society, char *records, uint32_t agent) {
  double *numbers = (void *)(records + agent * society->record_size);
  limb *strings = (void *)(numbers + 1 + society->settings.population);
  return (publication){numbers, numbers + 1, strings, strings + society->limbs,
                       strings + 2 * society->limbs};
}

static limb *member(const ga *society, publication of, uint32_t index) {
  return of.members + index * society->limbs;
}

static const limb *own_genes(const ga *society, uint32_t agent) {
  const ga_problem *problem = &society->problem;
  return problem->own_genes ? problem->own_genes(problem->context, agent) : NULL;
}

static uint32_t share_of(const ga *society, double fraction) {
  return (uint32_t)lround(fraction * society->settings.population);
}

static const uint32_t *choose_members(ga *society, uint32_t agent, uint32_t wanted) {
  uint32_t size = society->settings.population, *order = society->orders + (size_t)agent * size;
  rng_sample(&society->randoms[agent], order, size, wanted);
  return order;
}

static const limb *select_member(ga *society, publication from, rng *random) {
  const ga_settings *settings = &society->settings;
  job_poll();
  return member(society, from,
                breed_select(settings->selection, from.fitness, settings->population, random));
}

static void score(ga *society, uint32_t agent, publication draft) {
  uint32_t size = society->settings.population, best = 0, worst = 0;
  society->problem.score(society->problem.context, agent, draft.members, size, draft.fitness);
  for (uint32_t i = 1; i < size; i++) {
    best = draft.fitness[i] > draft.fitness[best] ? i : best;
    worst = draft.fitness[i] < draft.fitness[worst] ? i : worst;
  }
  if (draft.fitness[best] > *draft.best_fitness) {
    *draft.best_fitness = draft.fitness[best];
    bits_copy(draft.best, member(society, draft, best), society->limbs);
  } else if (society->settings.elitist && draft.fitness[best] < *draft.best_fitness) {
    draft.fitness[worst] = *draft.best_fitness;
    bits_copy(member(society, draft, worst), draft.best, society->limbs);
  }
}

static void found_population(ga *society, uint32_t agent) {
  const ga_problem *problem = &society->problem;
  publication draft = publication_at(society, society->drafts, agent);
  rng *random = &society->randoms[agent];
  bits_clear(draft.touched, (2 + (size_t)society->settings.population) * society->limbs);
  for (uint32_t i = 0; i < society->settings.population; i++) {
    society->orders[(size_t)agent * society->settings.population + i] = i;
    if (problem->seed)
      problem->seed(problem->context, agent, i, member(society, draft, i), random);
    else
      breed_draw(member(society, draft, i), problem->genes, own_genes(society, agent), random);
  }
  *draft.best_fitness = -INFINITY;
  score(society, agent, draft);
}

/* A lone agent mates within its own population. */
static void cross(ga *society, uint32_t agent, limb *child) {
  uint32_t agents = society->settings.agents;
  rng *random = &society->randoms[agent];
  uint32_t other = agents > 1 ? (agent + 1 + rng_below(random, agents - 1)) % agents : agent;
  publication theirs = publication_at(society, society->published, other);
  const limb *parent =
      select_member(society, publication_at(society, society->published, agent), random);
  const limb *mate = select_member(society, theirs, random);
  breed_cross(child, parent, mate,
              society->settings.memes && other != agent ? theirs.touched : NULL, society->limbs,
              random);
}

static void mutate(ga *society, uint32_t agent, publication draft) {
  const ga_settings *settings = &society->settings;
  const limb *own = own_genes(society, agent);
  rng *random = &society->randoms[agent];
  uint32_t mutants = share_of(society, settings->mutation);
  const uint32_t *chosen = choose_members(society, agent, mutants);
  for (uint32_t i = 0; i < mutants; i++)
    breed_invert_one(member(society, draft, chosen[i]), society->problem.genes, own, random);
  for (uint32_t i = 0; i < settings->population; i++)
    breed_invert_each(member(society, draft, i), society->problem.genes, own,
                      settings->bit_mutation, random);
}

static void breed_generation(ga *society, uint32_t agent) {
  const ga_settings *settings = &society->settings;
  publication old = publication_at(society, society->published, agent);
  publication draft = publication_at(society, society->drafts, agent);
  rng *random = &society->randoms[agent];
  *draft.best_fitness = *old.best_fitness;
  bits_copy(draft.best, old.best, society->limbs);
  bits_copy(draft.touched, old.touched, society->limbs);

  uint32_t survivors = settings->population - share_of(society, settings->crossover);
  for (uint32_t i = 0; i < survivors; i++)
    bits_copy(member(society, draft, i), select_member(society, old, random), society->limbs);
  for (uint32_t i = survivors; i < settings->population; i++)
    cross(society, agent, member(society, draft, i));
  mutate(society, agent, draft);

  uint32_t learners = share_of(society, settings->lamarck);
  const uint32_t *chosen = choose_members(society, agent, learners);
  for (uint32_t i = 0; i < learners; i++) {
    job_poll();
    society->problem.learn(society->problem.context, agent, member(society, draft, chosen[i]),
                           draft.touched, random);
  }
  score(society, agent, draft);
}

static void take_turn(void *context, uint32_t local) {
  ga *society = context;
  society->turn(society, society->link->rank + local * society->link->ranks);
}

/* The exchange loop's body: this rank's agents take their turn, and everyone sees the outcome. */
static void exchange(ga *society, void (*turn)(ga *, uint32_t)) {
  const transport *link = society->link;
  uint32_t agents = society->settings.agents;
  society->turn = turn;
  thread_pool_run(society->threads, (agents + link->ranks - 1 - link->rank) / link->ranks,
                  take_turn, society);
  link->share(society->drafts, society->record_size, agents);
  char *old = society->published;
  society->published = society->drafts;
  society->drafts = old;
}

ga *ga_create(pool *owner, const ga_problem *problem, const ga_settings *settings,
              thread_pool *threads, const transport *link) {
  assert(settings->agents > 0 && settings->population > 0);
  ga *society = NEW(owner, ga, 1);
  size_t limbs = bits_limbs(problem->genes), size = settings->population;
  *society = (ga){.problem = *problem, .settings = *settings, .threads = threads, .link = link};
  society->limbs = limbs;
  society->record_size = (1 + size) * sizeof(double) + (2 + size) * limbs * sizeof(limb);
  society->published = pool_alloc(owner, settings->agents, society->record_size);
  society->drafts = pool_alloc(owner, settings->agents, society->record_size);
  society->randoms = NEW(owner, rng, settings->agents);
  society->orders = NEW(owner, uint32_t, settings->agents * size);
  for (uint32_t agent = 0; agent < settings->agents; agent++)
    society->randoms[agent] = rng_stream(settings->seed, agent);
  ga_restart(society);
  return society;
}

void ga_restart(ga *society) {
  exchange(society, found_population);
}

void ga_step(ga *society) {
  exchange(society, breed_generation);
}

const limb *ga_population(const ga *society, uint32_t agent) {
  return publication_at(society, society->published, agent).members;
}

const double *ga_fitness(const ga *society, uint32_t agent) {
  return publication_at(society, society->published, agent).fitness;
}

const limb *ga_best(const ga *society, uint32_t agent) {
  return publication_at(society, society->published, agent).best;
}

double ga_best_fitness(const ga *society, uint32_t agent) {
  return *publication_at(society, society->published, agent).best_fitness;
}
