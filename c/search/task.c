#include "search/task.h"

#include "eval/settle.h"
#include "network/flat.h"

const view *task_lanes(pool *owner, const task *task, scope known) {
  known.assumed = task->assumed;
  return view_with_tapes(owner, view_create(owner, task->compiled, &task->cases, known));
}

/* In the lanes, all the values of a few unobservables can be tried in all cases at once. Many need
   a search of their own. Excuses need none, but are of use to more operators as genes. */
static bool is_better_flat(pool *owner, const view *lanes) {
  uint64_t cases = lanes->known.case_count, nodes = cases * lanes->net->nodes.size;
  if (!lanes->unobservables)
    return lanes->free.size && (cases == 1 || nodes <= tuning.flat_tolerant_nodes);
  pool *scratch = pool_child(owner);
  bool many = (cases == 1 || nodes <= tuning.flat_nodes) &&
              live_unobservables(scratch, lanes) > tuning.tried_unobservables;
  pool_clear(scratch);
  return many;
}

const view *task_view(pool *owner, const task *task, scope known) {
  const view *lanes = task_lanes(owner, task, known);
  view *flat = is_better_flat(owner, lanes) ? view_flatten(owner, lanes, true)
                                            : view_flatten_sparse(owner, lanes);
  return flat ? view_with_tapes(owner, flat) : lanes;
}
