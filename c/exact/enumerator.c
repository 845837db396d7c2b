#include "exact/enumerator.h"

#include "base/job.h"
#include "base/tuning.h"
#include "eval/excuses.h"

enumerator *enumerator_create(pool *owner, const view *view, const support_source *supports,
                              int64_t slack) {
  enumerator *self = NEW(owner, enumerator, 1);
  *self = (enumerator){.owner = owner,
                       .solving = pool_child(owner),
                       .view = view,
                       .supports = supports,
                       .slack = slack,
                       .limit = INT64_MAX,
                       .given.owner = owner};
  return self;
}

static void try_diagram(enumerator *self) {
  self->family = attempt_diagram(&self->attempts, self->owner, self->view, self->work);
  if (self->family) {
    self->paths = cheapest_paths_create(self->owner, self->family);
    self->prover = NULL;
    pool_clear(self->solving);
  }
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
  return count > tuning.few_costs;
}

static void start_solving(enumerator *self, pool *scratch) {
  const view *view = self->view;
  self->relaxation = relaxation_create(self->solving, view, self->supports);
  self->prover = prover_create(self->solving, self->relaxation, NULL);
  if (subset_may_tie(view, view->relevant))
    return;
  if (has_many_costs(view, scratch))
    self->hitting[SOLVER_CORES] = hitting_search_create(self->solving, view, self->relaxation);
  if (!view->compiled->free_count && tuning.evaluator_share > 0)
    self->hitting[EVALUATOR_CORES] = hitting_search_create(self->solving, view, NULL);
}

static hitting_progress progress_of(const enumerator *self, core_source source) {
  return self->hitting[source] ? hitting_search_progress(self->hitting[source])
                               : (hitting_progress){.too_deep = true};
}

/* The evaluator has most of the work while its bound is ahead. It has little once it is behind, or
   has come to sets of a size at which a tree without bounds is hopeless. */
static bool evaluator_is_due(const enumerator *self) {
  hitting_progress own = progress_of(self, EVALUATOR_CORES);
  int64_t others = MAX(prover_lower_bound(self->prover), progress_of(self, SOLVER_CORES).bound);
  double share = tuning.evaluator_share;
  if (own.bound < others || own.deepest > tuning.small_revision)
    share /= tuning.leader_factor;
  else if (own.bound > others)
    share *= tuning.leader_factor;
  return !own.too_deep && (double)own.work <= share * (double)(self->work - own.work);
}

/* A turn of the solver may grow with its work, since it repeats some of what it did not finish. */
static verdict take_turn(enumerator *self, pool *scratch, limb *revision) {
  sat *formula = self->relaxation->formula;
  hitting_progress pooled = progress_of(self, SOLVER_CORES),
                   blaming = progress_of(self, EVALUATOR_CORES);
  uint64_t turn = tuning.core_work + self->work / tuning.turn_divisor;
  hitting_search *due = NULL;
  if (evaluator_is_due(self))
    due = self->hitting[EVALUATOR_CORES];
  else if (!pooled.too_deep &&
           pooled.work / tuning.hitting_share <= self->proving_work + tuning.hitting_head_start)
    due = self->hitting[SOLVER_CORES];
  else if (pooled.too_deep && blaming.too_deep)
    turn = self->attempts.due - self->work;
  turn = MIN(turn, self->attempts.due - self->work);
  uint64_t before = formula->work;
  sat_allow(formula, turn);
  verdict found = due ? hitting_search_next(due, self->limit, turn, revision)
                      : prover_next_minimal(self->prover, self->limit, scratch, revision);
  self->proving_work += due ? 0 : formula->work - before;
  self->work = self->proving_work + progress_of(self, SOLVER_CORES).work +
               progress_of(self, EVALUATOR_CORES).work;
  if (found == VERDICT_YES && due)
    relaxation_exclude(self->relaxation, revision);
  for (core_source source = 0; found == VERDICT_YES && source < CORE_SOURCES; source++)
    if (!progress_of(self, source).too_deep)
      hitting_search_exclude(self->hitting[source], revision);
  return found;
}

static verdict prove_next(enumerator *self, pool *scratch, limb *revision) {
  if (!self->prover)
    start_solving(self, scratch);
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
    else if (self->work >= self->attempts.due)
      try_diagram(self);
    else
      found = prove_next(self, scratch, revision);
  if (found == VERDICT_YES && self->limit == INT64_MAX)
    self->limit = view_cost(self->view, revision) + self->slack + 1;
  return found;
}
