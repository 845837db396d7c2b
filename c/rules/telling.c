#include "rules/telling.h"

#include <math.h>

#include "base/tuning.h"

/* Pearson's test of the words against the positives and negatives, in standard errors. */
static double association(const scheme *terms, const feature *by, const tally *histogram) {
  const tally *bins = histogram + by->first_slot;
  tally present = histogram[terms->slots] - bins[by->bins];
  if (!positive(present) || !negative(present))
    return 0;
  double share = (double)positive(present) / (double)(positive(present) + negative(present));
  double squares = 0, words = 0;
  for (uint32_t bin = 0; bin < by->bins; bin++)
    if (bins[bin]) {
      double size = (double)(positive(bins[bin]) + negative(bins[bin]));
      double excess = (double)positive(bins[bin]) - share * size;
      squares += excess * excess / (size * share * (1 - share) * terms->unit);
      words++;
    }
  return (squares - words) / sqrt(2 * words);
}

uint32_t telling_words(coverage *coverage) {
  const scheme *terms = coverage->data->terms;
  uint32_t most = 0;
  bool counted = false;
  for (const feature *by = terms->features; by < terms->features + terms->feature_count; by++) {
    if (!by->nominal || by->bins < MAX(most, tuning.many_words))
      continue;
    if (!counted) {
      coverage_contrast(coverage, 0, coverage->data->all);
      coverage_count(coverage, coverage->data->all, NULL, 0, coverage->histogram);
      counted = true;
    }
    if (association(terms, by, coverage->histogram) > tuning.telling)
      most = by->bins;
  }
  return most;
}
