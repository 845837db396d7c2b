#include "search/evolve.h"

#include <inttypes.h>

#include "base/fault.h"
#include "search/hitting.h"

/* A circuit has exponentially many support sets, so Learn takes a few for each violation. In a
   large model it takes only the violations that it can afford, by what the last sets cost. */
enum { SETS_PER_VIOLATION = 3, CASES_PER_LEARN = 4, SMALL_MODEL = 2000, LEARN_WORK = 2000000 };

typedef struct {
  pool *memory;
  machine *unit;
  float *counted; /* 1 for each violation, 0 for a gauge */
  double constraints;
  uint64_t support_work; /* of one set, as last measured */
  effort spent;
} judge;

typedef struct {
  const task *problem;
  const evolve_settings *settings;
  judge *agents;
} experiment;

static judge judge_create(pool *owner, const task *problem, scope known) {
  uint32_t all = problem->compiled->source->constraint_count;
  judge made = {.memory = pool_child(owner)};
  const view *part = view_create(made.memory, problem->compiled, &problem->cases, known);
  made.unit = machine_create(made.memory, part);
  made.counted = NEW(made.memory, float, part->penalties.size);
  for (uint32_t i = 0; i < part->violations; i++)
    made.counted[i] = 1;
  size_t held = known.constraints ? bits_count(known.constraints, bits_limbs(all)) : all;
  made.constraints = (double)held * known.case_count;
  return made;
}

static void rate(const experiment *run, judge *by, const limb *chromosomes, uint32_t count,
                 double *fitness) {
  size_t limbs = by->unit->part->limbs;
  double genes = run->settings->hybrid ? run->problem->compiled->source->gene_count : 0;
  machine_score(by->unit, by->memory, chromosomes, count, by->counted, fitness);
  for (uint32_t i = 0; i < count; i++) {
    double against =
        fitness[i] +
        (run->settings->hybrid ? (double)bits_count(chromosomes + i * limbs, limbs) : 0);
    double all = by->constraints + genes;
    fitness[i] = all > 0 ? (all - against) / all : 1;
  }
  by->spent.evaluations += count;
}

static void score(void *context, uint32_t agent, const limb *chromosomes, uint32_t count,
                  double *fitness) {
  const experiment *run = context;
  rate(run, &run->agents[agent], chromosomes, count, fitness);
}

static const limb *own_genes(void *context, uint32_t agent) {
  return ((const experiment *)context)->problem->agents[agent].own;
}

static void learn(void *context, uint32_t agent, limb *chromosome, limb *touched, rng *random) {
  const experiment *run = context;
  judge *self = &run->agents[agent];
  const view *part = self->unit->part;
  u32_vector sets = {0};
  self->spent.learn_calls++;
  bool small = part->compiled->source->atom_count <= SMALL_MODEL;
  uint64_t until = self->unit->work + LEARN_WORK;
  for (uint32_t round = 0; round < MIN(CASES_PER_LEARN, part->known.case_count); round++) {
    if (watch_expired() || (!small && self->unit->work >= until))
      break;
    uint32_t index =
        machine_failing_case(self->unit, chromosome, rng_below(random, part->known.case_count));
    if (index == NO_CASE)
      break;
    uint32_t affordable = supports_affordable(LEARN_WORK / SETS_PER_VIOLATION, self->support_work);
    support_demand demand = {small ? UINT32_MAX : affordable, SETS_PER_VIOLATION};
    self->support_work = supports_of_violations(&run->problem->supports, self->unit, chromosome,
                                                index, demand, random, self->memory, &sets);
    self->spent.derivations++;
  }
  flip_hitting_set(self->memory, &sets, own_genes(context, agent), NULL, part->limbs, chromosome,
                   touched, random);
  pool_release(sets.at);
}

/* The paper's final choice, made after each generation. */
static void choose_globally(pool *owner, const experiment *run, const ga *society, judge *global,
                            evolution *result) {
  double best = result->history.size ? result->history.at[result->history.size - 1] : -1;
  const limb *chosen = NULL;
  for (uint32_t agent = 0; agent < run->problem->agent_count; agent++) {
    const double *local = ga_fitness(society, agent);
    size_t limbs = global->unit->part->limbs, fittest = 0;
    for (uint32_t i = 1; i < run->settings->population; i++)
      fittest = local[i] > local[fittest] ? i : fittest;
    const limb *offered = ga_population(society, agent) + fittest * limbs;
    double fitness;
    rate(run, global, offered, 1, &fitness);
    if (fitness > best) {
      best = fitness;
      chosen = offered;
    }
  }
  if (chosen)
    bits_copy(result->best, chosen, global->unit->part->limbs);
  PUSH(owner, result->history, best);
}

typedef struct {
  pool *owner;
  experiment *run;
  ga *society;
  evolution result;
} course;

static void run_generations(void *argument) {
  course *job = argument;
  pool *owner = job->owner;
  experiment *run = job->run;
  const task *problem = run->problem;
  const evolve_settings *settings = run->settings;
  evolution *result = &job->result;
  for (uint32_t agent = 0; agent < problem->agent_count; agent++)
    if (transport_owns(problem->link, agent))
      run->agents[agent] = judge_create(owner, problem, problem->agents[agent].known);
  judge global = judge_create(owner, problem, everything(problem));

  ga_problem genetic = {problem->compiled->source->gene_count, run, NULL, score, learn, own_genes};
  ga_settings rates = {.agents = problem->agent_count,
                       .population = settings->population,
                       .crossover = settings->crossover,
                       .mutation = settings->mutation,
                       .lamarck = settings->lamarck,
                       .selection = SELECT_PROPORTIONAL,
                       .memes = problem->memes,
                       .seed = problem->seed};
  job->society =
      ga_create(owner, &genetic, &rates, crew_create(owner, problem->threads), problem->link);
  choose_globally(owner, run, job->society, &global, result);
  while (result->spent.generations < settings->generations &&
         !transport_any(problem->link, watch_expired())) {
    ga_step(job->society);
    choose_globally(owner, run, job->society, &global, result);
    watch_report("generation %" PRId64 ", fitness %.4f", ++result->spent.generations,
                 result->history.at[result->history.size - 1]);
  }
}

evolution evolve(pool *owner, const task *problem, const evolve_settings *settings) {
  size_t limbs = bits_limbs(problem->compiled->source->gene_count);
  experiment *run = NEW(owner, experiment, 1);
  *run = (experiment){problem, settings, NEW(owner, judge, problem->agent_count)};
  course job = {.owner = owner, .run = run, .result.best = NEW(owner, limb, limbs)};
  task_run(problem, run_generations, &job);
  evolution result = job.result;
  if (!result.history.size)
    fault_raise(FAULT_OVERDUE);
  result.bests = NEW(owner, limb, problem->agent_count * limbs);
  for (uint32_t agent = 0; agent < problem->agent_count; agent++) {
    bits_copy(result.bests + agent * limbs, ga_best(job.society, agent), limbs);
    effort_add(&result.spent, run->agents[agent].spent);
  }
  effort_gather(&result.spent, problem->link);
  return result;
}
