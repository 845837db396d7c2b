/* Subset-minimality. Revision is not monotonic, so dropping one gene at a time does not establish
 * it. */
#ifndef LAMARCK_MINIMAL_H
#define LAMARCK_MINIMAL_H

#include "logic/supports.h"

/* Replaces a revision by a subset that is a revision and has no proper subset that is one. The time
   limit does not apply. */
void make_minimal(const view *part, const support_source *supports, pool *owner, limb *revision);

#endif
