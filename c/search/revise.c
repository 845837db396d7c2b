/* The agents breed until they stall. The solver runs beside them for as long as its cores come
   cheaply, which settles most models with one case. A stalled search that has no revision, or has
   to prove its own, gives the solver a turn whenever its work has doubled.

   Work is counted in the evaluator's operations, which take about a nanosecond each. */
#include "search/revise.h"

#include <inttypes.h>

#include "base/fault.h"
#include "logic/dominance.h"
#include "logic/exhaust.h"
#include "proof/minimal.h"
#include "search/seekers.h"
#include "search/solvers.h"

enum {
  CORE_WORK = 3000000,    /* that a step of the proof may take, */
  NODE_WORK = 500,        /* and so much more for each node, which also covers encoding it */
  MOST_CORES_WORTH = 200, /* the whole proof may take the work of so many hard cores */
  FIRST_CORE = 3,         /* may take so many times as much */
  SOLVER_SHARE = 4,       /* the solver's work over the agents', while it gets on */
  LIKELY_CASES = 8        /* that a proof needs */
};

/* With no time limit and no call for a proof, a search gives up if so much work finds no revision.
   On models that are that hard, it takes about 20 seconds. */
#define MOST_FRUITLESS_WORK 5500000000U

typedef struct {
  pool *owner;
  const task *problem;
  const revise_settings *settings;
  const view *joint;
  record *best;
  seekers *agents;
  solvers *tools;
  effort spent;
  uint64_t core_work; /* the most that the solver may spend on one step */
  bool proving;       /* it has not yet run into that limit */
  int64_t shared;     /* the cost of the best revision that the agents have seen */
  int64_t inherited;  /* the cost of the first founder, if that is still a revision */
  int64_t repaired;   /* the agents' progress when the last repair began */
  uint64_t last_turn; /* their work at the solver's last turn */
} reviser;

static bool settled(const reviser *job) {
  return record_proved(job->best) ||
         (job->best->found == ANSWER_YES && job->settings->aim == AIM_ANY);
}

static uint64_t work_until_giving_up(const reviser *job) {
  if (job->best->found != ANSWER_UNKNOWN || job->settings->aim != AIM_GOOD ||
      watch_current()->deadline > 0)
    return UNLIMITED;
  uint64_t work = (uint64_t)job->spent.work + solvers_work(job->tools);
  return MOST_FRUITLESS_WORK - MIN(work, MOST_FRUITLESS_WORK);
}

/* Ranks must leave together, and the time limit may have cut one's solver short. */
static bool finished(const reviser *job) {
  double scale = job->problem->cost_scale;
  if (job->best->found == ANSWER_YES)
    watch_report("generation %" PRId64 ", cost %g, lower bound %g", job->spent.generations,
                 (double)job->best->cost / scale, (double)job->best->lower_bound / scale);
  else
    watch_report("generation %" PRId64 ", no revision yet", job->spent.generations);
  return transport_any(job->problem->link,
                       settled(job) || watch_expired() || !work_until_giving_up(job));
}

static void try_all(reviser *job) {
  uint64_t tried = 0;
  limb *cheapest = NEW(job->owner, limb, job->joint->limbs);
  if (exhaust(job->joint, job->owner, cheapest, &tried))
    record_offer(job->best, cheapest);
  else
    job->best->found = ANSWER_NO;
  record_raise_bound(job->best, job->best->cost);
  job->best->evaluations += (int64_t)tried;
}

static void breed(reviser *job) {
  seekers_step(job->agents, job->best, job->best->cost < job->shared, job->proving);
  job->shared = job->best->cost;
  job->spent = seekers_effort(job->agents);
}

/* When all genes are true, many models have no contradiction. */
static void seek_first_revision(reviser *job, uint64_t work) {
  if (record_offer(job->best, job->joint->relevant))
    return;
  int64_t progress = seekers_progress(job->agents);
  solvers_repair(job->tools, progress != job->repaired ? seekers_fittest(job->agents) : NULL,
                 work / 2);
  job->repaired = progress;
  if (job->best->found == ANSWER_UNKNOWN)
    solvers_find_any(job->tools, work / 8);
}

static void take_solver_turn(reviser *job) {
  uint64_t work = (uint64_t)job->spent.work;
  if (work < 2 * job->last_turn)
    return;
  job->last_turn = work;
  if (job->best->found != ANSWER_YES) {
    seek_first_revision(job, MIN(work + 4 * (uint64_t)CORE_WORK, work_until_giving_up(job)));
    return;
  }
  uint64_t until = solvers_proof_work(job->tools) + job->core_work + work * 4 * SOLVER_SHARE;
  for (uint64_t done; !settled(job) && (done = solvers_proof_work(job->tools)) < until;)
    if (!solvers_advance(job->tools, until - done))
      break;
}

