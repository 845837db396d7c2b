#include "exact/inquiry.h"

#include "base/job.h"
#include "base/tuning.h"
#include "eval/redundancy.h"
#include "exact/family_clauses.h"
#include "exact/minimal.h"
#include "exact/prover.h"
#include "network/flat.h"

/* A member that reaches no constraint is in no minimal revision, whatever else reads it. */
static view *without_idle_members(pool *owner, const view *flat) {
  bool *cone = net_cone(flat->net, owner, view_roots(owner, flat), flat->violations);
  limb *kept = NEW(owner, limb, flat->member_limbs);
  EACH_BIT (gene, flat->relevant, flat->member_limbs)
    if (cone[node_of(gene_wire((uint32_t)gene))])
      bits_set(kept, gene);
  return view_restrict(owner, flat, kept);
}

inquiry *inquiry_create(pool *owner, const view *lanes, bool cheapest_only) {
  const view *view =
      view_with_tapes(owner, without_idle_members(owner, view_flatten(owner, lanes, true)));
  inquiry *self = NEW(owner, inquiry, 1);
  *self = (inquiry){.owner = owner,
                    .scratch = pool_child(owner),
                    .view = view,
                    .relaxation = relaxation_create(owner, view, NULL),
                    .cheapest_only = cheapest_only,
                    .proposed = NEW(owner, limb, view->limbs),
                    .pruned = NEW(owner, limb, view->limbs),
                    .minimal = NEW(owner, limb, view->limbs)};
  if (!cheapest_only || subset_may_tie(view, view->relevant))
    self->improvements = improvements_create(owner, self->relaxation);
  return self;
}

/* Whatever the witness, which a lesson about a change would have to name. */
static void forbid_supersets(inquiry *self, const limb *minimal) {
  relaxation *relaxation = self->relaxation;
  literal whole = sat_variable(relaxation->formula);
  literal_vector clause = {0};
  PUSH(self->scratch, clause, whole);
  EACH_BIT (gene, self->view->relevant, self->view->member_limbs)
    if (bits_get(minimal, gene))
      PUSH(self->scratch, clause, -relaxation_gene(relaxation, gene));
    else
      CLAUSE(relaxation->formula, -whole, -relaxation_gene(relaxation, gene));
  sat_clause(relaxation->formula, clause.at, clause.size);
}

/* Genes are first dropped under the same witness, which gives the more general lesson. */
static verdict examine_candidate(inquiry *self) {
  const view *view = self->view;
  bits_copy(self->proposed, self->relaxation->candidate, view->limbs);
  if (!self->improvements) {
    evaluator_run_block(self->relaxation->evaluator, self->proposed, 0);
    return VERDICT_YES;
  }
  bits_copy(self->pruned, self->proposed, view->limbs);
  drop_redundant_genes(self->relaxation->evaluator, self->scratch, self->pruned);
  bits_copy(self->minimal, self->pruned, view->limbs);
  if (!make_minimal(view, NULL, self->scratch, self->minimal, UNLIMITED))
    return VERDICT_UNKNOWN;
  if (view->compiled->free_count && !view_tolerates(view) &&
      !bits_equal(self->proposed, self->minimal, view->member_limbs))
    forbid_supersets(self, self->minimal);
  pool_clear(self->scratch);
  self->relaxation->formula->work += tuning.solver_copy_work * view->net->nodes.size;
  forbid_members(self->improvements, self->pruned, self->minimal);
  forbid_improvement(self->improvements, self->proposed, self->pruned);
  bool improved = forbid_improvement(self->improvements, self->pruned, self->minimal);
  evaluator_run_block(self->relaxation->evaluator, improved ? self->minimal : self->pruned, 0);
  return VERDICT_YES;
}

static verdict keep_to_cheapest(inquiry *self) {
  prover *prover = prover_create(self->owner, self->relaxation, NULL);
  verdict found = prover_cheapest(prover, INT64_MAX);
  literal_vector required = {0};
  if (found == VERDICT_YES)
    prover_assume_cheapest(prover, &required);
  for (size_t i = 0; i < required.size; i++)
    CLAUSE(self->relaxation->formula, required.at[i]);
  return found;
}

verdict inquiry_begin(inquiry *self) {
  verdict found = self->cheapest_only ? keep_to_cheapest(self) : relaxation_solve(self->relaxation);
  return found == VERDICT_YES ? examine_candidate(self) : found;
}

/* Once there is a diagram, the solver proposes nothing but minimal revisions. */
static verdict propose(inquiry *self, const literal *assumptions, size_t count) {
  sat *formula = self->relaxation->formula;
  for (;;) {
    if (self->improvements && formula->work >= self->attempts.due) {
      const family *all =
          attempt_diagram(&self->attempts, self->scratch, self->view, formula->work);
      if (all) {
        relaxation_keep_to(self->relaxation, self->scratch, all);
        self->improvements = NULL;
      }
      pool_clear(self->scratch);
    }
    sat_allow(formula, self->improvements
                           ? self->attempts.due - MIN(self->attempts.due, formula->work)
                           : UNLIMITED);
    verdict found = sat_solve(formula, assumptions, count, -1);
    if (found == VERDICT_YES ? relaxation_confirm(self->relaxation, false)
                             : found == VERDICT_NO || job_expired())
      return found;
  }
}

/* One target is required. The solver tries new variables first, and false, so each of the others is
   given one that leans it towards holding too. */
verdict inquiry_seek(inquiry *self, const literal *targets, size_t count, bool greedy) {
  sat *formula = self->relaxation->formula;
  literal_vector clause = {0};
  literal first = sat_variable(formula);
  PUSH(self->scratch, clause, -first);
  for (size_t i = 0; i < count; i++) {
    PUSH(self->scratch, clause, targets[i]);
    if (greedy) {
      literal waived = sat_variable(formula);
      CLAUSE(formula, waived, targets[i]);
    }
  }
  sat_clause(formula, clause.at, clause.size);
  literal last = formula->variables;
  verdict found = propose(self, &first, 1);
  for (literal used = first; used <= last; used++)
    CLAUSE(formula, used == first ? -used : used);
  pool_clear(self->scratch);
  return found == VERDICT_YES ? examine_candidate(self) : found;
}
