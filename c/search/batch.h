/* Many moves in one step, so that a revision of n genes does not take n surveys. */
#ifndef LAMARCK_BATCH_H
#define LAMARCK_BATCH_H

#include "search/survey.h"

/* The moves are ranked best first. Returns how many of them, from the first, gain together nearly
   what they gain one by one. */
uint32_t batch_length(survey *scan, const limb *chromosome, const ranked *moves, uint32_t count);

#endif
