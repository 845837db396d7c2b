#include "search/revise.h"

#include <inttypes.h>

#include "base/fault.h"
#include "logic/dominance.h"
#include "logic/exhaust.h"
#include "proof/minimal.h"
#include "proof/prover.h"
#include "search/seekers.h"
#include "search/tune.h"
#include <stdio.h>

/* Work is counted in the evaluator's operations, which take about a nanosecond each. */
#define BOUNDED_PROOF ((uint64_t)TUNE(PROOF, 3e6))
enum { ENCODING_WORK = 500 };

typedef struct {
  pool *memory;
  relaxation *relaxed;
  prover *proof;
} solver;

typedef struct {
  pool *owner;
  const task *problem;
  const revise_settings *settings;
  const view *joint;
  machine *checker;
  seekers *agents;
  solver exact, mender;
  int64_t repaired; /* the generation whose best the mender started from */
  limb *offer;
  double *offered;  /* the fitness of each agent's last offer */
  const limb *gift; /* a revision from the solver, for the agents to improve */
  int64_t improved; /* the last generation in which the joint agents got fitter */
  double fittest;
  revision_result result;
} reviser;

static bool settled(const reviser *job) {
  const revision_result *result = &job->result;
  return result->found == ANSWER_NO ||
         (result->found == ANSWER_YES &&
          (job->settings->aim == AIM_ANY || result->cost <= result->lower_bound));
}

/* The only way to become the answer: by passing every constraint in every case. */
static bool consider(reviser *job, const limb *chromosome) {
  const view *joint = job->joint;
  mpn_and_n(job->offer, chromosome, joint->relevant, (mp_size_t)joint->limbs);
  int64_t cost = view_cost(joint, job->offer);
  if (cost >= job->result.cost)
    return false;
  job->result.spent.evaluations++;
  if (machine_failing_case(job->checker, job->offer, 0) != NO_CASE)
    return false;
  bits_copy(job->result.revision, job->offer, joint->limbs);
  job->result.cost = cost;
  job->result.found = ANSWER_YES;
  return true;
}

/* A revision that is not empty costs at least the cheapest gene. */
static void try_empty(reviser *job) {
  bits_clear(job->offer, job->joint->limbs);
  if (consider(job, job->offer))
    return;
  int64_t cheapest = INT64_MAX;
  for (size_t i = 0; i < job->joint->genes.size; i++)
    cheapest = MIN(cheapest, gene_cost(job->joint, job->joint->genes.at[i]));
  job->result.lower_bound = MAX(job->result.lower_bound, cheapest);
}

static void try_all(reviser *job) {
  uint64_t tried = 0;
  if (exhaust(job->joint, job->owner, job->offer, &tried))
    consider(job, job->offer);
  else
    job->result.found = ANSWER_NO;
  job->result.lower_bound = job->result.cost;
  job->result.spent.evaluations += (int64_t)tried;
}

static void breed(reviser *job) {
  uint32_t named = job->problem->agent_count;
  size_t size = bits_count(job->result.revision, job->joint->limbs);
  int64_t generation = ++job->result.spent.generations;
  seekers_step(job->agents, (uint32_t)(TUNE(LEN, 6) + TUNE(LENK, 0.5) * (double)size), job->gift);
  job->gift = NULL;
  const ga *society = seekers_society(job->agents);
  for (uint32_t agent = named + JOINT_AGENTS; agent-- > 0;) {
    double fitness = ga_best_fitness(society, agent);
    if (generation == 1 || fitness > job->offered[agent])
      consider(job, ga_best(society, agent));
    job->offered[agent] = fitness;
    if (agent >= named && (!job->improved || fitness > job->fittest)) {
      job->fittest = fitness;
      job->improved = generation;
    }
  }
  if (TUNE(TRACE, 0))
    fprintf(stderr, "gen %ld cost %ld fit %g %g work %ld\n", generation, job->result.cost,
            ga_best_fitness(society, named), ga_best_fitness(society, named + 1),
            seekers_effort(job->agents).work);
}

static bool stalled(const reviser *job) {
  double size = (double)bits_count(job->result.revision, job->joint->limbs);
  return (double)(job->result.spent.generations - job->improved) >=
         TUNE(PAT, 3) + TUNE(PATK, 0.3) * MIN(size, 40) + TUNE(PATG, 1) * (double)job->improved;
}

static void open_solver(reviser *job, solver *tool, const limb *granted) {
  if (!tool->memory)
    tool->memory = pool_child(job->owner);
  pool_clear(tool->memory);
  tool->relaxed = relaxation_create(tool->memory, job->joint, &job->problem->supports);
  tool->proof = prover_create(tool->memory, tool->relaxed, granted);
}

static void take_answer(reviser *job, const solver *tool, answer found) {
  if (found == ANSWER_NO && job->result.found == ANSWER_UNKNOWN)
    job->result.found = ANSWER_NO;
  if (found == ANSWER_YES && consider(job, tool->relaxed->candidate)) {
    job->gift = job->result.revision;
    job->improved = job->result.spent.generations;
  }
  if (TUNE(TRACE, 0))
    fprintf(stderr, "solver %s %d work %lu lower %ld cost %ld\n", tool == &job->exact ? "exact" : "repair", found, tool->relaxed->formula->work, prover_lower_bound(tool->proof), job->result.cost);
}

