/* The minimal revisions, cheapest first and each once.

   The prover finds them one at a time. If the costs are many, it takes turns with a search over
   hitting sets. Between turns, ever larger attempts are made at a decision diagram of them all, and
   once one succeeds, the rest are read off that. */
#ifndef LAMARCK_EXACT_ENUMERATOR_H
#define LAMARCK_EXACT_ENUMERATOR_H

#include "exact/cheapest_paths.h"
#include "exact/hitting_search.h"
#include "exact/prover.h"

#define ANY_SLACK ((int64_t)1 << 62)

/* Only enumerator.c writes this. */
typedef struct {
  pool *owner, *solving;
  const view *view;
  const support_source *supports;
  int64_t slack, limit; /* no revision costs as much as the limit */
  relaxation *relaxation;
  prover *prover;              /* NULL before its first turn, and after its last */
  hitting_search *hitting;     /* NULL unless the costs are many */
  uint64_t work, hitting_work; /* of both so far, and of that alone */
  uint64_t next_attempt;       /* the work at which a diagram is tried */
  uint64_t steps;              /* that that may take */
  const family *family;        /* NULL until one has succeeded */
  cheapest_paths *paths;
  revision_list given; /* before there was a diagram */
} enumerator;

/* It gives those that cost at most `slack` more than the cheapest. */
enumerator *enumerator_create(pool *owner, const view *view, const support_source *supports,
                              int64_t slack);

/* VERDICT_NO after the last revision, and VERDICT_UNKNOWN at the time limit. */
verdict enumerator_next(enumerator *self, pool *scratch, limb *revision);

#endif
