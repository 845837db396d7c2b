#include "search/seekers.h"

#include "search/patience.h"
#include "search/walk.h"

/* Below this many operations in a pass, a generation is over before a thread could start. */
enum { THREAD_WORTHY = 1500 };

enum { SHORTEST_WALK = 6, LONGEST_WALK = 26, LONGEST_CLIMB = 16, FIRST_WALK_WORK = 3000000 };

typedef struct {
  pool *memory;
  walker *learner;
  limb *own;
  float *sizes; /* of the penalties */
  int64_t learn_calls;
  double fitness; /* of its best in any epoch */
} seeker;

struct seekers {
  const task *problem;
  const view *joint;
  const stem_table *joint_stems;
  const limb *founders, *gift;
  uint32_t count;
  walk_length length;
  patience course;
  limb *bests, *fittest;
  seeker *agents;
  ga *society;
};

static bool knows_less(const task *problem, scope known) {
  return known.constraints || known.case_count < problem->cases.count;
}

static void equip(const seekers *all, uint32_t agent) {
  const task *problem = all->problem;
  seeker *self = &all->agents[agent];
  const view *part = all->joint;
  const stem_table *stems = all->joint_stems;
  const limb *allowed = NULL;
  if (agent < problem->agent_count)
    allowed = problem->agents[agent].own;
  if (agent < problem->agent_count && knows_less(problem, problem->agents[agent].known)) {
    part =
        view_create(self->memory, problem->compiled, &problem->cases, problem->agents[agent].known);
    stems = stems_find(self->memory, part);
  }
  self->own = NEW(self->memory, limb, part->limbs);
  mpn_and_n(self->own, part->relevant, allowed ? allowed : part->relevant, (mp_size_t)part->limbs);
  self->learner = walker_create(
      self->memory, survey_create(self->memory, part, stems, &problem->supports, self->own));
  self->sizes = NEW(self->memory, float, part->penalties.size);
  for (size_t i = 0; i < part->penalties.size; i++)
    self->sizes[i] = part->penalties.at[i].size;
}

static void seed(void *context, uint32_t agent, uint32_t member, limb *chromosome, rng *random) {
  const seekers *all = context;
  size_t limbs = all->joint->limbs;
  (void)random;
  if (!all->agents[agent].learner)
    equip(all, agent);
  if (all->founders)
    mpn_and_n(chromosome, all->founders + ((size_t)agent * SEEKER_POPULATION + member) * limbs,
              all->joint->relevant, (mp_size_t)limbs);
}

static void score(void *context, uint32_t agent, const limb *chromosomes, uint32_t count,
                  double *fitness) {
  const seeker *self = &((const seekers *)context)->agents[agent];
  survey *scan = self->learner->scan;
  machine_score(scan->unit, self->memory, chromosomes, count, self->sizes, fitness);
  for (uint32_t i = 0; i < count; i++)
    fitness[i] = walk_fitness(
        self->learner, view_cost(scan->part, chromosomes + i * scan->part->limbs), fitness[i]);
  scan->evaluations += count;
}

static void learn(void *context, uint32_t agent, limb *chromosome, limb *touched, rng *random) {
  seekers *all = context;
  seeker *self = &all->agents[agent];
  if (agent == all->problem->agent_count && all->gift) {
    bits_copy(chromosome, all->gift, all->joint->limbs);
    all->gift = NULL;
  }
  if (agent >= all->problem->agent_count)
    mpn_and_n(chromosome, chromosome, self->own, (mp_size_t)all->joint->limbs);
  walk(self->learner, chromosome, all->length, touched, random);
  self->learn_calls++;
}

static const limb *own_genes(void *context, uint32_t agent) {
  return ((const seekers *)context)->agents[agent].own;
}

