/* Trying every chromosome. */
#ifndef LAMARCK_EVAL_EXHAUST_H
#define LAMARCK_EVAL_EXHAUST_H

#include "eval/evaluator.h"

typedef struct {
  bool found;           /* false if there is no revision */
  uint64_t tried, work; /* the chromosomes evaluated, and what that took */
} exhaustion;

/* Whether that is quicker than starting a search or a solver. */
bool exhaust_is_quick(const view *view);

/* Finds the cheapest revision and, of those, one with the fewest genes, which is therefore
   subset-minimal. */
exhaustion exhaust(const view *view, pool *scratch, limb *best);

#endif
