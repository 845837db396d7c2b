/* Whether chromosomes fit cases: the one question that the search, the incumbent and the prover ask
   of the evaluator.

   A chromosome fits a case if no constraint is violated there, given its witness. settle.h
   seeks a witness, and exact/best_witness.h proves that there is none. Each function answers for
   many cases or many chromosomes at once, since the evaluator has lanes to fill. */
#ifndef LAMARCK_EVAL_FIT_H
#define LAMARCK_EVAL_FIT_H

#include "eval/evaluator.h"

#define NO_CASE UINT32_MAX

/* The cases of a block that a chromosome does not fit. evaluator_value() then reads that block. */
uint64_t fit_failing_cases(evaluator *evaluator, const limb *chromosome, uint32_t block);

/* The first case from `from` on, cyclically by blocks, that it does not fit, or NO_CASE.
   evaluator_value() then reads that case's block. */
uint32_t fit_first_failing_case(evaluator *evaluator, const limb *chromosome, uint32_t from);

static inline bool fit_all_cases(evaluator *evaluator, const limb *chromosome) {
  return fit_first_failing_case(evaluator, chromosome, 0) == NO_CASE;
}

/* For each variant of `base`, the number of constraints that it violates, summed over the cases. */
void fit_count_violations(evaluator *evaluator, const limb *base, variants list, double *counts);

/* The caller has put a chromosome in each lane of the wide memory. Leaves in `fitting`, of
   WIDE_WORDS words, those that fit every case, and returns whether there are any. It starts at the
   case `*index` and leaves there the one that ended it, which is likely to end the next call too.
 */
bool fit_lanes(evaluator *evaluator, uint32_t *index, limb *fitting);

#endif
