/* All subset-minimal revisions, cheapest first. */
#ifndef LAMARCK_ENUMERATE_H
#define LAMARCK_ENUMERATE_H

#include "proof/prover.h"

typedef struct {
  relaxation *relaxed;
  prover *proof;
  bool cheapest_only;
  bool free_genes; /* some cost nothing, so that a cheapest revision need not be minimal */
  int64_t limit;
} enumeration;

enumeration *enumeration_create(pool *owner, const view *part, const support_source *supports,
                                bool cheapest_only);

/* ANSWER_UNKNOWN means that the time limit struck. */
answer enumeration_next(enumeration *all, pool *scratch, limb *revision);

#endif
