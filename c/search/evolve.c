#include "search/evolve.h"

#include <inttypes.h>

#include "eval/fit.h"
#include "eval/settle.h"
#include "ga/ga.h"
#include "network/exclusive.h"
#include "search/learn/operator.h"

typedef struct {
  learner learner;
  void *state;        /* of its Learn */
  limb *witnessed;    /* the chromosome in hand, with the values that last fitted best */
  double constraints; /* that it holds, each case counting apart */
} agent;

typedef struct {
  pool *owner;
  const task *task;
  const evolve_settings *settings;
  agent *agents;
  agent global; /* knows everything, and only makes the final choice */
  ga *ga;
  evolution result;
} experiment;

static void set_up(agent *self, pool *owner, const task *task, agent_spec spec) {
  uint32_t all = task->compiled->source->constraint_count;
  pool *memory = pool_child(owner);
  const view *view = task_lanes(memory, task, spec.known);
  self->witnessed = NEW(memory, limb, view->limbs);
  self->learner = learner_of(memory, view, &task->supports, spec.own);
  self->state = hitting_set_operator.create(&self->learner, NULL);
  size_t held = spec.known.constraints ? bits_count(spec.known.constraints, bits_limbs(all)) : all;
  self->constraints =
      (double)(held - lists_count(&task->compiled->source->exclusive)) * spec.known.case_count;
}

/* As in the paper, a chromosome is its genes alone, and no violation is excused. */
static limb *with_witness(agent *self, const limb *chromosome) {
  const view *view = self->learner.view;
  bits_copy(self->witnessed, chromosome, view->member_limbs);
  for (uint32_t block = 0; view->unobservables && block < view->blocks; block++)
    settle_block(self->learner.evaluator, self->witnessed, block, view_lanes(view, block), NULL);
  return self->witnessed;
}

static void count_violations(agent *by, const limb *chromosomes, uint32_t count, double *sums) {
  evaluator *evaluator = by->learner.evaluator;
  const view *view = evaluator->view;
  if (!view->compiled->free_count)
    evaluator_score(evaluator, by->learner.memory, chromosomes, count, evaluator->violation_weights,
                    sums);
  for (uint32_t i = 0; view->compiled->free_count && i < count; i++)
    fit_count_violations(evaluator, with_witness(by, chromosomes + i * view->member_limbs),
                         no_variant(), sums + i);
}

/* The paper's accuracy is the share of the constraints that are satisfied. Its hybrid fitness
   counts each false gene as one more that is. */
static void rate(const experiment *experiment, agent *by, const limb *chromosomes, uint32_t count,
                 double *fitness) {
  learner *learner = &by->learner;
  size_t limbs = learner->view->member_limbs;
  bool hybrid = experiment->settings->hybrid;
  double all = by->constraints + (hybrid ? experiment->task->compiled->source->gene_count : 0);
  count_violations(by, chromosomes, count, fitness);
  for (uint32_t i = 0; i < count; i++) {
    double against = fitness[i] + (hybrid ? (double)bits_count(chromosomes + i * limbs, limbs) : 0);
    fitness[i] = all > 0 ? MAX(0, all - against) / all : 1;
  }
  learner->counts.evaluations += count;
}

static void score(void *context, uint32_t index, const limb *chromosomes, uint32_t count,
                  double *fitness) {
  const experiment *experiment = context;
  rate(experiment, &experiment->agents[index], chromosomes, count, fitness);
}

static const limb *own_genes(void *context, uint32_t index) {
  return ((const experiment *)context)->task->agents[index].own;
}

static void learn(void *context, uint32_t index, limb *chromosome, limb *touched, rng *random) {
  agent *self = &((const experiment *)context)->agents[index];
  limb *witnessed = with_witness(self, chromosome);
  learner_apply(&self->learner, &hitting_set_operator, self->state, witnessed, NULL, touched, NULL,
                random);
  bits_copy(chromosome, witnessed, self->learner.view->member_limbs);
  exclusive_thin(self->learner.view, chromosome, random);
}

static void conform(void *context, uint32_t index, limb *chromosome, rng *random) {
  exclusive_thin(((const experiment *)context)->agents[index].learner.view, chromosome, random);
}

/* The paper's final choice, made after each generation: each agent offers its fittest member. */
static void choose_globally(experiment *experiment) {
  evolution *result = &experiment->result;
  size_t limbs = experiment->global.learner.view->member_limbs;
  double best = result->history.size ? result->history.at[result->history.size - 1] : -1;
  const limb *chosen = NULL;
  for (uint32_t index = 0; index < experiment->task->agent_count; index++) {
    const double *local = ga_fitness(experiment->ga, index);
    size_t fittest = 0;
    for (uint32_t i = 1; i < experiment->settings->population; i++)
      fittest = local[i] > local[fittest] ? i : fittest;
    const limb *offered = ga_population(experiment->ga, index) + fittest * limbs;
    double fitness;
    rate(experiment, &experiment->global, offered, 1, &fitness);
    if (fitness > best) {
      best = fitness;
      chosen = offered;
    }
  }
  if (chosen)
    bits_copy(result->best, chosen, limbs);
  PUSH(experiment->owner, result->history, best);
  job_trace("generation %zu: fitness %.4f", result->history.size - 1, best);
}

static void run_generations(void *argument) {
  experiment *experiment = argument;
  pool *owner = experiment->owner;
  const task *task = experiment->task;
  const evolve_settings *settings = experiment->settings;
  evolution *result = &experiment->result;
  for (uint32_t index = 0; index < task->agent_count; index++)
    if (transport_owns(task->link, index))
      set_up(&experiment->agents[index], owner, task, task->agents[index]);
  set_up(&experiment->global, owner, task, (agent_spec){task_scope(task), NULL});

  ga_problem problem = {.genes = task->compiled->source->gene_count,
                        .context = experiment,
                        .score = score,
                        .learn = learn,
                        .own_genes = own_genes,
                        .conform = conform};
  ga_settings rates = {.agents = task->agent_count,
                       .population = settings->population,
                       .crossover = settings->crossover,
                       .mutation = settings->mutation,
                       .lamarck = settings->lamarck,
                       .selection = SELECT_PROPORTIONAL,
                       .memes = task->memes,
                       .seed = task->seed};
  experiment->ga =
      ga_create(owner, &problem, &rates, thread_pool_create(owner, task->threads), task->link);
  choose_globally(experiment);
  while (result->spent.generations < settings->generations &&
         !transport_any(task->link, job_expired())) {
    ga_step(experiment->ga);
    choose_globally(experiment);
    job_report("generation %" PRId64 ", fitness %.4f", ++result->spent.generations,
               result->history.at[result->history.size - 1]);
  }
}

evolution evolve(pool *owner, const task *task, const evolve_settings *settings) {
  size_t limbs = bits_limbs(task->compiled->source->gene_count);
  experiment experiment = {.owner = owner,
                           .task = task,
                           .settings = settings,
                           .agents = NEW(owner, agent, task->agent_count),
                           .result.best = NEW(owner, limb, limbs)};
  task_run(task, run_generations, &experiment);
  evolution result = experiment.result;
  if (!result.history.size)
    job_abort(ABORT_OVERDUE);
  result.bests = NEW(owner, limb, task->agent_count * limbs);
  for (uint32_t index = 0; index < task->agent_count; index++) {
    bits_copy(result.bests + index * limbs, ga_best(experiment.ga, index), limbs);
    statistics_add(&result.spent, &experiment.agents[index].learner.counts);
  }
  statistics_gather(&result.spent, task->link);
  return result;
}
