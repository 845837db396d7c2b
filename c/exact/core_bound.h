/* A lower bound on the cost of hitting some cores, by a few subgradient steps as in subgradient.c.
   It is made for the nodes of a search, which have few cores and start from their parent's
   multipliers. */
#ifndef LAMARCK_EXACT_CORE_BOUND_H
#define LAMARCK_EXACT_CORE_BOUND_H

#include "base/lists.h"

/* The caller gives the first five, with a multiplier for each core. */
typedef struct {
  pool *owner;
  const int64_t *costs;
  double *reduced; /* for each gene; it is set for those of the cores */
  lists cores;
  VECTOR(double) multipliers, slopes;
  u32_vector genes; /* of the cores, each once */
} core_bound;

/* Stops as soon as the bound passes `room`. */
double core_bound_find(core_bound *self, int64_t room, uint32_t steps, uint64_t *work);

#endif
