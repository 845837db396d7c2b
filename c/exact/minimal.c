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

static bool shrink_by_solver(relaxation *relaxation, pool *scratch, limb *revision) {
  const view *view = relaxation->view;
  pool *dropping = pool_child(scratch);
  for (;;) {
    relaxation_exclude(relaxation, revision);
    verdict found = relaxation_solve(relaxation);
    if (found != VERDICT_YES)
      return found == VERDICT_NO;
    drop_redundant_genes(relaxation->evaluator, dropping, relaxation->candidate);
    EACH_BIT (gene, revision, view->member_limbs)
      if (!bits_get(relaxation->candidate, gene))
        CLAUSE(relaxation->formula, -relaxation_gene(relaxation, gene));
    bits_copy(revision, relaxation->candidate, view->limbs);
  }
}

/* A subset may save more than its further violations cost, so the cheapest is sought. */
static bool shrink_by_prover(relaxation *relaxation, pool *scratch, limb *revision) {
  prover *prover = prover_create(scratch, relaxation, NULL);
  return prover_next_minimal(prover, INT64_MAX, scratch, revision) == VERDICT_YES;
}

static bool shrink(const view *subsets, const support_source *supports, pool *scratch,
                   limb *revision, uint64_t work) {
  if (!subsets->compiled->free_count && exhaust_is_quick(subsets))
    return exhaust(subsets, scratch, revision).found;
  relaxation *relaxation = relaxation_create(scratch, subsets, supports);
  relaxation->formula->timed = false;
  sat_allow(relaxation->formula, work);
  bits_copy(relaxation->candidate, revision, subsets->limbs);
  return (view_tolerates(subsets) ? shrink_by_prover : shrink_by_solver)(relaxation, scratch,
                                                                         revision);
}

bool make_minimal(const view *view, const support_source *supports, pool *owner, limb *revision,
                  uint64_t work) {
  pool *scratch = pool_child(owner);
  bool proved = (!view->compiled->free_count && !has_harmful_gene(view, scratch, revision)) ||
                shrink(view_with_tapes(scratch, view_restrict(scratch, view, revision)), supports,
                       scratch, revision, work);
  pool_clear(scratch);
  return proved;
}
