/* A family of revisions as clauses, so that the solver can ask what holds on some path. */
#ifndef LAMARCK_EXACT_FAMILY_CLAUSES_H
#define LAMARCK_EXACT_FAMILY_CLAUSES_H

#include "exact/family.h"
#include "exact/relaxation.h"

/* Leaves the relaxation only those models whose members are a path of the family. */
void relaxation_keep_to(relaxation *relaxation, pool *scratch, const family *all);

#endif
