/* The best revision so far, and what is proved about it. */
#ifndef LAMARCK_SEARCH_INCUMBENT_H
#define LAMARCK_SEARCH_INCUMBENT_H

#include "eval/evaluator.h"
#include "exact/sat.h"

/* Only incumbent.c writes this, but for the last step of making the revision minimal. */
typedef struct incumbent {
  verdict found;  /* VERDICT_NO once it is proved that there is none */
  limb *revision; /* empty until one is found; no single gene can be dropped from it */
  int64_t cost;   /* INT64_MAX until then */
  int64_t lower_bound;
  int64_t evaluations;
  double cost_scale; /* the program's costs over the user's, for the trace */
  evaluator *evaluator;
  limb *offer;
  pool *scratch; /* NULL if any revision will do, with genes to spare or not */
} incumbent;

/* Starts by trying the empty chromosome. */
incumbent *incumbent_create(pool *owner, const view *joint, double cost_scale, int64_t lower_bound,
                            bool any);

/* The only way to become the incumbent: by being cheaper, and fitting every case. Its spare genes
   are dropped at once, since there may be no time for that at the end. */
bool incumbent_offer(incumbent *incumbent, const limb *chromosome, const char *finder);

void incumbent_raise_bound(incumbent *incumbent, int64_t bound);

/* It has been proved that there is no revision. */
void incumbent_refute(incumbent *incumbent);

/* Whether nothing is left to find. */
static inline bool incumbent_proved(const incumbent *incumbent) {
  return incumbent->found == VERDICT_NO ||
         (incumbent->found == VERDICT_YES && incumbent->cost <= incumbent->lower_bound);
}

#endif
