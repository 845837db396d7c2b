/* The agents breed in epochs. One starts from new founders and runs until it is idle. If it has not
   reached the incumbent by then, that joins the population, and the epoch runs until it is idle
   again. If it has, it confirms the incumbent. */
#include "search/pool_agents.h"

#include <inttypes.h>
#include <math.h>

#include "base/tuning.h"
#include "eval/fit.h"
#include "ga/ga.h"
#include "search/fitness.h"
#include "search/learn/operator.h"
#include "search/prices.h"

/* An agent is set up on the thread and the rank that run it. Until then its view is NULL. */
typedef struct {
  learner learner;
  void *state;
  double best_scored;
} pool_agent;

typedef struct {
  double fitness; /* its best */
  uint32_t idle;  /* generations since that */
  bool has_incumbent;
  int64_t cost_to_reach; /* of the incumbent when it began */
} epoch;

struct pool_agents {
  pool *owner;
  const task *task;
  const view *joint;
  incumbent *incumbent;
  statistics *spent, before; /* `before` is what was spent before the first generation */
  support_pool *supports;
  const learn_operator *method;
  cost_scale scale;
  pool_agent *each;
  ga *ga;
  const limb *answer;   /* of a society's last search, or NULL */
  const limb *injected; /* takes the place of the first agent's next child */
  limb *merged;
  int64_t *part_savings;
  epoch epoch;
  uint32_t epochs, confirmations; /* that have ended since the last gain */
  int64_t work_at_gain;
};

static void seed(void *context, uint32_t index, uint32_t member, limb *chromosome, rng *random) {
  pool_agents *agents = context;
  pool_agent *self = &agents->each[index];
  if (!self->learner.view) {
    self->learner = learner_of(self->learner.memory, agents->joint, &agents->task->supports, NULL);
    self->state = agents->method->create(&self->learner, agents->supports);
    self->best_scored = -INFINITY;
  }
  if (agents->answer && member % 2 == 0)
    mpn_and_n(chromosome, agents->answer, agents->joint->relevant, (mp_size_t)agents->joint->limbs);
  limb *touched = NEW(self->learner.memory, limb, agents->joint->limbs);
  learner_apply(&self->learner, agents->method, self->state, chromosome, NULL, touched, NULL,
                random);
  pool_release(touched);
}

static void score(void *context, uint32_t index, const limb *chromosomes, uint32_t count,
                  double *fitness) {
  const pool_agents *agents = context;
  pool_agent *self = &agents->each[index];
  evaluator *evaluator = self->learner.evaluator;
  bool all_fit = pool_agents_know_all(agents);
  if (!all_fit)
    evaluator_score(evaluator, self->learner.memory, chromosomes, count,
                    evaluator->violation_weights, fitness);
  for (uint32_t i = 0; i < count; i++) {
    int64_t cost = view_cost(agents->joint, chromosomes + i * agents->joint->limbs);
    fitness[i] = fitness_of(agents->scale, cost, all_fit ? 0 : fitness[i]);
    self->learner.counts.operators[agents->method->kind].gains += fitness[i] > self->best_scored;
    self->best_scored = MAX(self->best_scored, fitness[i]);
  }
  self->learner.counts.evaluations += count;
}

static void recombine(void *context, uint32_t index, limb *chromosome, const limb *mate,
                      limb *touched, rng *random) {
  pool_agents *agents = context;
  pool_agent *self = &agents->each[index];
  if (index == 0 && agents->injected) {
    bits_copy(chromosome, agents->injected, agents->joint->limbs);
    agents->injected = NULL;
  } else {
    learner_apply(&self->learner, agents->method, self->state, chromosome, mate, touched, NULL,
                  random);
  }
}

/* Where the model falls into independent parts, the chromosome is offered with the incumbent's
   genes in each part in which those are no dearer. */