seekers *seekers_create(pool *owner, const task *problem, const view *joint, const limb *founders) {
  seekers *all = NEW(owner, seekers, 1);
  *all = (seekers){
      .problem = problem, .joint = joint, .founders = founders, .course = patience_start()};
  all->joint_stems = stems_find(owner, joint);
  all->count = problem->agent_count + JOINT_AGENTS;
  all->fittest = NEW(owner, limb, joint->limbs);
  all->bests = NEW(owner, limb, all->count * joint->limbs);
  all->agents = NEW(owner, seeker, all->count);
  for (uint32_t agent = 0; agent < all->count; agent++)
    all->agents[agent].memory = pool_child(owner);
  ga_problem genetic = {joint->net->genes, all, seed, score, learn, own_genes};
  /* Of two members, one is a child and one learns. Thinning takes the place of mutation. */
  ga_settings rates = {.agents = all->count,
                       .population = SEEKER_POPULATION,
                       .crossover = 0.5,
                       .lamarck = 0.5,
                       .selection = SELECT_TOURNAMENT,
                       .elitist = true,
                       .memes = problem->memes,
                       .seed = problem->seed};
  crew *team =
      crew_create(owner, joint->wide->operations.size < THREAD_WORTHY ? 1 : problem->threads);
  all->society = ga_create(owner, &genetic, &rates, team, problem->link);
  return all;
}

static effort count_effort(const seekers *all) {
  effort spent = {.generations = all->course.spent.generations + 1};
  for (const seeker *self = all->agents; self < all->agents + all->count; self++)
    if (self->learner) {
      const survey *scan = self->learner->scan;
      effort_add(&spent, (effort){0, (int64_t)scan->evaluations, self->learn_calls,
                                  (int64_t)scan->derivations, (int64_t)scan->unit->work,
                                  (int64_t)self->learner->steps});
    }
  effort_gather(&spent, all->problem->link);
  return spent;
}

static size_t size_of(const seekers *all, const limb *chromosome) {
  return bits_count(chromosome, all->joint->limbs);
}

static walk_length walk_length_now(const seekers *all, size_t size, bool brief) {
  effort spent = all->course.spent;
  uint32_t steps = (uint32_t)MIN(SHORTEST_WALK + size / 2, LONGEST_WALK);
  return (walk_length){.steps = steps,
                       .work = spent.steps ? steps * (uint64_t)(spent.work / spent.steps) : 0,
                       .most_work =
                           FIRST_WALK_WORK + (uint64_t)spent.work / (4 * (uint64_t)all->count),
                       .climb = brief ? 1 : LONGEST_CLIMB};
}

void seekers_step(seekers *all, record *best, bool news, bool brief) {
  size_t size = size_of(all, all->fittest);
  if (all->course.spent.generations && !news && patience_renew(&all->course, size)) {
    all->founders = NULL;
    ga_restart(all->society);
  }
  all->length = walk_length_now(all, size, brief);
  all->gift = news ? best->revision : NULL;
  ga_step(all->society);
  effort spent = count_effort(all);
  for (uint32_t agent = all->count; agent-- > 0;) {
    double fitness = ga_best_fitness(all->society, agent);
    if (fitness > all->agents[agent].fitness || spent.generations == 1) {
      all->agents[agent].fitness = fitness;
      bits_copy(all->bests + agent * all->joint->limbs, ga_best(all->society, agent),
                all->joint->limbs);
      record_offer(best, ga_best(all->society, agent));
    }
    if (agent >= all->problem->agent_count && patience_note(&all->course, spent, fitness))
      bits_copy(all->fittest, ga_best(all->society, agent), all->joint->limbs);
  }
}

bool seekers_stalled(const seekers *all, const record *best, bool hard) {
  return patience_stalled(&all->course, size_of(all, best->revision), hard);
}

int64_t seekers_progress(const seekers *all) {
  return all->course.overall.spent.generations;
}

const limb *seekers_fittest(const seekers *all) {
  return all->fittest;
}

const limb *seekers_bests(const seekers *all) {
  return all->bests;
}

effort seekers_effort(const seekers *all) {
  return all->course.spent;
}
