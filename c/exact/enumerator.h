/* The minimal revisions, cheapest first and each once.

   The prover finds them one at a time. It takes turns with searches over hitting sets: of the
   evaluator's cores and, if the costs are many, of the solver's. Between turns, ever larger
   attempts are made at a decision diagram of them all, and once one succeeds, the rest are read off
   that. */
#ifndef LAMARCK_EXACT_ENUMERATOR_H
#define LAMARCK_EXACT_ENUMERATOR_H

#include "exact/cheapest_paths.h"
#include "exact/diagram_attempts.h"
#include "exact/hitting_search.h"
#include "exact/prover.h"

#define ANY_SLACK ((int64_t)1 << 62)

typedef enum { SOLVER_CORES, EVALUATOR_CORES, CORE_SOURCES } core_source;

/* Only enumerator.c writes this. */
typedef struct {
  pool *owner, *solving;
  const view *view;
  const support_source *supports;
  int64_t slack, limit; /* no revision costs as much as the limit */
  relaxation *relaxation;
  prover *prover;                        /* NULL before its first turn, and after its last */
  hitting_search *hitting[CORE_SOURCES]; /* NULL where one does not apply */
  uint64_t work, proving_work;           /* of all so far, and of the prover alone */
  diagram_attempts attempts;
  const family *family; /* NULL until one has succeeded */
  cheapest_paths *paths;
  revision_list given; /* before there was a diagram */
} enumerator;

/* It gives those that cost at most `slack` more than the cheapest. */
enumerator *enumerator_create(pool *owner, const view *view, const support_source *supports,
                              int64_t slack);

/* VERDICT_NO after the last revision, and VERDICT_UNKNOWN at the time limit. */
verdict enumerator_next(enumerator *self, pool *scratch, limb *revision);

#endif
