/* What benchmarks need: the tuning constants, and the evaluator by itself. */
#include "swipl/task.h"

#include "base/tuning.h"
#include "eval/kernel.h"

/* tuning_constants(-Constants): each is constant(Name, Value, Default, Least, Most, Meaning). */
PREDICATE(tuning_constants, 1) {
  term_t rest = PL_copy_term_ref(argument), item = new_term();
  const tuning_constant *each;
  for (size_t i = 0; (each = tuning_at(i)); i++)
    must(PL_unify_list(rest, item, rest) &&
         PL_unify_term(item, PL_FUNCTOR_CHARS, "constant", 6, PL_CHARS, each->name, PL_DOUBLE,
                       each->get(), PL_DOUBLE, each->initial, PL_DOUBLE, each->least, PL_DOUBLE,
                       each->most, PL_STRING, each->meaning));
  return PL_unify_nil(rest);
}

/* tune(+Name, +Value): for all threads, and only while none is in the pack. */
PREDICATE(tune, 2) {
  char *name = NULL;
  must(PL_get_chars(argument, &name, CVT_ATOM | CVT_EXCEPTION));
  const tuning_constant *constant = tuning_named(name);
  if (!constant)
    return PL_existence_error("tuning_constant", argument);
  return tuning_set(constant, get_number(argument + 1)) ||
         PL_domain_error(constant->name, argument + 1);
}

/* instruction_sets(-Names): those that this processor runs, best first. */
PREDICATE(instruction_sets, 1) {
  term_t rest = PL_copy_term_ref(argument), name = new_term();
  for (size_t i = 0; kernel_available(i); i++)
    must(PL_unify_list(rest, name, rest) && PL_unify_atom_chars(name, kernel_available(i)));
  return PL_unify_nil(rest);
}

/* run_passes(+Problem, +Count, -Operations, -Seconds): times wide passes, and nothing else. */
PREDICATE(run_passes, 4) {
  const task *problem = get_problem(scratch, argument);
  evaluator *evaluator =
      evaluator_create(scratch, task_view(scratch, problem, task_scope(problem)));
  double start = job_now();
  for (int64_t left = get_integer(argument + 1); left > 0; left--)
    evaluator_pass(evaluator);
  return PL_unify_uint64(argument + 2, evaluator->work) &&
         PL_unify_float(argument + 3, job_now() - start);
}
