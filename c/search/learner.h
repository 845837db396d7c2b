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
  const limb *own; /* the genes that it may change; NULL for all */
  statistics counts;
} learner;

static inline learner learner_of(pool *memory, const view *view, const support_source *supports,
                                 const limb *own) {
  return (learner){memory, view, evaluator_create(memory, view), supports, own, {0}};
}

/* Adds its counts and its work. One that another rank runs has no view here, and adds nothing. */
static inline void learner_tally(const learner *learner, statistics *total) {
  if (!learner->view)
    return;
  statistics_add(total, &learner->counts);
  total->work += (int64_t)learner->evaluator->work;
}

#endif
