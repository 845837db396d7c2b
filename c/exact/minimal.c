#include "exact/minimal.h"

#include "eval/exhaust.h"
#include "eval/redundancy.h"
#include "exact/prover.h"
#include "network/polarity.h"

static bool has_harmful_gene(const view *view, pool *scratch, const limb *revision) {
  limb *harmful = harmful_genes(scratch, view->compiled->source);
  mpn_and_n(harmful, harmful, revision, (mp_size_t)view->member_limbs);
  return !mpn_zero_p(harmful, (mp_size_t)view->member_limbs);
}

static void shrink_by_solver(const view *view, const support_source *supports, pool *scratch,
                             limb *revision) {
  relaxation *relaxation = relaxation_create(scratch, view, supports);
  relaxation->formula->timed = false;
  pool *dropping = pool_child(scratch);
  for (;;) {
    relaxation_exclude(relaxation, revision);
    if (relaxation_solve(relaxation) != VERDICT_YES)
      return;
    drop_redundant_genes(relaxation->evaluator, dropping, relaxation->candidate);
    EACH_BIT (gene, revision, view->member_limbs)
      if (!bits_get(relaxation->candidate, gene))
        CLAUSE(relaxation->formula, -relaxation_gene(relaxation, gene));
    bits_copy(revision, relaxation->candidate, view->limbs);
  }
}

/* A subset may save more than its further violations cost, so the cheapest is sought. */
static void shrink_by_prover(const view *view, const support_source *supports, pool *scratch,
                             limb *revision) {
  relaxation *relaxation = relaxation_create(scratch, view, supports);
  relaxation->formula->timed = false;
  bits_copy(relaxation->candidate, revision, view->limbs);
  prover *prover = prover_create(scratch, relaxation, NULL);
  if (prover_cheapest(prover, INT64_MAX) == VERDICT_YES)
    prover_shrink(prover, scratch, revision);
}

bool subset_may_tie(const view *view, const limb *members) {
  EACH_BIT (gene, members, view->member_limbs)
    if (gene_cost(view, gene) == 0)
      return true;
  return view_tolerates(view);
}

void make_minimal(const view *view, const support_source *supports, pool *owner, limb *revision) {
  pool *scratch = pool_child(owner);
  bool witnessed = view->compiled->free_count;
  if (witnessed || has_harmful_gene(view, scratch, revision)) {
    const struct view *subsets = view_with_tapes(scratch, view_restrict(scratch, view, revision));
    if (view_tolerates(view))
      shrink_by_prover(subsets, supports, scratch, revision);
    else if (!witnessed && exhaust_is_quick(subsets))
      exhaust(subsets, scratch, revision);
    else
      shrink_by_solver(subsets, supports, scratch, revision);
  }
  pool_clear(scratch);
}
