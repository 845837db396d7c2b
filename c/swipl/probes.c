/* Ranking suspects, and choosing the next observation.

   Weighing is weighing(Slack, Most, Seed, Seconds): a Slack in the user's units, and the Most
   revisions to weigh, or `all`. */
#include "exact/enumerator.h"
#include "exact/measurement_choice.h"
#include "exact/probe_choice.h"
#include "exact/shares.h"
#include "swipl/readings.h"
#include "swipl/task.h"

/* Costs that have been rounded may be this much further apart. */
#define ROUNDING 1e-7

/* model_is_uniform(+Model): no revisable has a prior, and all that has a cost has the same. */
PREDICATE(model_is_uniform, 1) {
  const model *source = get_model(argument);
  const compiled_program *compiled = source->compiled;
  int64_t cost = -1;
  for (uint32_t gene = 0; gene < source->ground.gene_count; cost = source->ground.costs[gene++])
    if (source->priors[gene] > 0 || (cost >= 0 && source->ground.costs[gene] != cost))
      return false;
  for (uint32_t free = source->ground.unobservable_count; free < compiled->free_count;
       cost = compiled->free_costs[free++])
    if (cost >= 0 && compiled->free_costs[free] != cost)
      return false;
  return true;
}

typedef struct {
  pool *owner;
  const task *problem;
  weighing *question;
} preparation;

static void make_view(void *argument) {
  const preparation *work = argument;
  work->question->view = task_view(work->owner, work->problem, task_scope(work->problem));
}

/* The known members are in every revision. */
static suspicion weigh(pool *owner, const task *problem, term_t term, bool wants_rivals) {
  double slack = get_number(get_argument(term, 1));
  term_t most = get_argument(term, 2);
  weighing question = {.supports = &problem->supports,
                       .slack = slack > 0 ? (int64_t)fmin((slack + ROUNDING) * problem->cost_scale,
                                                          (double)ANY_SLACK / 2)
                                          : 0,
                       .cost_scale = problem->cost_scale,
                       .most = PL_is_atom(most) ? UINT32_MAX : get_index(most, UINT32_MAX),
                       .wants_rivals = wants_rivals,
                       .random = rng_stream((uint64_t)get_integer(get_argument(term, 3)), 0)};
  set_time_limit(get_argument(term, 4));
  double deadline = job_current()->deadline;
  if (!job_run_strictly(make_view, &(preparation){owner, problem, &question}))
    job_abort(ABORT_OVERDUE);
  /* Probes need the other half of the time. */
  if (wants_rivals && deadline > 0)
    job_current()->deadline = (deadline + job_now()) / 2;
  suspicion result = weigh_revisions(owner, &question);
  job_current()->deadline = deadline;
  if (result.found == VERDICT_UNKNOWN)
    job_abort(ABORT_OVERDUE);
  if (problem->assumed)
    EACH_BIT (gene, problem->assumed, question.view->member_limbs) {
      result.shares[gene] = 1;
      for (size_t i = 0; i < result.rivals.size; i++)
        bits_set(result.rivals.at[i].chromosome, gene);
    }
  return result;
}

/* weighed(Method, Count) */
static bool unify_weighed(term_t term, const suspicion *result) {
  static const char *const names[] = {
      [SHARES_EXACT] = "exact", [SHARES_ESTIMATED] = "estimate", [SHARES_PARTIAL] = "partial"};
  term_t count = new_term();
  return unify_bits(count, result->count, result->count_limbs) &&
         PL_unify_term(term, PL_FUNCTOR_CHARS, "weighed", 2, PL_CHARS, names[result->method],
                       PL_TERM, count);
}

/* suspect_shares(+Problem, +Weighing, -Weighed, -Suspects, -Shares)

   Suspects is a chromosome, and Shares are in the order of its genes. Fails if there is no
   revision.
 */
PREDICATE(suspect_shares, 5) {
  const task *problem = get_problem(scratch, argument);
  suspicion result = weigh(scratch, problem, argument + 1, false);
  uint32_t genes = problem->compiled->source->gene_count;
  limb *suspects = NEW(scratch, limb, bits_limbs(genes));
  term_t rest = PL_copy_term_ref(argument + 4), item = new_term();
  for (uint32_t gene = 0; gene < genes; gene++)
    if (result.shares[gene] > 0) {
      bits_set(suspects, gene);
      must(PL_unify_list(rest, item, rest) && PL_unify_float(item, result.shares[gene]));
    }
  return result.found == VERDICT_YES && PL_unify_nil(rest) &&
         unify_weighed(argument + 2, &result) &&
         unify_bits(argument + 3, suspects, bits_limbs(genes));
}

