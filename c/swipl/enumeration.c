/* A handle on the enumeration of revisions. One thread uses it, while its model lives. */
#include "swipl/handle.h"

#include "proof/enumerate.h"
#include "swipl/task.h"

static PL_blob_t enumeration_type = HANDLE_TYPE("enumeration");

typedef struct {
  enumeration *all;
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
  watch_current()->strict = true;
  timed_enumeration *state = made->data = NEW(&made->memory, timed_enumeration, 1);
  const view *part = task_view(&made->memory, problem);
  state->all =
      enumeration_create(&made->memory, part, &problem->supports, get_boolean(argument + 2));
  state->deadline = watch_current()->deadline;
  return true;
}

/* enumeration_next(+Handle, -Found): a chromosome, `none`, or `unknown` at the time limit. */
PREDICATE(enumeration_next, 2) {
  const timed_enumeration *state = handle_use(argument, &enumeration_type, scratch)->data;
  size_t limbs = state->all->relaxed->part->limbs;
  limb *revision = NEW(scratch, limb, limbs);
  watch_current()->deadline = state->deadline;
  watch_current()->strict = true;
  watch_report("seeking the next revision");
  return unify_found(argument + 1, enumeration_next(state->all, scratch, revision), revision,
                     limbs);
}

/* enumeration_close(+Handle) */
PREDICATE(enumeration_close, 1) {
  handle_free(argument, &enumeration_type);
  return true;
}
