#include "proof/enumerate.h"

#include "logic/redundancy.h"
#include "proof/minimal.h"

enumeration *enumeration_create(pool *owner, const view *part, const support_source *supports,
                                bool cheapest_only) {
  enumeration *all = NEW(owner, enumeration, 1);
  all->relaxed = relaxation_create(owner, part, supports);
  all->proof = prover_create(owner, all->relaxed, NULL);
  all->cheapest_only = cheapest_only;
  all->limit = INT64_MAX;
  for (size_t i = 0; i < part->genes.size; i++)
    all->free_genes |= gene_cost(part, part->genes.at[i]) == 0;
  return all;
}

answer enumeration_next(enumeration *all, pool *scratch, limb *revision) {
  relaxation *relaxed = all->relaxed;
  answer found = prover_cheapest(all->proof, all->limit);
  if (found != ANSWER_YES)
    return found;
  bits_copy(revision, relaxed->candidate, relaxed->part->limbs);
  if (all->free_genes) {
    drop_redundant_genes(relaxed->unit, pool_child(scratch), revision);
    make_minimal(relaxed->part, relaxed->supports, scratch, revision);
  }
  if (all->cheapest_only)
    all->limit = prover_lower_bound(all->proof) + 1;
  relaxation_exclude(relaxed, revision);
  return found;
}
