/* Constraints and cases that stay violated get heavier, until a move that mends them wins: the
   breakout method (Morris, "The breakout method for escaping from local minima", 1993). */
#ifndef LAMARCK_SEARCH_NEIGHBOURHOOD_CONSTRAINT_WEIGHTS_H
#define LAMARCK_SEARCH_NEIGHBOURHOOD_CONSTRAINT_WEIGHTS_H

#include "search/neighbourhood/working_set.h"

/* Each is at least 1. Only constraint_weights.c writes them. */
typedef struct {
  float *of_constraint;
  float *of_penalty; /* which never changes, and may be any that is not negative */
  float *of_case;    /* by its place in the working set */
} constraint_weights;

constraint_weights *constraint_weights_create(pool *owner, const view *view);

static inline float penalty_weight(const constraint_weights *weights, const view *view,
                                   size_t index) {
  return weights->of_penalty[index] * weights->of_constraint[view->penalties.at[index].constraint];
}

/* Raises those that the chromosome last read violates. */
void constraint_weights_raise(constraint_weights *weights, const working_set *cases);

/* Moves all part of the way back to 1, so that old traps are forgotten. */
void constraint_weights_ease(constraint_weights *weights, const working_set *cases);

#endif
