/* What holds under some minimal revision, without listing them. */
#ifndef LAMARCK_EXACT_CONSEQUENCES_H
#define LAMARCK_EXACT_CONSEQUENCES_H

#include "exact/sat.h"
#include "network/view.h"

/* Sets the bit of each watched conjunction that has the `wanted` value in some case, under some
   minimal revision and some witness that fits it at the least cost. Returns VERDICT_NO if there is
   no revision, and VERDICT_UNKNOWN at the time limit. */
verdict find_possible(pool *owner, const view *lanes, bool cheapest_only, bool wanted, limb *found);

#endif
