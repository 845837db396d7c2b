/* Support sets of violations, of which every revision hits each, with a multiplier for each set.

   A gene's reduced cost is its cost less the multipliers of its sets. All multipliers and all
   negative reduced costs add up to a lower bound, and the genes of low reduced cost are the likely
   members of a cheapest revision. */
#ifndef LAMARCK_EXACT_SUPPORT_POOL_H
#define LAMARCK_EXACT_SUPPORT_POOL_H

#include "network/monotone.h"

typedef struct {
  pool *owner;
  const monotone_program *program;
  lists sets;
  VECTOR(double) multipliers;
  double *reduced; /* for each gene */
  double *usage; /* for each gene, how often it was negative of late: its value in the relaxation */
  int64_t lower_bound;
  double gap; /* the share of the target by which that falls short of it */
  /* A plain program's sets are its goals. These genes hit them all, with none to spare, and cost
     the bound if the sets form a forest. NULL for other programs. */
  limb *cover;
  bool resumed; /* from a pool that was kept, so that its multipliers are nearly right */
  uint32_t minimal_already; /* the last sets in a row that could not be made smaller */
  uint64_t work;
} support_pool;

/* Fills a pool by dual ascent. The goals must be derivable from all the genes together.

   `kept`, unless it is NULL, is the pool of a program with fewer goals. Its sets and multipliers
   still hold, and the ascent starts from them. A plain program has them among its own goals. */
support_pool *support_pool_create(pool *owner, const monotone_program *program,
                                  const support_pool *kept);

/* Adds the sets that the genes of no reduced cost fail to hit, by another ascent. */
void support_pool_extend(support_pool *supports, pool *scratch, const double *reduced);

/* Adds sets that the chromosome does not hit, and that share no gene, if it leaves a goal
 * underived. */
void support_pool_refute(support_pool *supports, pool *scratch, const limb *chromosome);

/* Raises the bound by subgradient steps. `target` is about the cost of a revision. */
void support_pool_optimise(support_pool *supports, pool *scratch, int64_t target);

#endif
