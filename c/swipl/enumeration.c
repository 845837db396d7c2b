/* A handle on the enumeration of revisions. One thread uses it, while its model lives. */
#include "swipl/handle.h"

#include "exact/enumerator.h"
#include "swipl/task.h"

static PL_blob_t enumeration_type = HANDLE_TYPE("enumeration");

typedef struct {
  const task *problem;
  enumerator *enumerator;
  double deadline;
} timed_enumeration;

/* enumeration_new(-Handle) is quick, for the set-up of setup_call_cleanup/3 defers interrupts. */
PREDICATE(enumeration_new, 1) {
  handle_create(argument, &enumeration_type, scratch);
  return true;
}

/* enumeration_open(+Handle, +Problem, +CheapestOnly, +Seconds) */
PREDICATE(enumeration_open, 4) {
  handle *made = handle_use(argument, &enumeration_type, scratch);
  const task *problem = get_problem(&made->memory, argument + 1);
  set_time_limit(argument + 3);
  job_current()->strict = true;
  timed_enumeration *state = made->data = NEW(&made->memory, timed_enumeration, 1);
  const view *view = task_view(&made->memory, problem, task_scope(problem));
  state->problem = problem;
  state->enumerator = enumerator_create(&made->memory, view, &problem->supports,
                                        get_boolean(argument + 2) ? 0 : ANY_SLACK);
  state->deadline = job_current()->deadline;
  return true;
}

/* enumeration_next(+Handle, -Found, -ScaledCost, -Excuses): Found is a chromosome, `none`, or
   `unknown` at the time limit. */
PREDICATE(enumeration_next, 4) {
  const timed_enumeration *state = handle_use(argument, &enumeration_type, scratch)->data;
  size_t limbs = state->enumerator->view->limbs;
  limb *revision = NEW(scratch, limb, limbs);
  job_current()->deadline = state->deadline;
  job_current()->strict = true;
  job_report("seeking the next revision");
  verdict found = enumerator_next(state->enumerator, scratch, revision);
  return unify_found(argument + 1, found, state->problem, revision, scratch) &&
         PL_unify_int64(argument + 2, view_cost(state->enumerator->view, revision) +
                                          known_cost(state->problem)) &&
         unify_excuses(argument + 3, state->problem, revision);
}

/* enumeration_close(+Handle) */
PREDICATE(enumeration_close, 1) {
  handle_free(argument, &enumeration_type);
  return true;
}
