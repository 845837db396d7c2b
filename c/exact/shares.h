/* Finding the shares of suspicion.h: from a diagram if one can be made, else from a list of the
   revisions if they are few, and else from a sample. */
#ifndef LAMARCK_EXACT_SHARES_H
#define LAMARCK_EXACT_SHARES_H

#include "exact/suspicion.h"

suspicion weigh_revisions(pool *owner, weighing *question);

#endif
