/* The best revision so far, and what is proved about it. */
#ifndef LAMARCK_RECORD_H
#define LAMARCK_RECORD_H

#include "logic/machine.h"
#include "proof/sat.h"

typedef struct {
  answer found;   /* ANSWER_NO once it is proved that there is none */
  limb *revision; /* empty until one is found; no single gene can be dropped from it */
  int64_t cost, lower_bound;
  int64_t evaluations;
  machine *checker;
  limb *offer;
  pool *scratch; /* NULL if any revision will do, with genes to spare or not */
} record;

/* Starts by trying the empty chromosome. */
record *record_create(pool *owner, const view *joint, int64_t lower_bound, bool any);

/* The only way to become the record: by being cheaper, and passing every constraint in every case.
   Its spare genes are dropped at once, since there may be no time for that at the end. */
bool record_offer(record *best, const limb *chromosome);

static inline void record_raise_bound(record *best, int64_t bound) {
  best->lower_bound = MAX(best->lower_bound, bound);
}

/* Whether nothing is left to find. */
static inline bool record_proved(const record *best) {
  return best->found == ANSWER_NO || (best->found == ANSWER_YES && best->cost <= best->lower_bound);
}

#endif
