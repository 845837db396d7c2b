/* If the model has monotone constraints, the pool's agents breed first, and the walkers of agents.h
   get the share of the work that they earn. Those go on alone if they lead, or if the model has
   other constraints.

   The walkers breed until they stall. The prover runs beside them for as long as its cores come
   cheaply, which settles most models with one case. A stalled search that has no revision, or has
   to prove its own, gives the solver a turn whenever its work has doubled. */
#include "search/revise.h"

#include <assert.h>
#include <inttypes.h>

#include "eval/excuses.h"
#include "eval/exhaust.h"
#include "eval/fit.h"
#include "exact/best_witness.h"
#include "exact/cheapest_paths.h"
#include "exact/minimal.h"
#include "network/dominance.h"
#include "network/interchange.h"
#include "search/agents.h"
#include "search/pool_agents.h"
#include "search/small_revisions.h"
#include "search/solvers.h"

typedef enum {
  PROVER_UNPROMISING, /* the cases are too many to encode, or it has failed on fewer */
  PROVER_RUNNING,
  PROVER_STUCK /* a step, or all together, took too long: the problem is hard */
} prover_state;

typedef struct {
  pool *owner;
  const task *task;
  const revise_settings *settings;
  earlier_search earlier;
  const view *joint;
  incumbent *incumbent;
  agents *agents;
  pool_agents *pool_agents; /* NULL unless the model has monotone constraints */
  statistics pool_spent;
  bool walkers_lead; /* they, and not the pool's agents, found the incumbent */
  bool minimal;      /* the incumbent has been proved so */
  bool unknown_numbers;
  solvers *solvers;
  operator_statistics exhaustion, parts, small;
  prover_state prover;
  uint64_t core_work;    /* the most that the prover may spend on one step */
  int64_t expected_cost; /* a society's last answer cost so much; else -1 */
  uint64_t last_turn;    /* the agents' work at the solver's last turn */
  uint64_t last_small;   /* and when the small revisions were last tried */
  int64_t last_repaired; /* the generation whose fittest chromosome the solver is repairing */
} search;

/* Conditions. */

static const statistics *spent(const search *search) {
  static const statistics nothing;
  return search->agents ? &agents_policy(search->agents)->spent : &nothing;
}

static uint64_t agents_work(const search *search) {
  return (uint64_t)spent(search)->work;
}

static int64_t generations(const search *search) {
  return search->pool_spent.generations + spent(search)->generations;
}

static bool has_revision(const search *search) {
  return search->incumbent->found == VERDICT_YES;
}

static bool is_settled(const search *search) {
  return incumbent_proved(search->incumbent) ||
         (has_revision(search) && search->settings->aim == AIM_ANY);
}

/* With no time limit and no call for a proof, a search that finds no revision must end somehow. */
static uint64_t work_until_giving_up(const search *search) {
  if (search->incumbent->found != VERDICT_UNKNOWN || search->settings->aim != AIM_GOOD ||
      job_current()->deadline > 0)
    return UNLIMITED;
  uint64_t work = agents_work(search) + (uint64_t)solvers_statistics(search->solvers).work;
  return tuning.fruitless_work - MIN(work, tuning.fruitless_work);
}

/* Ranks must leave together, and the time limit may have cut one's solver short. */
static bool must_stop(const search *search) {
  return transport_any(search->task->link,
                       is_settled(search) || job_expired() || !work_until_giving_up(search));
}

/* A society looks no further if its last answer still fits and has not been bettered, or if it
   knows more than it did and has matched that answer. */
static bool is_as_expected(const search *search) {
  return search->incumbent->cost == search->expected_cost;
}

/* Nor does it wait for the walkers where the pool's agents have done better. */
static bool pool_has_answered(const search *search) {
  return search->settings->earlier && search->pool_spent.generations &&
         pool_agents_know_all(search->pool_agents) && !search->walkers_lead &&
         has_revision(search) && search->settings->aim == AIM_GOOD;
}

static bool earlier_proof_failed(const search *search) {
  return search->earlier.lower_bound < search->earlier.cost;
}

static bool agents_have_stalled(const search *search) {
  const incumbent *incumbent = search->incumbent;
  bool hard = search->prover != PROVER_RUNNING && solvers_proof_work(search->solvers);
  return is_as_expected(search) ||
         restart_policy_stalled(agents_policy(search->agents),
                                bits_count(incumbent->revision, search->joint->member_limbs), hard);
}