static case_list get_outcome_lists(pool *owner, term_t lists, size_t outcome_count) {
  case_list read = {.first = NEW(owner, uint64_t, get_length(lists) + 1)};
  u32_vector outcomes = {0};
  RESERVE(owner, outcomes, 1);
  term_t rest = PL_copy_term_ref(lists), list = new_term(), outcome = new_term();
  while (PL_get_list(rest, list, rest)) {
    while (PL_get_list(list, outcome, list))
      PUSH(owner, outcomes, get_index(outcome, outcome_count));
    read.first[++read.count] = outcomes.size;
  }
  read.observables = outcomes.at;
  return read;
}

/* Reads probing(OutcomeCount, Cases, Probes, Costs), as eval/probes.h has them. */
static probing get_probing(pool *owner, term_t term, const program *ground, double **costs) {
  size_t count = MAX(get_index(get_argument(term, 1), UINT32_MAX), ground->observable_count);
  probing given = {.outcome_count = count,
                   .cases = get_outcome_lists(owner, get_argument(term, 2), count),
                   .probes = get_outcome_lists(owner, get_argument(term, 3), count)};
  *costs = NEW(owner, double, given.probes.count);
  term_t rest = get_argument(term, 4), item = new_term();
  for (uint32_t probe = 0; probe < given.probes.count && PL_get_list(rest, item, rest); probe++)
    (*costs)[probe] = get_number(item);
  return given;
}

/* best(Probe, Case, Gain, Chances) */
static bool unify_probe(term_t term, const probing *given, probe_choice best) {
  if (!best.chances)
    return PL_unify_atom_chars(term, "none");
  term_t chances = new_term(), item = new_term();
  must(PL_put_nil(chances));
  for (size_t i = probe_outcomes(&given->probes, best.probe); i-- > 0;)
    must(PL_put_float(item, best.chances[i]) && PL_cons_list(chances, item, chances));
  return PL_unify_term(term, PL_FUNCTOR_CHARS, "best", 4, PL_INT64, (int64_t)best.probe, PL_INT64,
                       (int64_t)best.which, PL_DOUBLE, best.gain, PL_TERM, chances);
}

/* best(Meter, Case, Gain, Intervals), each interval(Least, Greatest, Chance) */
static bool unify_measurement(term_t term, const measurement_choice *best) {
  if (!best->outcomes.size)
    return PL_unify_atom_chars(term, "none");
  term_t intervals = new_term(), rest = PL_copy_term_ref(intervals), item = new_term();
  for (const interval *each = best->outcomes.at; each < best->outcomes.at + best->outcomes.size;
       each++)
    must(PL_unify_list(rest, item, rest) &&
         PL_unify_term(item, PL_FUNCTOR_CHARS, "interval", 3, PL_INT64, each->least, PL_INT64,
                       each->greatest, PL_DOUBLE, each->chance));
  return PL_unify_nil(rest) &&
         PL_unify_term(term, PL_FUNCTOR_CHARS, "best", 4, PL_INT64, (int64_t)best->meter, PL_INT64,
                       (int64_t)best->which, PL_DOUBLE, best->gain, PL_TERM, intervals);
}

/* Reads a list of Atom-Cost. */
static const meter *get_meters(pool *owner, term_t list, const program *ground) {
  meter *meters = NEW(owner, meter, get_length(list));
  term_t rest = PL_copy_term_ref(list), item = new_term();
  for (meter *next = meters; PL_get_list(rest, item, rest); next++)
    *next = (meter){get_quantity(ground, get_argument(item, 1)), get_number(get_argument(item, 2))};
  return meters;
}

/* best_probe(+Problem, +Weighing, +Probing, +Meters, -Weighed, -Probe, -Measurement)

   The last two count from 0, and each is `none` if none of its kind gains anything. Fails if there
   are not two revisions to tell apart. */
PREDICATE(best_probe, 7) {
  const task *problem = get_problem(scratch, argument);
  const model *source = get_model(get_argument(argument, 1));
  double *costs = NULL;
  probing given = get_probing(scratch, argument + 2, &source->ground, &costs);
  suspicion result = weigh(scratch, problem, argument + 1, true);
  job_current()->strict = true;
  given.rivals = result.rivals.at;
  given.rival_count = result.rivals.size;
  if (given.rival_count < 2)
    return false;
  limb *noise = NEW(scratch, limb, bits_limbs(source->ground.gene_count));
  for (uint32_t gene = 0; gene < source->ground.gene_count; gene++)
    if (source->priors[gene] > 0 && result.shares[gene] == 0)
      bits_set(noise, gene);
  probe_choice probe =
      choose_probe(scratch, source->compiled, &given, costs, noise, problem->cost_scale);
  measurement_choice measurement = choose_measurement(
      scratch, source->compiled, &given, get_meters(scratch, argument + 3, &source->ground),
      get_length(argument + 3), noise, problem->cost_scale);
  if ((result.rivals_drawn || measurement.some_rivals) && result.method == SHARES_EXACT)
    result.method = SHARES_ESTIMATED;
  return unify_weighed(argument + 4, &result) && unify_probe(argument + 5, &given, probe) &&
         unify_measurement(argument + 6, &measurement);
}
