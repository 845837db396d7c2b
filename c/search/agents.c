#include "search/agents.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>

#include "eval/settle.h"
#include "ga/ga.h"
#include "network/exclusive.h"
#include "search/fitness.h"
#include "search/learn/operator.h"

/* An agent learns by the first that suits its view. The last suits any. */
static const learn_operator *const operators[] = {&local_walk_operator, &stem_walk_operator};

typedef struct {
  const learn_operator *method;
  const void *analysis;
} chosen_operator;

/* An agent is set up on the thread and the rank that run it. Until then its view is NULL. */
typedef struct {
  learner learner;
  const learn_operator *method;
  void *state;
  cost_scale scale;
  float *penalty_sizes;
  VECTOR(const limb *) learned; /* the members of the population being bred that have */
  double best_scored;           /* the fitness of its best, for the statistics */
  double best_published;        /* the same as every rank knows it */
} agent;

struct agents {
  const task *task;
  const view *joint;
  chosen_operator joint_operator;
  const limb *founders;
  const limb *injected; /* takes the place of the next member that the first joint agent improves */
  int64_t known_cost;   /* of the incumbent after the last generation */
  uint32_t count;
  search_progress progress;
  restart_policy policy;
  limb *bests, *fittest;
  agent *each;
  ga *ga;
};

static bool is_joint(const agents *agents, uint32_t index) {
  return index >= agents->task->agent_count;
}

static bool knows_less(const task *task, scope known) {
  return known.constraints || known.case_count < task->cases.count;
}

static chosen_operator choose_operator(pool *owner, const view *view) {
  for (const learn_operator *const *method = operators;; method++) {
    const void *analysis = (*method)->analyse(owner, view);
    if (analysis)
      return (chosen_operator){*method, analysis};
  }
}

static void set_up(const agents *agents, uint32_t index) {
  const task *task = agents->task;
  const agent_spec *spec = is_joint(agents, index) ? NULL : &task->agents[index];
  agent *self = &agents->each[index];
  pool *memory = self->learner.memory;
  const view *view =
      spec && knows_less(task, spec->known) ? task_view(memory, task, spec->known) : agents->joint;
  limb *own = NEW(memory, limb, view->limbs);
  bits_copy(own, view->relevant, view->limbs);
  if (spec && spec->own)
    mpn_and_n(own, own, spec->own, (mp_size_t)view->member_limbs);
  self->learner = learner_of(memory, view, &task->supports, own);
  chosen_operator chosen =
      view == agents->joint ? agents->joint_operator : choose_operator(memory, view);
  self->method = chosen.method;
  self->state = chosen.method->create(&self->learner, chosen.analysis);
  self->scale = cost_scale_of(view);
  self->best_scored = -INFINITY;
  self->penalty_sizes = NEW(memory, float, view->penalties.size);
  for (size_t i = 0; i < view->penalties.size; i++)
    self->penalty_sizes[i] = view->penalties.at[i].size;
}

static void seed(void *context, uint32_t index, uint32_t member, limb *chromosome, rng *random) {
  const agents *agents = context;
  size_t limbs = agents->joint->limbs;
  (void)random;
  if (!agents->each[index].learner.view)
    set_up(agents, index);
  if (agents->founders)
    mpn_and_n(chromosome, agents->founders + ((size_t)index * tuning.population + member) * limbs,
              agents->joint->relevant, (mp_size_t)limbs);
}

static void credit_gains(agent *self, const limb *chromosomes, uint32_t count,
                         const double *fitness) {
  for (size_t i = 0; i < self->learned.size; i++) {
    size_t member = (size_t)(self->learned.at[i] - chromosomes) / self->learner.view->limbs;
    assert(member < count);
    self->learner.counts.operators[self->method->kind].gains += fitness[member] > self->best_scored;
  }
  self->learned.size = 0;
  for (uint32_t i = 0; i < count; i++)
    self->best_scored = MAX(self->best_scored, fitness[i]);
}

static void score(void *context, uint32_t index, const limb *chromosomes, uint32_t count,
                  double *fitness) {
  agent *self = &((const agents *)context)->each[index];
  learner *learner = &self->learner;
  evaluator_score(learner->evaluator, learner->memory, chromosomes, count, self->penalty_sizes,
                  fitness);
  for (uint32_t i = 0; i < count; i++)
    fitness[i] = fitness_of(
        self->scale, view_cost(learner->view, chromosomes + i * learner->view->limbs), fitness[i]);
  learner->counts.evaluations += count;
  credit_gains(self, chromosomes, count, fitness);
}

/* A joint agent first drops the genes that bear on no constraint, which
   crossover may have brought from an agent that has other cases. */
