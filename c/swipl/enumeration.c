/* A handle on the enumeration of revisions. One thread uses it, while its model lives. */
#include "swipl/handle.h"

#include "exact/enumerator.h"
#include "swipl/model.h"
#include "swipl/task.h"

static PL_blob_t enumeration_type = HANDLE_TYPE("enumeration");

typedef struct {
  const model *source;
  const task *problem;
  enumerator *enumerator;
  double deadline;
  size_t given;
  functor_t wrapper; /* found/3 */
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
  state->source = get_model(get_argument(argument + 1, 1));
  state->problem = problem;
  state->wrapper = PL_new_functor(PL_new_atom("found"), 3);
  state->enumerator = enumerator_create(&made->memory, view, &problem->supports,
                                        get_boolean(argument + 2) ? 0 : ANY_SLACK);
  state->deadline = job_current()->deadline;
  return true;
}

/* `made` has the term of each gene that an earlier revision of the batch has had, else 0. */
static void put_members(term_t list, const timed_enumeration *state, const limb *revision,
                        term_t *made, pool *scratch) {
  const limb *known = state->problem->assumed;
  must(PL_put_nil(list));
  for (size_t i = state->enumerator->view->member_limbs; i-- > 0;)
    for (limb left = revision[i] | (known ? known[i] : 0); left;) {
      size_t bit = 63 - (size_t)__builtin_clzll(left), gene = 64 * i + bit;
      left ^= (limb)1 << bit;
      if (!made[gene])
        put_input_term(made[gene] = new_term(), state->source, state->source->ground.genes[gene],
                       scratch);
      must(PL_cons_list(list, made[gene], list));
    }
}

/* Those of a diagram cost less than a call does, so they come in batches that grow. A time limit
   must strike between any two. */
static size_t batch_size(const timed_enumeration *state) {
  enum { MOST_GIVEN = 256 };
  return state->enumerator->family && state->deadline <= 0 ? MIN(state->given + 1, MOST_GIVEN) : 1;
}

/* enumeration_next(+Handle, -Batch)

   Batch has some revisions, each found(Members, ScaledCost, Excuses). It may end in `none` after
   the last, or `unknown` at the time limit. */
PREDICATE(enumeration_next, 2) {
  timed_enumeration *state = handle_use(argument, &enumeration_type, scratch)->data;
  const view *view = state->enumerator->view;
  limb *revision = NEW(scratch, limb, view->limbs);
  term_t *made = NEW(scratch, term_t, state->source->ground.gene_count);
  term_t rest = PL_copy_term_ref(argument + 1), item = new_term(), found = new_term(),
         members = new_term(), cost = new_term(), excuses = new_term();
  job_current()->deadline = state->deadline;
  job_current()->strict = true;
  job_report("seeking the next revision");
  for (size_t left = batch_size(state); left > 0; left--, state->given++) {
    verdict more = enumerator_next(state->enumerator, scratch, revision);
    must(PL_unify_list(rest, item, rest));
    if (more != VERDICT_YES)
      return unify_found(item, more, state->problem, NULL, scratch) && PL_unify_nil(rest);
    put_members(members, state, revision, made, scratch);
    must(PL_put_int64(cost, view_cost(view, revision) + known_cost(state->problem)) &&
         (view_tolerates(view)
              ? PL_put_variable(excuses) && unify_excuses(excuses, state->problem, revision)
              : PL_put_nil(excuses)) &&
         PL_cons_functor(found, state->wrapper, members, cost, excuses) && PL_unify(item, found));
  }
  return PL_unify_nil(rest);
}

/* enumeration_close(+Handle) */
PREDICATE(enumeration_close, 1) {
  handle_free(argument, &enumeration_type);
  return true;
}
