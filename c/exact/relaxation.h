/* A formula that every revision satisfies, tightened whenever the solver offers something else.

   It starts empty. A case is added when a candidate violates it. If the case is already there, the
   solver has exploited a loop, and the support set of the violation becomes a clause. */
#ifndef LAMARCK_EXACT_RELAXATION_H
#define LAMARCK_EXACT_RELAXATION_H

#include "eval/supports.h"
#include "exact/encoder.h"

typedef struct {
  pool *owner;
  const view *view;
  const support_source *supports;
  sat *formula;
  encoder *code;
  evaluator *evaluator;
  bool *added; /* for each case */
  uint32_t cases_added;
  rng random;
  limb *candidate; /* the chromosome of the last model, if that was confirmed */
} relaxation;

relaxation *relaxation_create(pool *owner, const view *view, const support_source *supports);

static inline literal relaxation_gene(relaxation *relaxed, size_t gene) {
  return encode(relaxed->code, gene_wire((uint32_t)gene));
}

/* Whether every model of the formula is a revision. */
static inline bool relaxation_exact(const relaxation *relaxed) {
  return relaxed->cases_added == relaxed->view->known.case_count && !relaxed->view->net->loops.size;
}

/* Whether the solver's model is a revision. If not, it is excluded. */
bool relaxation_confirm(relaxation *relaxed);

/* Looks for any revision, and leaves it in `candidate`. */
verdict relaxation_solve(relaxation *relaxed);

/* Excludes a chromosome and its supersets. */
void relaxation_exclude(relaxation *relaxed, const limb *chromosome);

#endif