static bool proof_step_is_due(const search *search) {
  return search->prover == PROVER_RUNNING &&
         (agents_have_stalled(search) ||
          solvers_proof_work(search->solvers) <= tuning.solver_share * agents_work(search));
}

/* Then a proof is within reach, since the pool has explained the loops and conjunctions to the
   solver. A plain program has none, and cores close its gap too slowly. */
static bool bound_is_near(const search *search) {
  const incumbent *incumbent = search->incumbent;
  return !pool_agents_pool(search->pool_agents)->program->plain &&
         (double)incumbent->lower_bound >= (1 - tuning.small_gap) * (double)incumbent->cost;
}

/* Far from the bound, a step is taken only if the prover could afford all that it may spend on it.
 */
static bool pool_proof_step_is_due(const search *search) {
  if (!search->pool_spent.generations || !pool_agents_know_all(search->pool_agents) ||
      earlier_proof_failed(search))
    return false;
  double done = (double)solvers_proof_work(search->solvers), bred = (double)search->pool_spent.work;
  if (bound_is_near(search))
    return done < tuning.near_solver_share * bred;
  return search->prover == PROVER_RUNNING &&
         done + (double)search->core_work <
             tuning.pool_solver_share * bred + (double)tuning.pool_head_start;
}

/* Single flips can mend what prices miss, such as a gene that pays only when many goals share it.
   The walkers earn more work by leading. On a set cover the pool's own walk does the same, faster.
 */
static bool walk_is_due(const search *search) {
  const monotone_program *program = pool_agents_pool(search->pool_agents)->program;
  double share = search->walkers_lead && !agents_have_stalled(search) ? tuning.leading_share
                                                                      : tuning.trailing_share;
  return !is_set_cover(program) && search->pool_spent.work > tuning.pool_head_start &&
         (double)agents_work(search) < share * (double)search->pool_spent.work;
}

/* Otherwise agents that the user named always search, for the report tells what each has found. */
static bool walkers_are_needed(const search *search) {
  if (pool_has_answered(search))
    return false;
  return search->task->agent_count ||
         (!must_stop(search) &&
          (!search->pool_agents || !pool_agents_know_all(search->pool_agents) ||
           search->walkers_lead || search->settings->aim == AIM_PROOF));
}

/* Single flips do not find a gene that pays only with new values of unobservables in many cases. If
   the solver's bound is far below, it has one more turn. */
static bool answer_is_doubtful(const search *search) {
  const incumbent *incumbent = search->incumbent;
  return search->joint->unflattened && search->joint->unflattened->unobservables &&
         !search->last_turn &&
         (double)incumbent->lower_bound < (1 - tuning.doubtful_gap) * (double)incumbent->cost;
}

/* Where there are numbers to solve for, that the agents have stalled says little. */
static bool solver_deserves_patience(const search *search) {
  return search->unknown_numbers && solvers_proof_work(search->solvers) < tuning.numeric_patience;
}

static bool answer_is_good_enough(const search *search) {
  return has_revision(search) && search->settings->aim == AIM_GOOD && agents_have_stalled(search) &&
         !answer_is_doubtful(search) && !solver_deserves_patience(search);
}

static bool solver_turn_is_due(const search *search) {
  return agents_have_stalled(search) && agents_work(search) >= 2 * search->last_turn;
}

/* A search that was quick stays so. */
static bool small_revisions_are_due(const search *search) {
  const incumbent *incumbent = search->incumbent;
  return has_revision(search) && !search->settings->earlier && agents_have_stalled(search) &&
         bits_count(incumbent->revision, search->joint->member_limbs) <= tuning.astray_size &&
         agents_work(search) >= MAX(tuning.slow_search_work, 2 * search->last_small) &&
         (double)incumbent->lower_bound < tuning.far_bound * (double)incumbent->cost;
}

/* Actions. */

static void show_progress(const search *search) {
  const incumbent *incumbent = search->incumbent;
  double scale = search->task->cost_scale;
  if (has_revision(search))
    job_report("generation %" PRId64 ", cost %g, lower bound %g", generations(search),
               (double)incumbent->cost / scale, (double)incumbent->lower_bound / scale);
  else
    job_report("generation %" PRId64 ", no revision yet", generations(search));
}

