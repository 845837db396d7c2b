#include "search/record.h"

#include "logic/redundancy.h"

record *record_create(pool *owner, const view *joint, int64_t lower_bound, bool any) {
  record *best = NEW(owner, record, 1);
  *best = (record){.cost = INT64_MAX, .lower_bound = lower_bound};
  best->revision = NEW(owner, limb, joint->limbs);
  best->offer = NEW(owner, limb, joint->limbs);
  best->scratch = any ? NULL : pool_child(owner);
  best->checker = machine_create(owner, joint);
  if (!record_offer(best, best->revision)) {
    int64_t cheapest = INT64_MAX;
    for (size_t i = 0; i < joint->genes.size; i++)
      cheapest = MIN(cheapest, gene_cost(joint, joint->genes.at[i]));
    record_raise_bound(best, cheapest);
  }
  return best;
}

bool record_offer(record *best, const limb *chromosome) {
  const view *joint = best->checker->part;
  mpn_and_n(best->offer, chromosome, joint->relevant, (mp_size_t)joint->limbs);
  int64_t cost = view_cost(joint, best->offer);
  if (cost >= best->cost)
    return false;
  best->evaluations++;
  if (machine_failing_case(best->checker, best->offer, 0) != NO_CASE)
    return false;
  if (best->scratch)
    drop_redundant_genes(best->checker, best->scratch, best->offer);
  bits_copy(best->revision, best->offer, joint->limbs);
  best->cost = view_cost(joint, best->offer);
  best->found = ANSWER_YES;
  return true;
}
