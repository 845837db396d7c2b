/* Many moves in one step, so that a revision of n genes does not take n neighbourhoods. */
#ifndef LAMARCK_SEARCH_NEIGHBOURHOOD_BATCH_H
#define LAMARCK_SEARCH_NEIGHBOURHOOD_BATCH_H

#include "base/ranked.h"
#include "search/neighbourhood/neighbourhood.h"

/* The moves are ranked best first. Returns how many of them, from the first, gain together nearly
   what they gain one by one. */
uint32_t batch_length(const neighbourhood *neighbourhood, const limb *chromosome,
                      const ranked *moves, uint32_t count);

#endif