static void try_all_chromosomes(search *search) {
  limb *cheapest = NEW(search->owner, limb, search->joint->limbs);
  exhaustion outcome = exhaust(search->joint, search->owner, cheapest);
  if (outcome.found)
    search->exhaustion.gains += incumbent_offer(search->incumbent, cheapest, "trying all");
  else
    incumbent_refute(search->incumbent);
  incumbent_raise_bound(search->incumbent, search->incumbent->cost);
  search->exhaustion.calls++;
  search->exhaustion.work += (int64_t)outcome.work;
  search->incumbent->evaluations += (int64_t)outcome.tried;
}

/* A model that falls into small independent parts is settled by a diagram of each. */
static void try_parts(search *search) {
  const view *joint = search->joint;
  if (search->parts.calls || joint->varying.size || joint->compiled->free_count)
    return;
  search->parts.calls++;
  pool *scratch = pool_child(search->owner);
  diagram_budget budget = {tuning.part_steps * joint->net->nodes.size, tuning.part_genes};
  const family *all = family_of_revisions(scratch, joint, budget);
  limb *cheapest = NEW(scratch, limb, joint->limbs);
  if (all && !cheapest_paths_next(cheapest_paths_create(scratch, all), cheapest)) {
    incumbent_refute(search->incumbent);
  } else if (all) {
    search->parts.gains +=
        incumbent_offer(search->incumbent, cheapest, "the diagrams of the parts");
    incumbent_raise_bound(search->incumbent, all->cheapest[all->root]);
  }
  pool_clear(scratch);
}

static void seek_small_revisions(search *search) {
  search->last_small = agents_work(search);
  operator_statistics done =
      try_small_revisions(search->owner, search->joint, search->incumbent,
                          (uint64_t)(tuning.small_share * (double)search->last_small));
  search->small =
      (operator_statistics){search->small.calls + done.calls, search->small.work + done.work,
                            search->small.gains + done.gains};
}

static void breed(search *search) {
  if (!search->agents)
    search->agents = agents_create(search->owner, search->task, search->joint,
                                   search->earlier.founders, search->incumbent);
  agents_breed(search->agents, search->incumbent, search->prover == PROVER_RUNNING);
}

static void take_proof_step(search *search) {
  uint64_t done = solvers_proof_work(search->solvers);
  if (solvers_advance(search->solvers, (done ? 1 : tuning.first_core_factor) * search->core_work) &&
      done < tuning.proof_steps * search->core_work)
    return;
  search->prover = PROVER_STUCK;
  job_trace("the prover is stuck, after %" PRIu64 " work", solvers_proof_work(search->solvers));
  try_parts(search);
}

/* When all genes are true, many models have no contradiction. */
static bool try_every_gene(search *search) {
  return incumbent_offer(search->incumbent, search->joint->relevant, "setting every gene");
}

static void seek_first_revision(search *search) {
  if (try_every_gene(search))
    return;
  uint64_t work = MIN(agents_work(search) + tuning.repair_cores * tuning.core_work,
                      work_until_giving_up(search));
  int64_t fittest = agents_policy(search->agents)->overall.generation;
  solvers_repair(search->solvers,
                 fittest != search->last_repaired ? agents_fittest(search->agents) : NULL,
                 work / tuning.repair_divisor);
  search->last_repaired = fittest;
  if (search->incumbent->found == VERDICT_UNKNOWN)
    solvers_find_any(search->solvers, work / tuning.any_revision_divisor);
}

static void seek_proof(search *search) {
  uint64_t share =
      search->settings->aim == AIM_PROOF ? tuning.stalled_solver_share : tuning.solver_share;
  uint64_t until =
      solver_deserves_patience(search)
          ? tuning.numeric_patience
          : solvers_proof_work(search->solvers) + search->core_work + share * agents_work(search);
  for (uint64_t done; !is_settled(search) && (done = solvers_proof_work(search->solvers)) < until;)
    if (!solvers_advance(search->solvers, until - done))
      break;
}

static void take_solver_turn(search *search) {
  job_trace("generation %" PRId64 ": the agents have stalled, and the solver has a turn",
            spent(search)->generations);
  search->last_turn = agents_work(search);
  (has_revision(search) ? seek_proof : seek_first_revision)(search);
}