static bool offer(pool_agents *agents, const limb *chromosome, const char *finder) {
  incumbent *incumbent = agents->incumbent;
  const monotone_program *program = agents->supports->program;
  if (!program->complete || incumbent->found != VERDICT_YES)
    return incumbent_offer(incumbent, chromosome, finder);
  size_t limbs = agents->joint->limbs;
  limb *merged = agents->merged;
  mpn_xor_n(merged, chromosome, incumbent->revision, (mp_size_t)limbs);
  EACH_BIT (gene, merged, limbs)
    agents->part_savings[program->part[gene]] = 0;
  EACH_BIT (gene, merged, limbs)
    agents->part_savings[program->part[gene]] +=
        (bits_get(chromosome, gene) ? -1 : 1) * program->costs[gene];
  EACH_BIT (gene, merged, limbs)
    if (agents->part_savings[program->part[gene]] <= 0)
      bits_flip(merged, gene);
  mpn_xor_n(merged, merged, incumbent->revision, (mp_size_t)limbs);
  return incumbent_offer(incumbent, merged, finder);
}

/* NULL if no chromosome derives the goals. */
static limb *mend_at_true_costs(pool *owner, const monotone_program *program, statistics *spent) {
  limb *chromosome = NEW(owner, limb, program->limbs);
  pool *scratch = pool_child(owner);
  double *prices = NEW(scratch, double, program->genes);
  for (uint32_t gene = 0; gene < program->genes; gene++)
    prices[gene] = (double)program->costs[gene];
  uint64_t work = 0;
  bool mended = pricer_mend_all(pricer_create(scratch, program), prices, chromosome, &work);
  spent->operators[OPERATOR_CHEAPEST_SUPPORT] = (operator_statistics){1, (int64_t)work, 0};
  pool_clear(scratch);
  return mended ? chromosome : NULL;
}

/* If deriving the goals violates many other constraints, as in a puzzle, those are what makes the
   model hard, and prices are no guide. */
static bool prices_mislead(const monotone_program *program, const incumbent *incumbent,
                           const limb *mended) {
  double violations = 0;
  if (!program->complete)
    fit_count_violations(incumbent->evaluator, mended, no_variant(), &violations);
  return violations > tuning.puzzle_violations * (double)bits_count(mended, program->limbs);
}

static void find_bound(pool_agents *agents, int64_t cost) {
  support_pool *supports = agents->supports;
  incumbent *incumbent = agents->incumbent;
  incumbent_raise_bound(incumbent, supports->lower_bound);
  bool gain = supports->cover && offer(agents, supports->cover, "dual ascent");
  if (!incumbent_proved(incumbent))
    support_pool_optimise(supports, pool_child(agents->owner), MIN(cost, incumbent->cost));
  incumbent_raise_bound(incumbent, supports->lower_bound);
  agents->spent->operators[OPERATOR_POOL_BOUND] =
      (operator_statistics){1, (int64_t)supports->work, gain};
  job_trace("the pool has %" PRIu32 " support sets", lists_count(&supports->sets));
}

pool_agents *pool_agents_create(pool *owner, const task *task, const view *joint,
                                incumbent *incumbent, const limb *answer, const support_pool *kept,
                                statistics *spent) {
  const monotone_program *program = tuning.pool_agents ? monotone_program_of(owner, joint) : NULL;
  if (!program)
    return NULL;
  const limb *mended = mend_at_true_costs(owner, program, spent);
  if (!mended)
    incumbent_refute(incumbent);
  else
    spent->operators[OPERATOR_CHEAPEST_SUPPORT].gains =
        incumbent_offer(incumbent, mended, "the cheapest support sets");
  if (!mended || incumbent_proved(incumbent) || prices_mislead(program, incumbent, mended))
    return NULL;
  pool_agents *agents = NEW(owner, pool_agents, 1);
  *agents = (pool_agents){.owner = owner,
                          .task = task,
                          .joint = joint,
                          .incumbent = incumbent,
                          .spent = spent,
                          .answer = answer,
                          .supports = support_pool_create(owner, program, kept),
                          .scale = cost_scale_of(joint),
                          .each = NEW(owner, pool_agent, tuning.pool_agents),
                          .merged = NEW(owner, limb, joint->limbs),
                          .part_savings = NEW(owner, int64_t, program->genes)};
  agents->method = is_set_cover(program) ? &pool_walk_operator : &cheapest_support_operator;
  for (uint32_t index = 0; index < tuning.pool_agents; index++)
    agents->each[index].learner.memory = pool_child(owner);
  find_bound(agents, view_cost(joint, mended));
  agents->before = *spent;
  return agents;
}

