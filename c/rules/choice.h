/* The conditions that are no split: sets of words, and missing values.

   The best set needs no search. Whether a word belongs in it depends on that word's tally alone. */
#ifndef LAMARCK_RULES_CHOICE_H
#define LAMARCK_RULES_CHOICE_H

#include "rules/coverage.h"

enum { FEWEST_WORDS_FOR_SETS = 4 }; /* two of three are said by leaving out the third */

/* A word belongs in a set if its positives exceed this share of its examples by more than the
   margin. */
typedef struct {
  double share, margin;
} word_test;

static inline bool word_passes(word_test test, tally word) {
  double good = (double)positive(word);
  return good - test.share * (good + (double)negative(word)) > test.margin;
}

/* Calls visit(context, condition, meeting) for each feature's missing values and, unless the test
   is NULL, for its best set. That condition does not list its words yet. */
__attribute__((always_inline)) static inline void
each_group(const scheme *terms, const tally *histogram, const word_test *test,
           void (*visit)(void *, condition, tally), void *context) {
  for (uint32_t index = 0; index < terms->feature_count; index++) {
    const feature *by = &terms->features[index];
    const tally *bins = histogram + by->first_slot;
    if (by->may_be_missing)
      visit(context, (condition){.feature = index, .form = FORM_MISSING}, bins[by->bins]);
    if (!test || !by->nominal || by->bins < FEWEST_WORDS_FOR_SETS)
      continue;
    tally meeting = 0;
    uint32_t words = 0;
    for (uint32_t bin = 0; bin < by->bins; bin++)
      if (word_passes(*test, bins[bin])) {
        meeting += bins[bin];
        words++;
      }
    if (words > 1)
      visit(context, (condition){index, .form = FORM_AMONG, .extra_words = words - 1}, meeting);
  }
}

/* Completes a condition that each_group() gave for this histogram and test. */
static inline condition with_words(coverage *coverage, condition chosen, const tally *histogram,
                                   word_test test) {
  if (chosen.form != FORM_AMONG)
    return chosen;
  const feature *by = &coverage->data->terms->features[chosen.feature];
  bits_clear(coverage->words, bits_limbs(by->bins));
  for (uint32_t bin = 0; bin < by->bins; bin++)
    if (word_passes(test, histogram[by->first_slot + bin]))
      bits_set(coverage->words, bin);
  chosen.set = coverage_keep_words(coverage, by);
  return chosen;
}

/* The set of the words that either of two conditions on one feature allows. */
static inline condition united(coverage *coverage, condition one, condition other) {
  const feature *by = &coverage->data->terms->features[one.feature];
  size_t limbs = bits_limbs(by->bins);
  bits_clear(coverage->words, limbs);
  for (int i = 0; i < 2; i++) {
    condition each = i ? other : one;
    if (each.set)
      mpn_ior_n(coverage->words, coverage->words, each.set, (mp_size_t)limbs);
    else
      bits_set(coverage->words, each.bin);
  }
  return (condition){one.feature, .form = FORM_AMONG,
                     .extra_words = (uint32_t)bits_count(coverage->words, limbs) - 1,
                     .set = coverage_keep_words(coverage, by)};
}

#endif
