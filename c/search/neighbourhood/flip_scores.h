/* What flipping each gene of some stems would mend and harm. Each stem is inverted in lanes of its
   own, and its genes share the outcome in the cases where they would invert it. */
#ifndef LAMARCK_SEARCH_NEIGHBOURHOOD_FLIP_SCORES_H
#define LAMARCK_SEARCH_NEIGHBOURHOOD_FLIP_SCORES_H

#include "search/neighbourhood/constraint_weights.h"

/* Only flip_scores.c writes this. */
typedef struct {
  const working_set *cases;
  const constraint_weights *weights;
  stem_evaluator *stem_evaluator;
  /* For each entry of the stems' genes: the weight of the penalties that its flip clears, and of
     those that it raises. */
  float *mend, *harm;
  tally_term *mending, *harming;
  float raised[64]; /* the weight of the penalties in each lane, if the view has unobservables */
  u32_vector promising;
} flip_scores;

flip_scores *flip_scores_create(const working_set *cases, const constraint_weights *weights);

/* The chromosome whose flips the calls below score. It is the one that the working set has read. */
void flip_scores_load(flip_scores *scores, const limb *chromosome);

/* Scores the genes of the stems, which ascend, on the first `count` cases of the sample. A stem is
   tried only on those that it may mend. */
void flip_scores_on_sample(flip_scores *scores, u32_vector stems, size_t count);

/* Scores them exactly on all the working set. */
void flip_scores_on_working_set(flip_scores *scores, u32_vector stems);

#endif
