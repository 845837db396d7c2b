/* What holds under some minimal revision, without listing them.

   The solver proposes a revision under which a wanted signal holds. If that is not minimal, the
   change that improves it is forbidden wherever else it would work, as in Janota and Marques-Silva,
   "On deciding MUS membership with QBF" (2011). Between proposals, attempts are made at the diagram
   that revision/2 reads. If one succeeds it becomes clauses, and every proposal is minimal. */
#ifndef LAMARCK_EXACT_CONSEQUENCES_H
#define LAMARCK_EXACT_CONSEQUENCES_H

#include "exact/sat.h"
#include "network/view.h"

/* Sets the bit of each watched conjunction that has the `wanted` value in some case, under some
   minimal revision and some witness that fits it at the least cost. Returns VERDICT_NO if there is
   no revision, and VERDICT_UNKNOWN at the time limit. */
verdict find_possible(pool *owner, const view *lanes, bool cheapest_only, bool wanted, limb *found);

#endif
