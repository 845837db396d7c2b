/* Seeking a minimal revision under which something holds, without listing them.

   The solver proposes a revision under which it does. If that is not minimal, the change that
   improves it is forbidden wherever else it would work, as in Janota and Marques-Silva, "On
   deciding MUS membership with QBF" (2011). Between proposals, attempts are made at the diagram
   that revision/2 reads. If one succeeds it becomes clauses, and every proposal is minimal. */
#ifndef LAMARCK_EXACT_INQUIRY_H
#define LAMARCK_EXACT_INQUIRY_H

#include "exact/diagram_attempts.h"
#include "exact/improvements.h"

typedef struct {
  pool *owner, *scratch;
  const view *view; /* flat */
  relaxation *relaxation;
  improvements *improvements; /* NULL if every model of the formula is minimal */
  diagram_attempts attempts;
  bool cheapest_only;
  limb *proposed, *pruned, *minimal;
} inquiry;

inquiry *inquiry_create(pool *owner, const view *lanes, bool cheapest_only);

/* After VERDICT_YES from either of these, the relaxation's evaluator has the values under a minimal
   revision, with a witness that fits it at the least cost. VERDICT_UNKNOWN is the time limit. */

/* The first call: VERDICT_NO if there is no revision. */
verdict inquiry_begin(inquiry *self);

/* VERDICT_NO if no minimal revision makes one of the targets hold. The one that it finds otherwise
   need not, but calling again comes to an end. With `greedy`, as many hold as come easily. */
verdict inquiry_seek(inquiry *self, const literal *targets, size_t count, bool greedy);

#endif
