/* Ever larger attempts at a diagram of all the minimal revisions, between the turns of whatever
   else seeks them. Zeroed, the first is due. */
#ifndef LAMARCK_EXACT_DIAGRAM_ATTEMPTS_H
#define LAMARCK_EXACT_DIAGRAM_ATTEMPTS_H

#include "exact/family.h"

typedef struct {
  uint64_t due;   /* the work of the others at which the next is made; UINT64_MAX after the last */
  uint64_t steps; /* that the last could take */
} diagram_attempts;

/* Makes the attempt that is due, now that the others have done so much work. NULL if it fails. */
const family *attempt_diagram(diagram_attempts *self, pool *owner, const view *view, uint64_t work);

#endif
