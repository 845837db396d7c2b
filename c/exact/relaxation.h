/* A formula that every revision satisfies, tightened whenever the solver offers something else.

   It starts empty. A case is added when a candidate violates it. If the case is already there, the
   solver has exploited a loop, and the support set of the violation becomes a clause. */
#ifndef LAMARCK_EXACT_RELAXATION_H
#define LAMARCK_EXACT_RELAXATION_H

#include "eval/supports.h"
#include "exact/encoder.h"
#include "exact/support_pool.h"

typedef struct relaxation {
  pool *owner, *scratch;
  const view *view;
  const support_source *supports;
  support_pool *pool;  /* may be NULL */
  uint32_t sets_added; /* of the pool */
  sat *formula;
  encoder *code;
  evaluator *evaluator;
  bool *added; /* for each case */
  uint32_t cases_added;
  rng random;
  limb *candidate; /* the chromosome of the last model, if that was confirmed */
} relaxation;

relaxation *relaxation_create(pool *owner, const view *view, const support_source *supports);

static inline literal relaxation_gene(relaxation *relaxation, size_t gene) {
  return encode(relaxation->code, gene_wire((uint32_t)gene));
}

/* Whether every model of the formula is a revision. */
static inline bool relaxation_exact(const relaxation *relaxation) {
  return relaxation->cases_added == relaxation->view->known.case_count &&
         !relaxation->view->net->loops.size;
}

/* Whether the solver's model is a revision. If not, it is excluded. */
bool relaxation_confirm(relaxation *relaxation);

/* Looks for any revision, and leaves it in `candidate`. */
verdict relaxation_solve(relaxation *relaxation);

/* Makes clauses of a pool's sets. A candidate that exploits a loop is then refuted by the pool, if
   it can, whose sets are minimal. */
void relaxation_use_pool(relaxation *relaxation, support_pool *pool);

/* Excludes a chromosome and its supersets. */
void relaxation_exclude(relaxation *relaxation, const limb *chromosome);

#endif
