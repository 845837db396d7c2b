/* Keeping a chromosome to one gene of each exclusive group. Constraints say the same, but a search
   that knows the groups can change a mode in one move. */
#ifndef LAMARCK_NETWORK_EXCLUSIVE_H
#define LAMARCK_NETWORK_EXCLUSIVE_H

#include "base/rng.h"
#include "network/view.h"

static inline bool is_exclusion(const program *source, uint32_t constraint) {
  return constraint + lists_count(&source->exclusive) >= source->constraint_count;
}

/* A bit that is set in the chromosome and shares a group with this one, or NO_ATOM. A bit of the
   witness has its rivals in its own case. */
uint32_t exclusive_rival(const view *view, const limb *chromosome, uint32_t bit);

/* Of the members that are set in one group, keeps one at random, or none beside a known one. */
void exclusive_thin(const view *view, limb *chromosome, rng *random);

#endif
