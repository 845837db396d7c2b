/* The minimal revisions, cheapest first and each once.

   The prover finds them one at a time. Between its turns, ever larger attempts are made at a
   decision diagram of them all, and once one succeeds, the rest are read off that. */
#ifndef LAMARCK_EXACT_ENUMERATOR_H
#define LAMARCK_EXACT_ENUMERATOR_H

#include "exact/cheapest_paths.h"
#include "exact/prover.h"
#include "exact/revision_list.h"

#define ANY_SLACK (INT64_MAX / 2)

/* Only enumerator.c writes this. */
typedef struct {
  pool *owner, *solving;
  const view *view;
  const support_source *supports;
  int64_t slack, limit; /* no revision costs as much as the limit */
  relaxation *relaxation;
  prover *prover;        /* NULL before its first turn, and after its last */
  uint64_t work;         /* of the prover so far */
  uint64_t next_attempt; /* its work at which a diagram is tried */
  uint64_t steps;        /* that that may take */
  const family *family;  /* NULL until one has succeeded */
  cheapest_paths *paths;
  revision_list given; /* by the prover */
} enumerator;

/* It gives those that cost at most `slack` more than the cheapest. */
enumerator *enumerator_create(pool *owner, const view *view, const support_source *supports,
                              int64_t slack);

/* VERDICT_NO after the last revision, and VERDICT_UNKNOWN at the time limit. */
verdict enumerator_next(enumerator *self, pool *scratch, limb *revision);

#endif
