/* Clauses that every minimal revision satisfies: a change that has improved one revision must break
   a constraint wherever else it could be made. */
#ifndef LAMARCK_EXACT_IMPROVEMENTS_H
#define LAMARCK_EXACT_IMPROVEMENTS_H

#include "exact/relaxation.h"

typedef struct improvements improvements;

/* The relaxation is of a flat view. */
improvements *improvements_create(pool *owner, relaxation *relaxation);

/* Both fit, and the second is no dearer and has no other members. Returns whether it is better, by
   having fewer or by costing less. The first is then excluded. */
bool forbid_improvement(improvements *self, const limb *before, const limb *after);

/* The second is a cheapest subset of the first, with any witness. In each independent part in which
   it has fewer members, those of the first are excluded whatever the witness. A change speaks of
   the witness in every case, so the solver could evade its clause in exponentially many ways. */
void forbid_members(improvements *self, const limb *before, const limb *cheapest);

#endif
