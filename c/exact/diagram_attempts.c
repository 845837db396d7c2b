#include "exact/diagram_attempts.h"

#include "base/job.h"
#include "base/tuning.h"
#include "network/polarity.h"

/* Diagrams are at their best where genes can only help, as in a fault tree, and there the solver
   has the most answers to find. */
static uint64_t work_per_step(pool *owner, const view *view, uint64_t steps) {
  if (steps > tuning.eager_diagram_steps || view->compiled->free_count || view->net->loops.size)
    return tuning.diagram_step_work;
  pool *scratch = pool_child(owner);
  bool monotone =
      mpn_zero_p(harmful_genes(scratch, view->compiled->source), (mp_size_t)view->member_limbs);
  pool_clear(scratch);
  return monotone ? tuning.monotone_step_work : tuning.diagram_step_work;
}

/* A large model of one case gets more steps at first if all its parts are small. */
const family *attempt_diagram(diagram_attempts *self, pool *owner, const view *view,
                              uint64_t work) {
  self->due = UINT64_MAX;
  if (view_tolerates(view) || !tuning.most_diagram_steps)
    return NULL;
  bool first = !self->steps;
  self->steps = first ? tuning.first_diagram_steps : self->steps * tuning.diagram_growth;
  diagram_budget budget = {self->steps, UINT32_MAX};
  if (first && !view->varying.size && view->net->nodes.size > self->steps)
    budget = (diagram_budget){tuning.part_steps * view->net->nodes.size, tuning.part_genes};
  const family *all = family_of_revisions(owner, view, budget);
  job_trace("a diagram of %zu steps %s", (size_t)self->steps, all ? "is made" : "is too small");
  uint64_t next = self->steps * tuning.diagram_growth;
  if (!all && next <= tuning.most_diagram_steps)
    self->due = work + next * work_per_step(owner, view, next);
  return all;
}
