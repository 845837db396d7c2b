#include "proof/minimal.h"

#include "logic/exhaust.h"
#include "logic/monotony.h"
#include "logic/redundancy.h"
#include "proof/relaxation.h"

static bool has_harmful_gene(const view *part, pool *scratch, const limb *revision) {
  limb *harmful = harmful_genes(scratch, part->compiled->source);
  mpn_and_n(harmful, harmful, revision, (mp_size_t)part->limbs);
  return !mpn_zero_p(harmful, (mp_size_t)part->limbs);
}

static void shrink_by_solver(const view *part, const support_source *supports, pool *scratch,
                             limb *revision) {
  relaxation *relaxed = relaxation_create(scratch, part, supports);
  relaxed->formula->timed = false;
  pool *dropping = pool_child(scratch);
  for (;;) {
    relaxation_exclude(relaxed, revision);
    if (relaxation_solve(relaxed) != ANSWER_YES)
      return;
    drop_redundant_genes(relaxed->unit, dropping, relaxed->candidate);
    EACH_BIT (gene, revision, part->limbs)
      if (!bits_get(relaxed->candidate, gene))
        CLAUSE(relaxed->formula, -relaxation_gene(relaxed, gene));
    bits_copy(revision, relaxed->candidate, part->limbs);
  }
}

void make_minimal(const view *part, const support_source *supports, pool *owner, limb *revision) {
  pool *scratch = pool_child(owner);
  if (has_harmful_gene(part, scratch, revision)) {
    const view *subsets = view_restrict(scratch, part, revision);
    uint64_t tried = 0;
    if (exhaust_is_quick(subsets))
      exhaust(subsets, scratch, revision, &tried);
    else
      shrink_by_solver(subsets, supports, scratch, revision);
  }
  pool_clear(scratch);
}
