/* What holds and what is violated: under a given revision, with the values that fit it best, or
   under any that is minimal. */
#include "exact/best_witness.h"
#include "exact/consequences.h"
#include "exact/needed.h"
#include "exact/ranges.h"
#include "network/polarity.h"
#include "swipl/cases.h"
#include "swipl/readings.h"
#include "swipl/task.h"

static const limb *get_witnessed(const model *source, term_t members, const case_list *cases,
                                 uint64_t work, pool *scratch) {
  return best_witness(scratch, source->compiled, cases,
                      get_bits(scratch, members, source->ground.gene_count), work);
}

/* model_case_values(+Model, +Chromosome, +[Observations], -Proved, -Possible) */
PREDICATE(model_case_values, 5) {
  const model *source = get_model(argument);
  case_list cases = get_cases(source, argument + 2, scratch);
  must(cases.count == 1 || PL_domain_error("one_case", argument + 2));
  size_t limbs = bits_limbs(source->ground.atom_count);
  limb *proved = NEW(scratch, limb, limbs), *possible = NEW(scratch, limb, limbs);
  model_values(source->whole, scratch,
               get_witnessed(source, argument + 1, &cases, UNLIMITED, scratch), &cases, 0, proved,
               possible);
  return unify_bits(argument + 3, proved, limbs) && unify_bits(argument + 4, possible, limbs);
}

/* violated_constraints(+Model, +Cases, +Chromosome, -Constraints, -ScaledCost)

   Constraints is the bit string of those that it violates in any case, and ScaledCost that of the
   violations that can be tolerated. This is for reports, which must not take long: a witness that
   is very hard to find is missed. */
PREDICATE(violated_constraints, 5) {
  const model *source = get_model(argument);
  const program *ground = &source->ground;
  case_list cases = get_cases(source, argument + 1, scratch);
  size_t limbs = bits_limbs(ground->constraint_count);
  limb *violated = NEW(scratch, limb, limbs);
  uint64_t *cases_violating = NEW(scratch, uint64_t, ground->constraint_count);
  model_violations(source->whole, scratch,
                   get_witnessed(source, argument + 2, &cases, tuning.witness_work, scratch),
                   &cases, cases_violating);
  int64_t cost = 0;
  for (uint32_t c = 0; c < ground->constraint_count; c++) {
    if (cases_violating[c])
      bits_set(violated, c);
    if (excuse_of(source->compiled, c) != NO_EXCUSE)
      cost += ground->tolerances[c] * (int64_t)cases_violating[c];
  }
  return unify_bits(argument + 3, violated, limbs) && PL_unify_int64(argument + 4, cost);
}

/* possible_conjunctions(+Problem, +Conjunctions, +CheapestOnly, +Wanted:boolean, +Seconds, -Found)

   As exact/consequences.h. Each conjunction is a list of literals. Found is a bit string, `none` if
   there is no revision, or `unknown` at the time limit. */
PREDICATE(possible_conjunctions, 6) {
  const task *problem = get_problem(scratch, argument);
  set_time_limit(argument + 4);
  job_current()->strict = true;
  lists watched = {0};
  term_t rest = PL_copy_term_ref(argument + 1), literals = new_term(), item = new_term();
  while (PL_get_list(rest, literals, rest)) {
    while (PL_get_list(literals, item, literals))
      PUSH(scratch, watched.items,
           get_index(item, 2 * (uint64_t)problem->compiled->source->atom_count));
    lists_close(scratch, &watched);
  }
  scope known = task_scope(problem);
  known.watched = &watched;
  size_t limbs = bits_limbs(lists_count(&watched));
  limb *found = NEW(scratch, limb, limbs);
  verdict outcome = find_possible(scratch, task_lanes(scratch, problem, known),
                                  get_boolean(argument + 2), get_boolean(argument + 3), found);
  return outcome == VERDICT_YES ? unify_bits(argument + 5, found, limbs)
                                : unify_found(argument + 5, outcome, problem, NULL, scratch);
}

/* quantity_ranges(+Problem, +Asked, +CheapestOnly, +BothEnds, +Seconds, -Found)

   As exact/ranges.h. For each Atom-From in Asked, Found has Atom-(Least-Greatest); or it is `none`
   or `unknown`, as above. */
PREDICATE(quantity_ranges, 6) {
  const task *problem = get_problem(scratch, argument);
  const program *ground = problem->compiled->source;
  set_time_limit(argument + 4);
  job_current()->strict = true;
  size_t count = get_length(argument + 1);
  code_range *ranges = NEW(scratch, code_range, count);
  term_t rest = PL_copy_term_ref(argument + 1), item = new_term();
  for (code_range *next = ranges; PL_get_list(rest, item, rest); next++)
    *next = (code_range){.atom = get_quantity(ground, get_argument(item, 1)),
                         .from = get_integer(get_argument(item, 2))};
  scope known = task_scope(problem);
  known.watched = digits_to_watch(scratch, ground, ranges, count);
  verdict outcome =
      find_ranges(scratch, task_lanes(scratch, problem, known), get_boolean(argument + 2),
                  get_boolean(argument + 3), ranges, count, &(uint64_t){0});
  if (outcome != VERDICT_YES)
    return unify_found(argument + 5, outcome, problem, NULL, scratch);
  rest = PL_copy_term_ref(argument + 5);
  for (const code_range *each = ranges; each < ranges + count; each++)
    must(PL_unify_list(rest, item, rest) &&
         PL_unify_term(item, PL_FUNCTOR_CHARS, "-", 2, PL_INT64, (int64_t)each->atom,
                       PL_FUNCTOR_CHARS, "-", 2, PL_INT64, each->ends[LEAST], PL_INT64,
                       each->ends[GREATEST]));
  return PL_unify_nil(rest);
}

/* needed_constraints(+Problem, +Seconds, -Kept, -Needed): the bit strings of exact/needed.h. */
PREDICATE(needed_constraints, 4) {
  const task *problem = get_problem(scratch, argument);
  set_time_limit(argument + 1);
  job_current()->strict = true;
  size_t limbs = bits_limbs(problem->compiled->source->constraint_count);
  limb *kept = NEW(scratch, limb, limbs), *needed = NEW(scratch, limb, limbs);
  scope known = task_scope(problem);
  known.assumed = problem->assumed;
  find_needed_constraints(scratch, problem->compiled, &problem->cases, known, kept, needed);
  return unify_bits(argument + 2, kept, limbs) && unify_bits(argument + 3, needed, limbs);
}

/* only_constrain(+Model, +[Observations]): making these can remove no violation. */
PREDICATE(only_constrain, 2) {
  const model *source = get_model(argument);
  case_list made = get_cases(source, argument + 1, scratch);
  const bool *harmful = harmful_literals(scratch, &source->ground);
  for (uint64_t i = 0; i < made.first[made.count]; i++)
    if (harmful[2 * (size_t)source->ground.observables[made.observables[i]] + 1])
      return false;
  return true;
}