static void begin_epoch(pool_agents *agents) {
  agents->epoch = (epoch){.fitness = -INFINITY, .cost_to_reach = agents->incumbent->cost};
  if (agents->ga) {
    job_trace("generation %" PRId64 ": the pool's agents start afresh", agents->spent->generations);
    ga_restart(agents->ga);
    return;
  }
  const task *task = agents->task;
  ga_problem problem = {.genes = agents->joint->layout.bits,
                        .context = agents,
                        .seed = seed,
                        .score = score,
                        .recombine = recombine};
  ga_settings settings = {.agents = tuning.pool_agents,
                          .population = tuning.pool_population,
                          .crossover = tuning.pool_crossover,
                          .exogamy = tuning.pool_exogamy,
                          .seed = task->seed};
  agents->ga = ga_create(agents->owner, &problem, &settings,
                         task_threads(agents->owner, task, agents->joint), task->link);
}

static void count_work(pool_agents *agents) {
  statistics spent = {.generations = agents->spent->generations + 1};
  for (const pool_agent *self = agents->each; self < agents->each + tuning.pool_agents; self++)
    learner_tally(&self->learner, &spent);
  statistics_gather(&spent, agents->task->link);
  statistics_add(&spent, &agents->before);
  *agents->spent = spent;
}

static void publish_bests(pool_agents *agents) {
  agents->epoch.idle++;
  for (uint32_t index = 0; index < tuning.pool_agents; index++) {
    if (ga_best_fitness(agents->ga, index) > agents->epoch.fitness) {
      agents->epoch.fitness = ga_best_fitness(agents->ga, index);
      agents->epoch.idle = 0;
    }
    if (offer(agents, ga_best(agents->ga, index), "an agent of the pool")) {
      agents->work_at_gain = agents->spent->work;
      agents->epochs = agents->confirmations = 0;
    }
  }
}

static bool epoch_is_over(const pool_agents *agents) {
  return agents->epoch.idle >= tuning.pool_idleness;
}

static void judge_idle_epoch(pool_agents *agents) {
  const incumbent *incumbent = agents->incumbent;
  bool reached = agents->epoch.fitness >= fitness_of(agents->scale, incumbent->cost, 0);
  if (!reached && !agents->epoch.has_incumbent && incumbent->found == VERDICT_YES) {
    agents->injected = incumbent->revision;
    agents->epoch.has_incumbent = true;
    agents->epoch.idle = 0;
    return;
  }
  agents->epochs++;
  agents->confirmations +=
      reached && !agents->epoch.has_incumbent && incumbent->cost == agents->epoch.cost_to_reach;
}

void pool_agents_breed(pool_agents *agents) {
  if (!agents->ga || epoch_is_over(agents))
    begin_epoch(agents);
  else
    ga_step(agents->ga);
  count_work(agents);
  publish_bests(agents);
  if (epoch_is_over(agents))
    judge_idle_epoch(agents);
}

support_pool *pool_agents_pool(const pool_agents *agents) {
  return agents->supports;
}

bool pool_agents_know_all(const pool_agents *agents) {
  return agents->supports->program->complete;
}

/* Founders that all violate the other constraints leave the model to the walking agents. */
bool pool_agents_have_stalled(const pool_agents *agents) {
  if (!agents->ga)
    return false;
  if (agents->incumbent->found != VERDICT_YES || agents->epoch.fitness < -agents->scale.all_genes)
    return true;
  int64_t idle_work = agents->spent->work - agents->work_at_gain;
  return agents->confirmations >= tuning.pool_confirmations ||
         agents->epochs >= (agents->answer ? 1 : tuning.pool_epochs) ||
         idle_work >= tuning.pool_idle_work + agents->work_at_gain;
}