static void learn(void *context, uint32_t index, limb *chromosome, limb *touched, rng *random) {
  agents *agents = context;
  agent *self = &agents->each[index];
  if (index == agents->task->agent_count && agents->injected) {
    bits_copy(chromosome, agents->injected, agents->joint->limbs);
    agents->injected = NULL;
  }
  if (is_joint(agents, index))
    mpn_and_n(chromosome, chromosome, self->learner.own, (mp_size_t)agents->joint->limbs);
  learner_apply(&self->learner, self->method, self->state, chromosome, NULL, touched,
                &agents->progress, random);
  PUSH(self->learner.memory, self->learned, chromosome);
}

static bool cross(void *context, uint32_t index, limb *chromosome, const limb *mate, limb *touched,
                  rng *random) {
  agent *self = &((const agents *)context)->each[index];
  if (self->method->recombine)
    self->method->recombine(self->state, chromosome, mate, touched, random);
  return self->method->recombine;
}

static void conform(void *context, uint32_t index, limb *chromosome, rng *random) {
  const learner *learner = &((const agents *)context)->each[index].learner;
  exclusive_thin(learner->view, chromosome, random);
  settle(learner->evaluator, chromosome);
}

static const limb *own_genes(void *context, uint32_t index) {
  return ((const agents *)context)->each[index].learner.own;
}

agents *agents_create(pool *owner, const task *task, const view *joint, const limb *founders,
                      const incumbent *incumbent) {
  agents *made = NEW(owner, agents, 1);
  *made = (agents){.task = task,
                   .joint = joint,
                   .founders = founders,
                   .known_cost = founders ? incumbent->cost : INT64_MAX,
                   .count = agents_count(task),
                   .policy = restart_policy_start(joint->unobservables ? tuning.witnessed_patience : 1)};
  made->joint_operator = choose_operator(owner, joint);
  made->fittest = NEW(owner, limb, joint->limbs);
  made->bests = NEW(owner, limb, made->count * joint->limbs);
  made->each = NEW(owner, agent, made->count);
  for (uint32_t index = 0; index < made->count; index++)
    made->each[index].learner.memory = pool_child(owner);
  ga_problem problem = {.genes = joint->layout.bits,
                        .context = made,
                        .seed = seed,
                        .score = score,
                        .learn = learn,
                        .own_genes = own_genes,
                        .cross = cross,
                        .conform = conform};
  /* There is no mutation: Learn drops some genes at random before it starts. */
  ga_settings settings = {.agents = made->count,
                          .population = tuning.population,
                          .crossover = tuning.crossover_share,
                          .lamarck = tuning.learning_share,
                          .selection = SELECT_TOURNAMENT,
                          .elitist = true,
                          .memes = task->memes,
                          .seed = task->seed};
  made->ga = ga_create(owner, &problem, &settings, task_threads(owner, task, joint), task->link);
  return made;
}

static statistics count_all(const agents *agents) {
  statistics spent = {.generations = agents->policy.spent.generations + 1};
  for (const agent *self = agents->each; self < agents->each + agents->count; self++)
    learner_tally(&self->learner, &spent);
  statistics_gather(&spent, agents->task->link);
  return spent;
}

/* The joint agents come first, for theirs are the likeliest to be revisions. */
static void publish_bests(agents *agents, incumbent *incumbent) {
  size_t limbs = agents->joint->limbs;
  statistics spent = count_all(agents);
  for (uint32_t index = agents->count; index-- > 0;) {
    double fitness = ga_best_fitness(agents->ga, index);
    const limb *best = ga_best(agents->ga, index);
    if (fitness > agents->each[index].best_published || spent.generations == 1) {
      agents->each[index].best_published = fitness;
      bits_copy(agents->bests + index * limbs, best, limbs);
      incumbent_offer(incumbent, best, "an agent");
    }
    if (is_joint(agents, index) && restart_policy_note(&agents->policy, &spent, fitness))
      bits_copy(agents->fittest, best, limbs);
  }
}

void agents_breed(agents *agents, incumbent *incumbent, bool brief) {
  bool news = incumbent->cost < agents->known_cost;
  size_t size = bits_count(agents->fittest, agents->joint->member_limbs);
  if (agents->policy.spent.generations && !news && restart_policy_renew(&agents->policy, size)) {
    job_trace("generation %" PRId64 ": epoch %" PRIu32 " starts afresh",
              agents->policy.spent.generations, agents->policy.epochs + 1);
    agents->founders = NULL;
    ga_restart(agents->ga);
  }
  agents->progress = (search_progress){&agents->policy.spent, agents->count, size, brief};
  agents->injected = news ? incumbent->revision : NULL;
  ga_step(agents->ga);
  publish_bests(agents, incumbent);
  agents->known_cost = incumbent->cost;
}

const restart_policy *agents_policy(const agents *agents) {
  return &agents->policy;
}

const limb *agents_fittest(const agents *agents) {
  return agents->fittest;
}

const limb *agents_bests(const agents *agents) {
  return agents->bests;
}
