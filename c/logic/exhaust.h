/* Trying every chromosome. */
#ifndef LAMARCK_EXHAUST_H
#define LAMARCK_EXHAUST_H

#include "logic/machine.h"

/* Whether that is quicker than starting a search or a solver. */
bool exhaust_is_quick(const view *part);

/* Finds the cheapest revision and, of those, one with the fewest genes, which is therefore
   subset-minimal. Returns false if there is no revision. */
bool exhaust(const view *part, pool *scratch, limb *best, uint64_t *tried);

#endif