/* A society that failed to prove its last answer will not do better with more constraints. */
static void size_up_prover(search *search) {
  const view *joint = search->joint;
  uint64_t encoding = tuning.core_work_per_node * joint->wide->operations.size;
  bool cheap_to_encode =
      !joint->varying.size ||
      encoding * MIN(joint->known.case_count, tuning.likely_cases) <= tuning.core_work;
  search->unknown_numbers = view_has_unknown_numbers(joint);
  search->core_work = tuning.core_work + encoding;
  search->prover =
      cheap_to_encode && !earlier_proof_failed(search) ? PROVER_RUNNING : PROVER_UNPROMISING;
}

static void breed_in_rivalry(search *search, bool walkers) {
  int64_t before = search->incumbent->cost;
  if (walkers)
    breed(search);
  else
    pool_agents_breed(search->pool_agents);
  if (search->incumbent->cost < before)
    search->walkers_lead = walkers;
}

static void run_pool_agents(search *search) {
  search->pool_agents =
      pool_agents_create(search->owner, search->task, search->joint, search->incumbent,
                         search->earlier.cost >= 0 ? search->earlier.founders : NULL,
                         search->earlier.pool, &search->pool_spent);
  if (!search->pool_agents)
    return;
  if (!is_settled(search))
    try_parts(search);
  support_pool *supports = pool_agents_pool(search->pool_agents);
  if (!supports->program->plain)
    solvers_share(search->solvers, supports);
  while (!must_stop(search) && search->incumbent->cost != search->earlier.cost &&
         !pool_agents_have_stalled(search->pool_agents)) {
    show_progress(search);
    if (pool_proof_step_is_due(search))
      take_proof_step(search);
    else
      breed_in_rivalry(search, walk_is_due(search));
  }
}

static void inherit(search *search) {
  const task *task = search->task;
  const limb *first = search->earlier.founders;
  if (first && search->joint->unflattened)
    first = best_witness(search->owner, task->compiled, &task->cases, first, tuning.witness_work);
  bool inherited = first && incumbent_offer(search->incumbent, first, "the last search");
  search->expected_cost = inherited ? search->incumbent->cost : search->earlier.cost;
}

/* Single flips are poor at solving for unknown numbers, and the solver is good at it. */
static bool prover_goes_first(const search *search) {
  return search->joint->compiled->source->quantity_count && !search->task->agent_count &&
         !search->agents && search->prover == PROVER_RUNNING && !search->settings->earlier &&
         solvers_proof_work(search->solvers) < tuning.numeric_head_start * search->core_work;
}

static void run_agents(search *search) {
  while (prover_goes_first(search) && !must_stop(search))
    take_proof_step(search);
  if (is_settled(search) && !search->task->agent_count)
    return;
  if (!search->agents)
    breed(search);
  if (!is_settled(search) && exhaust_is_quick(search->joint))
    try_all_chromosomes(search);
  while (!must_stop(search)) {
    show_progress(search);
    if (proof_step_is_due(search)) {
      take_proof_step(search);
    } else if (small_revisions_are_due(search)) {
      seek_small_revisions(search);
    } else if (answer_is_good_enough(search)) {
      break;
    } else if (solver_turn_is_due(search)) {
      take_solver_turn(search);
      if (!must_stop(search))
        breed(search);
    } else {
      breed(search);
    }
  }
  if (!work_until_giving_up(search))
    try_every_gene(search);
}

/* Not for a society, whose later cases may need them. */
static void drop_needless_genes(search *search) {
  const view *joint = search->joint;
  pool *scratch = pool_child(search->owner);
  limb *needed = NEW(scratch, limb, joint->member_limbs);
  bits_copy(needed, undominated_genes(scratch, joint), joint->member_limbs);
  drop_interchangeable(scratch, joint, needed);
  size_t all = bits_count(joint->relevant, joint->member_limbs),
         kept = bits_count(needed, joint->member_limbs);
  if (tuning.needless_divisor * (all - kept) > all) {
    job_trace("%zu genes are dominated or interchangeable", all - kept);
    search->joint = view_with_tapes(search->owner, view_restrict(search->owner, joint, needed));
  }
  pool_clear(scratch);
}

