#include "ga/ga.h"

#include <assert.h>
#include <math.h>
#include <string.h>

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
  limb *children;           /* for each agent, room for one */
  rng *randoms;
  uint32_t *orders; /* for each agent, a permutation of its members */
  void (*turn)(ga *, uint32_t agent);
};

static publication publication_at(const ga *ga, char *records, uint32_t agent) {
  assert(agent < ga->settings.agents);
  double *numbers = (void *)(records + agent * ga->record_size);
  limb *strings = (void *)(numbers + 1 + ga->settings.population);
  return (publication){numbers, numbers + 1, strings, strings + ga->limbs, strings + 2 * ga->limbs};
}

static limb *member(const ga *ga, publication of, uint32_t index) {
  assert(index < ga->settings.population);
  return of.members + index * ga->limbs;
}

static const limb *own_genes(const ga *ga, uint32_t agent) {
  const ga_problem *problem = &ga->problem;
  return problem->own_genes ? problem->own_genes(problem->context, agent) : NULL;
}

static uint32_t share_of(const ga *ga, double fraction) {
  assert(fraction >= 0 && fraction <= 1);
  return (uint32_t)lround(fraction * ga->settings.population);
}

static const uint32_t *choose_members(ga *ga, uint32_t agent, uint32_t wanted) {
  uint32_t size = ga->settings.population, *order = ga->orders + (size_t)agent * size;
  rng_sample(&ga->randoms[agent], order, size, wanted);
  return order;
}

static const limb *select_member(ga *ga, publication from, rng *random) {
  const ga_settings *settings = &ga->settings;
  job_poll();
  return member(ga, from,
                breed_select(settings->selection, from.fitness, settings->population, random));
}

static void score(ga *ga, uint32_t agent, publication draft) {
  uint32_t size = ga->settings.population, best = 0, worst = 0;
  ga->problem.score(ga->problem.context, agent, draft.members, size, draft.fitness);
  for (uint32_t i = 1; i < size; i++) {
    best = draft.fitness[i] > draft.fitness[best] ? i : best;
    worst = draft.fitness[i] < draft.fitness[worst] ? i : worst;
  }
  if (draft.fitness[best] > *draft.best_fitness) {
    *draft.best_fitness = draft.fitness[best];
    bits_copy(draft.best, member(ga, draft, best), ga->limbs);
  } else if (ga->settings.elitist && draft.fitness[best] < *draft.best_fitness) {
    draft.fitness[worst] = *draft.best_fitness;
    bits_copy(member(ga, draft, worst), draft.best, ga->limbs);
  }
}

static void conform(ga *ga, uint32_t agent, limb *chromosome) {
  if (ga->problem.conform)
    ga->problem.conform(ga->problem.context, agent, chromosome, &ga->randoms[agent]);
}

static void found_population(ga *ga, uint32_t agent) {
  const ga_problem *problem = &ga->problem;
  publication draft = publication_at(ga, ga->drafts, agent);
  rng *random = &ga->randoms[agent];
  bits_clear(draft.touched, (2 + (size_t)ga->settings.population) * ga->limbs);
  for (uint32_t i = 0; i < ga->settings.population; i++) {
    ga->orders[(size_t)agent * ga->settings.population + i] = i;
    if (problem->seed)
      problem->seed(problem->context, agent, i, member(ga, draft, i), random);
    else
      breed_draw(member(ga, draft, i), problem->genes, own_genes(ga, agent), random);
    conform(ga, agent, member(ga, draft, i));
  }
  *draft.best_fitness = -INFINITY;
  score(ga, agent, draft);
}

/* A lone agent mates within its own population. */
static uint32_t other_agent(const ga *ga, uint32_t agent) {
  uint32_t agents = ga->settings.agents;
  return agents > 1 ? (agent + 1 + rng_below(&ga->randoms[agent], agents - 1)) % agents : agent;
}

static void cross(ga *ga, uint32_t agent, limb *child, limb *touched) {
  rng *random = &ga->randoms[agent];
  uint32_t other = other_agent(ga, agent);
  publication theirs = publication_at(ga, ga->published, other);
  const limb *parent = select_member(ga, publication_at(ga, ga->published, agent), random);
  const limb *mate = select_member(ga, theirs, random);
  const limb *memes = ga->settings.memes && other != agent ? theirs.touched : NULL;
  bits_copy(child, parent, ga->limbs);
  if (!memes && ga->problem.cross &&
      ga->problem.cross(ga->problem.context, agent, child, mate, touched, random))
    return;
  breed_cross(child, parent, mate, memes, ga->limbs, random);
  conform(ga, agent, child);
}

static void mutate(ga *ga, uint32_t agent, publication draft) {
  const ga_settings *settings = &ga->settings;
  const limb *own = own_genes(ga, agent);
  rng *random = &ga->randoms[agent];
  uint32_t mutants = share_of(ga, settings->mutation);
  const uint32_t *chosen = choose_members(ga, agent, mutants);
  for (uint32_t i = 0; i < mutants; i++)
    breed_invert_one(member(ga, draft, chosen[i]), ga->problem.genes, own, random);
  for (uint32_t i = 0; i < settings->population; i++)
    breed_invert_each(member(ga, draft, i), ga->problem.genes, own, settings->bit_mutation, random);
  for (uint32_t i = 0; i < settings->population && (mutants || settings->bit_mutation > 0); i++)
    conform(ga, agent, member(ga, draft, i));
}

