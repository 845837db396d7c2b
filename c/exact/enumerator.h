/* All minimal revisions, cheapest first and each once.

   An enumerator is a struct that begins with this one. enumerator_create() chooses the method, so
   that another needs a file of its own and a line there. */
#ifndef LAMARCK_EXACT_ENUMERATOR_H
#define LAMARCK_EXACT_ENUMERATOR_H

#include "eval/supports.h"
#include "exact/sat.h"

typedef struct enumerator {
  const view *view;
  /* VERDICT_NO after the last revision, and VERDICT_UNKNOWN at the time limit. */
  verdict (*next)(struct enumerator *self, pool *scratch, limb *revision);
} enumerator;

enumerator *enumerator_create(pool *owner, const view *view, const support_source *supports,
                              bool cheapest_only);

#endif
