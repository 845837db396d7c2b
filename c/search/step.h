/* One step of a walk.

   It drops a gene that does no good or, failing that, adds the gene that mends most for its cost.
   If that would cost too much, it drops the gene that is missed least. Where no move mends
   anything, it digs: it flips hitting sets of the violations' support sets, as the paper's Learn
   does, until the penalty falls. */
#ifndef LAMARCK_STEP_H
#define LAMARCK_STEP_H

#include "search/walk.h"

/* Changes the walker's current chromosome, which its survey has just read. `room` is the cost that
   must not be added. Returns false if there is nothing to flip. */
bool take_step(walker *agent, int64_t room, limb *touched, rng *random);

#endif
