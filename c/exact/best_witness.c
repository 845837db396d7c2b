#include "exact/best_witness.h"

#include "eval/settle.h"
#include "exact/prover.h"

/* A view in which nothing is left to choose but the witness. */
static const view *view_of_members(pool *owner, const compiled_program *compiled,
                                   const case_list *cases, const limb *members) {
  scope known = {.case_count = cases->count, .assumed = members};
  const view *whole = view_create(owner, compiled, cases, known);
  return view_with_tapes(owner, view_restrict(owner, whole, NEW(owner, limb, whole->member_limbs)));
}

/* With the members given, the cases have nothing to do with each other. */
static void solve_case(pool *scratch, const view *all, uint32_t which, uint64_t work,
                       limb *chromosome) {
  case_list one = {1, all->all_cases->first + which, all->all_cases->observables};
  const view *view = view_of_members(scratch, all->compiled, &one, all->known.assumed);
  relaxation *relaxation = relaxation_create(scratch, view, NULL);
  relaxation->formula->timed = false;
  relaxation_add_case(relaxation, 0);
  sat_allow(relaxation->formula, work);
  if (prover_cheapest(prover_create(scratch, relaxation, NULL), INT64_MAX) != VERDICT_YES)
    return;
  for (uint32_t i = 0; i < view->unobservables; i++) {
    uint32_t bit = witness_bit(&all->layout, view->free.at[i], which);
    if (bits_get(chromosome, bit) != view_witness(view, relaxation->candidate, view->free.at[i], 0))
      bits_flip(chromosome, bit);
  }
}

limb *best_witness(pool *owner, const compiled_program *compiled, const case_list *cases,
                   const limb *members, uint64_t work) {
  limb *chromosome = NEW(owner, limb, bits_limbs(witness_layout_of(compiled, cases->count).bits));
  bits_copy(chromosome, members, bits_limbs(compiled->source->gene_count));
  if (!compiled->free_count)
    return chromosome;
  pool *scratch = pool_child(owner), *solving = pool_child(scratch);
  const view *all = view_of_members(scratch, compiled, cases, members);
  evaluator *evaluator = evaluator_create(scratch, all);
  for (uint32_t block = 0; all->unobservables && block < all->blocks; block++)
    for (uint64_t failing =
             settle_block(evaluator, chromosome, block, view_lanes(all, block), NULL);
         failing; failing &= failing - 1) {
      solve_case(solving, all, 64 * block + (uint32_t)__builtin_ctzll(failing),
                 work == UNLIMITED ? work : work / cases->count, chromosome);
      pool_clear(solving);
    }
  settle(evaluator, chromosome);
  pool_clear(scratch);
  return chromosome;
}
