#include "search/small_revisions.h"

#include "exact/hitting_search.h"
#include "exact/prover.h"

operator_statistics try_small_revisions(pool *parent, const view *joint, incumbent *incumbent,
                                        uint64_t work) {
  if (joint->compiled->free_count || subset_may_tie(joint, joint->relevant))
    return (operator_statistics){0};
  pool *scratch = pool_child(parent);
  hitting_search *search = hitting_search_create(scratch, joint, NULL);
  limb *cheapest = NEW(scratch, limb, joint->limbs);
  verdict found = hitting_search_next(search, incumbent->cost, work, cheapest);
  hitting_progress reached = hitting_search_progress(search);
  bool gained = found == VERDICT_YES && incumbent_offer(incumbent, cheapest, "the small revisions");
  incumbent_raise_bound(incumbent, found == VERDICT_UNKNOWN ? MIN(reached.bound, incumbent->cost)
                                                            : incumbent->cost);
  pool_clear(scratch);
  return (operator_statistics){1, (int64_t)reached.work, gained};
}
