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

#endif