/* Looks for any revision while there is none, and then for the cheapest. */
static void run_solver(reviser *job, uint64_t work) {
  solver *tool = &job->exact;
  if (!tool->relaxed)
    open_solver(job, tool, NULL);
  sat_allow(tool->relaxed->formula, work);
  take_answer(job, tool, job->result.found == ANSWER_YES ? prover_cheapest(tool->proof, job->result.cost) : relaxation_solve(tool->relaxed));
  job->result.lower_bound = MAX(job->result.lower_bound, prover_lower_bound(tool->proof));
}

/* Looks for a revision that needs the fewest genes beyond those of the joint agents' best. That crosses
   the plateaus on which only several flips together mend anything. */
static void repair(reviser *job, uint64_t work) {
  solver *tool = &job->mender;
  if (job->repaired != job->improved) {
    const ga *society = seekers_society(job->agents);
    uint32_t first = job->problem->agent_count;
    mpn_ior_n(job->offer, ga_best(society, first), ga_best(society, first + 1), (mp_size_t)job->joint->limbs);
    open_solver(job, tool, job->offer);
    job->repaired = job->improved;
  }
  sat_allow(tool->relaxed->formula, work);
  take_answer(job, tool, prover_cheapest(tool->proof, INT64_MAX));
}

static void prove_if_cheap(reviser *job) {
  const view *joint = job->joint;
  if (ENCODING_WORK * joint->wide->operations.size * MIN(joint->known.case_count, 8) <=
      BOUNDED_PROOF)
    run_solver(job, BOUNDED_PROOF);
}

/* Ranks must leave together, and the time limit may have cut one's solver short. */
static bool finished(const reviser *job) {
  const revision_result *result = &job->result;
  double scale = job->problem->cost_scale;
  if (result->found == ANSWER_YES)
    watch_report("generation %" PRId64 ", cost %g, lower bound %g", result->spent.generations,
                 (double)result->cost / scale, (double)result->lower_bound / scale);
  else
    watch_report("generation %" PRId64 ", no revision yet", result->spent.generations);
  return transport_any(job->problem->link, settled(job) || watch_expired());
}

/* While the search is stalled, the solver takes a turn whenever the search's work has doubled. */
static void search(reviser *job) {
  uint64_t last_turn = 0;
  job->offered = NEW(job->owner, double, (size_t)job->problem->agent_count + JOINT_AGENTS);
  job->agents = seekers_create(job->owner, job->problem, job->joint, job->settings->founders);
  do {
    breed(job);
    if (!settled(job) && exhaust_is_quick(job->joint))
      try_all(job);
    if (TUNE(EPOCH, 0) && job->result.spent.generations - job->improved >= TUNE(EPOCH, 0)) {
      seekers_restart(job->agents);
      job->improved = 0;
      continue;
    }
    if (settled(job) || !stalled(job))
      continue;
    bool found = job->result.found == ANSWER_YES;
    if (found && job->settings->aim == AIM_GOOD) {
      prove_if_cheap(job);
      break;
    }
    uint64_t work = (uint64_t)seekers_effort(job->agents).work;
    if (work >= 2 * last_turn) {
      if (!found)
        repair(job, BOUNDED_PROOF + (uint64_t)((double)work * TUNE(SHARE, 0.5)));
      if (found || job->result.found == ANSWER_UNKNOWN)
        run_solver(job, BOUNDED_PROOF + (found ? 8 * work : work / 8));
      last_turn = work;
    }
  } while (!finished(job));
  effort_add(&job->result.spent, seekers_effort(job->agents));
  job->result.society = seekers_society(job->agents);
}

/* Named agents always search, for the report tells what each of them found. */
static void find_revision(reviser *job) {
  bool alone = job->problem->agent_count == 0;
  try_empty(job);
  if (alone && settled(job))
    return;
  if (alone && !job->settings->founders && !exhaust_is_quick(job->joint)) {
    job->joint = without_dominated_genes(job->owner, job->joint);
    job->checker = machine_create(job->owner, job->joint);
  }
  if (alone && exhaust_is_quick(job->joint))
    try_all(job);
  else if (alone && job->settings->aim == AIM_ANY)
    run_solver(job, BOUNDED_PROOF);
  if (!alone || !finished(job))
    search(job);
}

/* A cheapest revision is minimal already, unless some of its genes cost nothing. */
static bool surely_minimal(const reviser *job) {
  EACH_BIT (gene, job->result.revision, job->joint->limbs)
    if (gene_cost(job->joint, gene) == 0)
      return false;
  return job->result.cost <= job->result.lower_bound;
}

revision_result revise(pool *owner, const task *problem, const revise_settings *settings) {
  reviser job = {.owner = owner, .problem = problem, .settings = settings};
  job.joint = task_view(owner, problem);
  job.checker = machine_create(owner, job.joint);
  job.offer = NEW(owner, limb, job.joint->limbs);
  job.result = (revision_result){.revision = NEW(owner, limb, job.joint->limbs),
                                 .cost = INT64_MAX,
                                 .lower_bound = settings->lower_bound};
  if (TUNE(TARGET, 0)) job.result.lower_bound = (int64_t)TUNE(TARGET, 0);
  find_revision(&job);
  if (job.result.found == ANSWER_YES && settings->aim != AIM_ANY && !surely_minimal(&job)) {
    make_minimal(job.joint, &problem->supports, owner, job.result.revision);
    job.result.cost = view_cost(job.joint, job.result.revision);
  }
  job.result.lower_bound = MIN(job.result.lower_bound, job.result.cost);
  return job.result;
}
