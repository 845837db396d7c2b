/* Support sets of violations, of which every revision hits each, with a multiplier for each set.

   A gene's reduced cost is its cost less the multipliers of its sets. All multipliers and all
   negative reduced costs add up to a lower bound, and the genes of low reduced cost are the likely
   members of a cheapest revision. */
#ifndef LAMARCK_EXACT_SUPPORT_POOL_H
#define LAMARCK_EXACT_SUPPORT_POOL_H

#include "network/monotone.h"

typedef struct {
  const monotone_program *program;
  lists sets;
  VECTOR(double) multipliers;
  double *reduced; /* for each gene */
  int64_t lower_bound;
  bool complete; /* what hits all the sets derives all the goals */
  limb *cover;   /* if so, genes that do, and that cost the bound if the sets form a forest */
  uint64_t work;
} support_pool;

/* Fills a pool by dual ascent. The goals must be derivable from all the genes together. */
support_pool *support_pool_create(pool *owner, const monotone_program *program);

/* Raises the bound by subgradient steps. `target` is about the cost of a revision. */
void support_pool_optimise(support_pool *supports, pool *scratch, int64_t target);

#endif
