/* The paths of a family in order of cost, each for the work of walking it. */
#ifndef LAMARCK_EXACT_CHEAPEST_PATHS_H
#define LAMARCK_EXACT_CHEAPEST_PATHS_H

#include "exact/family.h"

typedef struct cheapest_paths cheapest_paths;

cheapest_paths *cheapest_paths_create(pool *owner, const family *all);

/* Sets the genes of the next in a chromosome that has none. Returns false after the last. */
bool cheapest_paths_next(cheapest_paths *self, limb *chromosome);

#endif
