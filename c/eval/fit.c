#include "eval/fit.h"

#include <assert.h>

uint64_t fit_failing_cases(evaluator *evaluator, const limb *chromosome, uint32_t block) {
  const view *view = evaluator->view;
  evaluator_run_block(evaluator, chromosome, block);
  uint64_t failing = 0;
  for (uint32_t i = 0; i < view->violations; i++)
    failing |= evaluator_value(evaluator, view->penalties.at[i].signal);
  return failing & view_lanes(view, block);
}

uint32_t fit_first_failing_case(evaluator *evaluator, const limb *chromosome, uint32_t from) {
  uint32_t blocks = evaluator->view->blocks;
  for (uint32_t i = 0; i < blocks; i++) {
    uint32_t block = (from / 64 + i) % blocks;
    uint64_t failing = fit_failing_cases(evaluator, chromosome, block),
             later = failing >> from % 64;
    if (failing)
      return 64 * block + (later ? from % 64 : 0) +
             (uint32_t)__builtin_ctzll(later ? later : failing);
  }
  return NO_CASE;
}

void fit_count_violations(evaluator *evaluator, const limb *base, variants list, double *counts) {
  evaluator_score_variants(evaluator, base, list, evaluator->violation_weights, counts);
}

bool fit_lanes(evaluator *evaluator, uint32_t *index, limb *fitting) {
  const view *view = evaluator->view;
  assert(!view->known.case_count || *index < view->known.case_count);
  for (uint32_t word = 0; word < WIDE_WORDS; word++)
    fitting[word] = ~(limb)0;
  for (uint32_t left = view->known.case_count; left > 0; left--) {
    evaluator_load_case(evaluator, *index);
    evaluator_pass(evaluator);
    for (uint32_t i = 0; i < view->violations; i++) {
      wire signal = view->penalties.at[i].signal;
      for (uint32_t word = 0; word < WIDE_WORDS; word++)
        fitting[word] &= evaluator_slot(evaluator, node_of(signal))[word] ^ ~inversion(signal);
    }
    if (mpn_zero_p(fitting, WIDE_WORDS))
      return false;
    *index = (*index + 1) % view->known.case_count;
  }
  return true;
}
