/* The evaluator's instruction sets, for tests and benchmarks. */
#include "swipl/task.h"

#include "logic/kernel.h"

/* instruction_sets(-Names): those that this processor runs, best first. */
PREDICATE(instruction_sets, 1) {
  term_t rest = PL_copy_term_ref(argument), name = new_term();
  for (size_t i = 0; kernel_available(i); i++)
    must(PL_unify_list(rest, name, rest) && PL_unify_atom_chars(name, kernel_available(i)));
  return PL_unify_nil(rest);
}

/* select_instruction_set(+Index): from 0 in that list. */
PREDICATE(select_instruction_set, 1) {
  kernel_select(get_index(argument, UINT32_MAX));
  return true;
}

/* run_passes(+Problem, +Count, -Operations, -Seconds): times wide passes, and nothing else. */
PREDICATE(run_passes, 4) {
  const task *problem = get_problem(scratch, argument);
  machine *unit = machine_create(scratch, task_view(scratch, problem));
  double start = watch_now();
  for (int64_t left = get_integer(argument + 1); left > 0; left--)
    machine_pass(unit);
  return PL_unify_uint64(argument + 2, unit->work) &&
         PL_unify_float(argument + 3, watch_now() - start);
}