static void breed_generation(ga *ga, uint32_t agent) {
  const ga_settings *settings = &ga->settings;
  publication old = publication_at(ga, ga->published, agent);
  publication draft = publication_at(ga, ga->drafts, agent);
  rng *random = &ga->randoms[agent];
  *draft.best_fitness = *old.best_fitness;
  bits_copy(draft.best, old.best, ga->limbs);
  bits_copy(draft.touched, old.touched, ga->limbs);

  uint32_t survivors = settings->population - share_of(ga, settings->crossover);
  for (uint32_t i = 0; i < survivors; i++)
    bits_copy(member(ga, draft, i), select_member(ga, old, random), ga->limbs);
  for (uint32_t i = survivors; i < settings->population; i++)
    cross(ga, agent, member(ga, draft, i), draft.touched);
  mutate(ga, agent, draft);

  uint32_t learners = share_of(ga, settings->lamarck);
  const uint32_t *chosen = choose_members(ga, agent, learners);
  for (uint32_t i = 0; i < learners; i++) {
    job_poll();
    ga->problem.learn(ga->problem.context, agent, member(ga, draft, chosen[i]), draft.touched,
                      random);
  }
  score(ga, agent, draft);
}

static void admit(const ga *ga, publication draft, const limb *child, double fitness) {
  uint32_t place = 0;
  for (uint32_t i = 0; i < ga->settings.population && draft.fitness[place] != fitness; i++)
    if (draft.fitness[i] == fitness || draft.fitness[i] < draft.fitness[place])
      place = i;
  if (fitness < draft.fitness[place])
    return;
  draft.fitness[place] = fitness;
  bits_copy(member(ga, draft, place), child, ga->limbs);
  if (fitness >= *draft.best_fitness) {
    *draft.best_fitness = fitness;
    bits_copy(draft.best, child, ga->limbs);
  }
}

/* Parents are drawn evenly, for admission is selection enough. */
static void breed_steadily(ga *ga, uint32_t agent) {
  const ga_problem *problem = &ga->problem;
  uint32_t size = ga->settings.population;
  memcpy(ga->drafts + agent * ga->record_size, ga->published + agent * ga->record_size,
         ga->record_size);
  publication draft = publication_at(ga, ga->drafts, agent);
  rng *random = &ga->randoms[agent];
  limb *child = ga->children + agent * ga->limbs;
  for (uint32_t i = 0; i < size; i++) {
    const limb *mate = NULL;
    if (rng_unit(random) < ga->settings.crossover) {
      bool abroad = rng_unit(random) < ga->settings.exogamy;
      publication theirs =
          abroad ? publication_at(ga, ga->published, other_agent(ga, agent)) : draft;
      mate = member(ga, theirs, rng_below(random, size));
    }
    bits_copy(child, member(ga, draft, rng_below(random, size)), ga->limbs);
    problem->recombine(problem->context, agent, child, mate, draft.touched, random);
    double fitness;
    problem->score(problem->context, agent, child, 1, &fitness);
    admit(ga, draft, child, fitness);
  }
}

static void take_turn(void *context, uint32_t local) {
  ga *ga = context;
  ga->turn(ga, ga->link->rank + local * ga->link->ranks);
}

/* The exchange loop's body: this rank's agents take their turn, and everyone sees the outcome. */
static void exchange(ga *ga, void (*turn)(struct ga *, uint32_t)) {
  const transport *link = ga->link;
  uint32_t agents = ga->settings.agents;
  ga->turn = turn;
  thread_pool_run(ga->threads, (agents + link->ranks - 1 - link->rank) / link->ranks, take_turn,
                  ga);
  link->share(ga->drafts, ga->record_size, agents);
  char *old = ga->published;
  ga->published = ga->drafts;
  ga->drafts = old;
}

ga *ga_create(pool *owner, const ga_problem *problem, const ga_settings *settings,
              thread_pool *threads, const transport *link) {
  assert(settings->agents > 0 && settings->population > 0);
  ga *ga = NEW(owner, struct ga, 1);
  size_t limbs = bits_limbs(problem->genes), size = settings->population;
  *ga = (struct ga){.problem = *problem, .settings = *settings, .threads = threads, .link = link};
  ga->limbs = limbs;
  ga->record_size = (1 + size) * sizeof(double) + (2 + size) * limbs * sizeof(limb);
  ga->published = pool_alloc(owner, settings->agents, ga->record_size);
  ga->drafts = pool_alloc(owner, settings->agents, ga->record_size);
  ga->children = NEW(owner, limb, settings->agents * limbs);
  ga->randoms = NEW(owner, rng, settings->agents);
  ga->orders = NEW(owner, uint32_t, settings->agents * size);
  for (uint32_t agent = 0; agent < settings->agents; agent++)
    ga->randoms[agent] = rng_stream(settings->seed, agent);
  ga_restart(ga);
  return ga;
}

void ga_restart(ga *ga) {
  exchange(ga, found_population);
}

void ga_step(ga *ga) {
  exchange(ga, ga->problem.recombine ? breed_steadily : breed_generation);
}

const limb *ga_population(const ga *ga, uint32_t agent) {
  return publication_at(ga, ga->published, agent).members;
}

const double *ga_fitness(const ga *ga, uint32_t agent) {
  return publication_at(ga, ga->published, agent).fitness;
}

const limb *ga_best(const ga *ga, uint32_t agent) {
  return publication_at(ga, ga->published, agent).best;
}

double ga_best_fitness(const ga *ga, uint32_t agent) {
  return *publication_at(ga, ga->published, agent).best_fitness;
}