/* Returns false when the search has nothing more to try. */
static bool advance(reviser *job) {
  uint64_t proof_work = solvers_proof_work(job->tools);
  bool stalled = job->best->cost == job->inherited ||
                 seekers_stalled(job->agents, job->best, proof_work && !job->proving);
  if (job->proving && (stalled || proof_work <= SOLVER_SHARE * (uint64_t)job->spent.work)) {
    job->proving = solvers_advance(job->tools, (proof_work ? 1 : FIRST_CORE) * job->core_work) &&
                   proof_work < MOST_CORES_WORTH * job->core_work;
    return true;
  }
  if (stalled && job->best->found == ANSWER_YES && job->settings->aim == AIM_GOOD)
    return false;
  if (stalled)
    take_solver_turn(job);
  if (!finished(job))
    breed(job);
  return true;
}

static void search(reviser *job) {
  const view *joint = job->joint;
  uint64_t encoding = NODE_WORK * joint->wide->operations.size;
  job->core_work = CORE_WORK + encoding;
  job->proving =
      !joint->varying.size || encoding * MIN(joint->known.case_count, LIKELY_CASES) <= CORE_WORK;
  job->agents = seekers_create(job->owner, job->problem, joint, job->settings->founders);
  const limb *founder = job->settings->founders;
  job->inherited = founder && record_offer(job->best, founder) ? job->best->cost : -1;
  job->shared = job->best->cost;
  breed(job);
  if (!settled(job) && exhaust_is_quick(joint))
    try_all(job);
  while (!finished(job) && advance(job))
    ;
}

/* Named agents always search, for the report tells what each of them found. */
static void find_revision(void *argument) {
  reviser *job = argument;
  job->joint = task_view(job->owner, job->problem);
  job->best = record_create(job->owner, job->joint, job->settings->lower_bound,
                            job->settings->aim == AIM_ANY);
  bool alone = job->problem->agent_count == 0;
  if (alone && settled(job))
    return;
  if (alone && !job->settings->founders && !exhaust_is_quick(job->joint))
    job->joint = without_dominated_genes(job->owner, job->joint);
  job->tools = solvers_create(job->owner, job->joint, &job->problem->supports, job->best);
  if (alone && exhaust_is_quick(job->joint))
    try_all(job);
  else if (alone && job->settings->aim == AIM_ANY)
    solvers_find_any(job->tools, CORE_WORK);
  if (!alone || !finished(job))
    search(job);
}

/* A cheapest revision is minimal already, unless some of its genes cost nothing. */
static bool surely_minimal(const reviser *job) {
  EACH_BIT (gene, job->best->revision, job->joint->limbs)
    if (gene_cost(job->joint, gene) == 0)
      return false;
  return record_proved(job->best);
}

static void minimise(void *argument) {
  const reviser *job = argument;
  make_minimal(job->joint, &job->problem->supports, job->owner, job->best->revision);
}

/* An agent that had no time to start has the empty chromosome for its best. */
static const limb *agents_bests(const reviser *job) {
  size_t agents = job->problem->agent_count;
  if (job->agents)
    return seekers_bests(job->agents);
  return agents ? NEW(job->owner, limb, (agents + JOINT_AGENTS) * job->joint->limbs) : NULL;
}

revision_result revise(pool *owner, const task *problem, const revise_settings *settings) {
  reviser job = {.owner = owner, .problem = problem, .settings = settings};
  task_run(problem, find_revision, &job);
  record *best = job.best;
  if (!best)
    return (revision_result){.found = ANSWER_UNKNOWN};
  revision_result result = {.found = best->found, .revision = best->revision, .spent = job.spent};
  if (best->found == ANSWER_YES && settings->aim != AIM_ANY)
    result.minimal = surely_minimal(&job) || watch_run_strictly(minimise, &job);
  if (best->found == ANSWER_UNKNOWN && job.agents && !work_until_giving_up(&job))
    result.nearest_miss = seekers_fittest(job.agents);
  result.cost = view_cost(job.joint, best->revision);
  result.lower_bound = MIN(best->lower_bound, result.cost);
  result.bests = agents_bests(&job);
  result.spent.evaluations += best->evaluations;
  return result;
}
