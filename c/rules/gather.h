/* Sharing arrays whose length differs from rank to rank. */
#ifndef LAMARCK_RULES_GATHER_H
#define LAMARCK_RULES_GATHER_H

#include "base/pool.h"
#include "base/transport.h"

/* The items of all ranks, in the order of the ranks. `count` comes in as this rank's, and goes out
   as the total. The result is `items` itself when there is one rank. */
void *gather(pool *owner, const transport *link, void *items, size_t *count, size_t size);

/* Replaces each value by its sum over the ranks, which is rounded alike on all. */
void gather_sums(pool *scratch, const transport *link, double *values, size_t count);

#endif
