/* From the user's costs, which are real, to the program's, which are whole. */
#ifndef LAMARCK_GROUND_COSTS_H
#define LAMARCK_GROUND_COSTS_H

#include "ground/store.h"

/* Fills the costs and the tolerances of a program whose atoms have the entries `entry_of`. Returns
   their scale: the least power of ten that makes them all whole, as far as there is room. */
int64_t scale_costs(pool *owner, const store *found, const uint32_t *entry_of, program *ground);

#endif
