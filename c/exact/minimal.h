/* Subset-minimality. Revision is not monotonic, so dropping one gene at a time establishes it only
   if each of the genes can do nothing but remove violations. */
#ifndef LAMARCK_EXACT_MINIMAL_H
#define LAMARCK_EXACT_MINIMAL_H

#include "eval/supports.h"

/* Replaces a revision from which no single gene can be dropped by a subset that is a revision and
   has no proper subset that is one. Only an overdue job stops it, and is left with a revision of
   the first kind. */
void make_minimal(const view *view, const support_source *supports, pool *owner, limb *revision);

#endif
