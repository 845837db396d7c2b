#include "exact/enumerator.h"

#include "base/job.h"
#include "base/tuning.h"
#include "eval/excuses.h"
#include "network/polarity.h"

enumerator *enumerator_create(pool *owner, const view *view, const support_source *supports,
                              int64_t slack) {
  enumerator *self = NEW(owner, enumerator, 1);
  *self = (enumerator){.owner = owner,
                       .solving = pool_child(owner),
                       .view = view,
                       .supports = supports,
                       .slack = slack,
                       .limit = INT64_MAX,
                       .next_attempt =
                           view_tolerates(view) || !tuning.most_diagram_steps ? UNLIMITED : 0,
                       .steps = tuning.first_diagram_steps,
                       .given.owner = owner};
  return self;
}

/* Diagrams are at their best where genes can only help, as in a fault tree, and there the solver
   has the most answers to find. */
static uint64_t work_per_step(const enumerator *self, pool *scratch) {
  const view *view = self->view;
  bool monotone =
      !view->compiled->free_count && !view->net->loops.size &&
      mpn_zero_p(harmful_genes(scratch, view->compiled->source), (mp_size_t)view->member_limbs);
  return monotone && self->steps <= tuning.eager_diagram_steps ? tuning.monotone_step_work
                                                               : tuning.diagram_step_work;
}

/* A large model of one case gets more steps at first if all its parts are small. */
static void attempt_diagram(enumerator *self, pool *scratch) {
  const view *view = self->view;
  diagram_budget budget = {self->steps, UINT32_MAX};
  if (!self->prover && !view->varying.size && view->net->nodes.size > self->steps)
    budget = (diagram_budget){tuning.part_steps * view->net->nodes.size, tuning.part_genes};
  self->family = family_of_revisions(self->owner, view, budget);
  job_trace("a diagram of %zu steps %s", (size_t)self->steps,
            self->family ? "is made" : "is too small");
  if (self->family) {
    self->paths = cheapest_paths_create(self->owner, self->family);
    self->prover = NULL;
    pool_clear(self->solving);
    return;
  }
  self->steps *= tuning.diagram_growth;
  self->next_attempt = self->steps > tuning.most_diagram_steps
                           ? UNLIMITED
                           : self->work + self->steps * work_per_step(self, scratch);
}

/* Each core of the prover splits the weights that it has, so with many costs its bound only creeps.
 */
static bool has_many_costs(const view *view, pool *scratch) {
  int64_t *seen = NEW(scratch, int64_t, tuning.few_costs + 1);
  uint32_t count = 0;
  EACH_BIT (gene, view->relevant, view->member_limbs) {
    uint32_t place = 0;
    while (place < count && seen[place] != gene_cost(view, gene))
      place++;
    if (place == count && count <= tuning.few_costs)
      seen[count++] = gene_cost(view, gene);
  }
  return count > tuning.few_costs && !subset_may_tie(view, view->relevant);
}

/* A turn of the hitting search doubles its work, since what it does not finish is lost. */
static verdict take_turn(enumerator *self, pool *scratch, limb *revision) {
  sat *formula = self->relaxation->formula;
  uint64_t proved = self->work - self->hitting_work,
           earned = self->hitting_work / tuning.hitting_share;
  bool hitting = self->hitting && earned <= proved + tuning.hitting_head_start;
  uint64_t turn = hitting         ? self->hitting_work + tuning.core_work
                  : self->hitting ? earned - proved
                                  : UNLIMITED;
  sat_allow(formula, hitting ? turn : MIN(turn, self->next_attempt - self->work));
  verdict found = hitting ? hitting_search_next(self->hitting, self->limit, revision)
                          : prover_next_minimal(self->prover, self->limit, scratch, revision);
  self->hitting_work += hitting ? formula->work - self->work : 0;
  self->work = formula->work;
  if (found == VERDICT_YES && hitting)
    relaxation_exclude(self->relaxation, revision);
  else if (found == VERDICT_YES && self->hitting)
    hitting_search_exclude(self->hitting, revision);
  if (hitting && hitting_search_has_given_up(self->hitting))
    self->hitting = NULL;
  return found;
}

static verdict prove_next(enumerator *self, pool *scratch, limb *revision) {
  if (!self->prover) {
    self->relaxation = relaxation_create(self->solving, self->view, self->supports);
    self->prover = prover_create(self->solving, self->relaxation, NULL);
    if (has_many_costs(self->view, scratch))
      self->hitting = hitting_search_create(self->solving, self->relaxation);
  }
  verdict found = take_turn(self, scratch, revision);
  if (found == VERDICT_YES) {
    excuse_exactly(self->relaxation->evaluator, revision);
    revision_list_add(&self->given, self->view, revision);
  }
  return found;
}

/* What the prover has given comes again, before anything dearer. */
static verdict read_next(enumerator *self, limb *revision) {
  const revision_list *given = &self->given;
  int64_t last = given->costs.size ? given->costs.at[given->costs.size - 1] : -1;
  for (;; job_poll()) {
    bits_clear(revision, self->view->limbs);
    if (!cheapest_paths_next(self->paths, revision))
      return VERDICT_NO;
    int64_t cost = view_member_cost(self->view, revision);
    if (cost > last || (cost == last && revision_list_add(&self->given, self->view, revision)))
      return cost < self->limit ? VERDICT_YES : VERDICT_NO;
  }
}

verdict enumerator_next(enumerator *self, pool *scratch, limb *revision) {
  verdict found = VERDICT_UNKNOWN;
  while (found == VERDICT_UNKNOWN && !job_expired())
    if (self->family)
      found = read_next(self, revision);
    else if (self->work >= self->next_attempt)
      attempt_diagram(self, scratch);
    else
      found = prove_next(self, scratch, revision);
  if (found == VERDICT_YES && self->limit == INT64_MAX)
    self->limit = view_cost(self->view, revision) + self->slack + 1;
  return found;
}
