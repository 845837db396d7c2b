/* The values that a given revision leaves to the unobservables. */
#ifndef LAMARCK_EXACT_BEST_WITNESS_H
#define LAMARCK_EXACT_BEST_WITNESS_H

#include "exact/sat.h"
#include "network/view.h"

/* A chromosome with these members. In each case that they can fit, its witness fits at the least
   cost; in any other, and where the solver needs more than `work`, it violates few
   constraints. */
limb *best_witness(pool *owner, const compiled_program *compiled, const case_list *cases,
                   const limb *members, uint64_t work);

#endif
