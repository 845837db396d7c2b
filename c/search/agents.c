#include "search/agents.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "eval/settle.h"
#include "ga/ga.h"
#include "network/exclusive.h"
#include "search/fitness.h"
#include "search/learn/operator.h"

/* An agent learns by those that suit its view. The last suits any. */
static const learn_operator *const operators[] = {&local_walk_operator, &stem_walk_operator};

enum { LEARN_OPERATORS = sizeof operators / sizeof *operators };

/* A member of the population being bred, and the operator that it has just learned by. */
typedef struct {
  const limb *chromosome;
  size_t method;
} lesson;

/* An agent is set up on the thread and the rank that run it. Until then its view is NULL. */
typedef struct {
  learner learner;
  const void *analyses[LEARN_OPERATORS]; /* NULL for an operator that does not suit */
  void *states[LEARN_OPERATORS];         /* NULL until it is used */
  size_t leader;                         /* the one that made its last gain */
  int64_t work_since[LEARN_OPERATORS];   /* of each, since that one took the lead */
  cost_scale scale;
  float *penalty_sizes;
  VECTOR(lesson) lessons;
  double best_scored;    /* the fitness of its best, for the statistics */
  double best_published; /* the same as every rank knows it */
} agent;

struct agents {
  const task *task;
  const view *joint;
  const void *joint_analyses[LEARN_OPERATORS];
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
  for (size_t i = LEARN_OPERATORS; i-- > 0;) {
    self->analyses[i] =
        view == agents->joint ? agents->joint_analyses[i] : operators[i]->analyse(memory, view);
    self->leader = self->analyses[i] ? i : self->leader;
  }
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
  for (size_t i = 0; i < self->lessons.size; i++) {
    lesson learned = self->lessons.at[i];
    size_t member = (size_t)(learned.chromosome - chromosomes) / self->learner.view->limbs;
    assert(member < count);
    if (fitness[member] <= self->best_scored)
      continue;
    self->learner.counts.operators[operators[learned.method]->kind].gains++;
    if (self->leader != learned.method)
      memset(self->work_since, 0, sizeof self->work_since);
    self->leader = learned.method;
  }
  self->lessons.size = 0;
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

static void *state_of(agent *self, size_t method) {
  if (!self->states[method])
    self->states[method] = operators[method]->create(&self->learner, self->analyses[method]);
  return self->states[method];
}

/* Another operator has a turn when the leader has done several times its work, and a first. */
static size_t next_operator(const agent *self) {
  for (size_t i = 0; i < LEARN_OPERATORS; i++)
    if (i != self->leader && self->analyses[i] &&
        (self->work_since[i] + (int64_t)tuning.first_walk_work) * tuning.trailing_divisor <
            self->work_since[self->leader])
      return i;
  return self->leader;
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
  size_t method = next_operator(self);
  uint64_t before = self->learner.evaluator->work;
  learner_apply(&self->learner, operators[method], state_of(self, method), chromosome, NULL,
                touched, &agents->progress, random);
  self->work_since[method] += (int64_t)(self->learner.evaluator->work - before);
  PUSH(self->learner.memory, self->lessons, (lesson){chromosome, method});
}

static bool cross(void *context, uint32_t index, limb *chromosome, const limb *mate, limb *touched,
                  rng *random) {
  agent *self = &((const agents *)context)->each[index];
  for (size_t i = 0; i < LEARN_OPERATORS; i++)
    if (self->analyses[i] && operators[i]->recombine) {
      operators[i]->recombine(state_of(self, i), chromosome, mate, touched, random);
      return true;
    }
  return false;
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
                   .policy =
                       restart_policy_start(joint->unobservables ? tuning.witnessed_patience : 1)};
  for (size_t i = 0; i < LEARN_OPERATORS; i++)
    made->joint_analyses[i] = operators[i]->analyse(owner, joint);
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
