/* An agent, as Learn sees it. Operators count their work on its evaluator. */
#ifndef LAMARCK_SEARCH_LEARNER_H
#define LAMARCK_SEARCH_LEARNER_H

#include "eval/supports.h"
#include "search/statistics.h"

typedef struct {
  pool *memory;
  const view *view;
  evaluator *evaluator;
  const support_source *supports;
  const limb *own; /* the genes that it may change; NULL for all, in evolve/2 */
  statistics counts;
} learner;

#endif