/* Unless the user has named agents, an easy model is settled before any is set up. */
static void find_revision(void *argument) {
  search *search = argument;
  const task *task = search->task;
  const revise_settings *settings = search->settings;
  bool unnamed = task->agent_count == 0;
  search->joint = task_view(search->owner, task, task_scope(task));
  job_trace("genes %zu, constraints %" PRIu32 ", cases %" PRIu32 ", operations in a pass %zu",
            search->joint->genes.size, search->joint->violations, task->cases.count,
            search->joint->wide->operations.size);
  search->incumbent = incumbent_create(search->owner, search->joint, task->cost_scale,
                                       search->earlier.lower_bound, settings->aim == AIM_ANY);
  if (unnamed && is_settled(search))
    return;
  if (unnamed && !settings->earlier && !exhaust_is_quick(search->joint))
    drop_needless_genes(search);
  search->solvers =
      solvers_create(search->owner, search->joint, &task->supports, search->incumbent);
  if (unnamed && exhaust_is_quick(search->joint))
    try_all_chromosomes(search);
  else if (unnamed && settings->aim == AIM_ANY)
    solvers_find_any(search->solvers, tuning.core_work);
  size_up_prover(search);
  inherit(search);
  if (!exhaust_is_quick(search->joint) && !must_stop(search))
    run_pool_agents(search);
  if (walkers_are_needed(search))
    run_agents(search);
}

static bool is_surely_minimal(const search *search) {
  return incumbent_proved(search->incumbent) &&
         !subset_may_tie(search->joint, search->incumbent->revision);
}

/* With a witness to choose, proving a revision minimal can be as hard as proving it cheapest.
 * Unknown numbers get all the work that it takes: the agents seldom find values that fit, so their
 * best may blame a part where nothing is wrong. */
static void minimise(void *argument) {
  search *search = argument;
  bool bounded = search->joint->compiled->free_count && !search->unknown_numbers &&
                 search->settings->aim == AIM_GOOD;
  uint64_t work = bounded ? tuning.minimality_work + agents_work(search) : UNLIMITED;
  search->minimal = make_minimal(search->joint, &search->task->supports, search->owner,
                                 search->incumbent->revision, work);
}

/* An agent that has not searched has the answer for its best. */
static const limb *bests_of_agents(const search *search) {
  if (search->agents || !search->task->agent_count)
    return search->agents ? agents_bests(search->agents) : NULL;
  size_t limbs = search->joint->limbs;
  limb *bests = NEW(search->owner, limb, agents_count(search->task) * limbs);
  for (size_t index = 0; index < agents_count(search->task); index++)
    bits_copy(bests + index * limbs, search->incumbent->revision, limbs);
  return bests;
}

static statistics all_statistics(const search *search) {
  statistics all = *spent(search);
  statistics_add(&all, &search->pool_spent);
  all.generations = generations(search);
  all.evaluations += search->incumbent->evaluations;
  all.operators[OPERATOR_EXHAUSTION] = search->exhaustion;
  all.operators[OPERATOR_SMALL_REVISIONS] = search->small;
  all.operators[OPERATOR_DIAGRAM] = search->parts;
  if (search->solvers)
    all.operators[OPERATOR_SOLVER] = solvers_statistics(search->solvers);
  return all;
}

revision_result revise(pool *owner, const task *task, const revise_settings *settings) {
  search search = {.owner = owner,
                   .task = task,
                   .settings = settings,
                   .earlier =
                       settings->earlier ? *settings->earlier : (earlier_search){.cost = -1}};
  task_run(task, find_revision, &search);
  incumbent *incumbent = search.incumbent;
  if (!incumbent)
    return (revision_result){.found = VERDICT_UNKNOWN};
  revision_result result = {.found = incumbent->found, .revision = incumbent->revision};
  if (has_revision(&search) && settings->aim != AIM_ANY)
    result.minimal =
        is_surely_minimal(&search) || (job_run_strictly(minimise, &search) && search.minimal);
  if (has_revision(&search))
    excuse_exactly(incumbent->evaluator, incumbent->revision);
  if (search.agents && !work_until_giving_up(&search))
    result.nearest_miss = agents_fittest(search.agents);
  assert(!has_revision(&search) || fit_all_cases(incumbent->evaluator, incumbent->revision));
  result.cost = view_cost(search.joint, incumbent->revision);
  result.lower_bound = MIN(incumbent->lower_bound, result.cost);
  if (search.pool_agents && !task->compiled->free_count)
    result.pool = pool_agents_pool(search.pool_agents);
  result.bests = bests_of_agents(&search);
  result.spent = all_statistics(&search);
  job_trace("ended after %" PRId64 " generations", result.spent.generations);
  return result;
}
