/* A formula that every revision satisfies, tightened whenever the solver offers something else.

   It starts empty. A case is added when a candidate violates it. If the case is already there, the
   solver has exploited a loop, and the support set of the violation becomes a clause. A case
   gets variables of its own for the witness.

   Arithmetic makes many clauses, of which a revision needs few. So if there are quantities and just
   one case, its constraints too are added as candidates violate them. */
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
  wire *added; /* for each case, the input of the first free one; 0 until it is added */
  uint32_t cases_added;
  wire *image;        /* of the view's nodes in the case last added */
  u32_vector excuses; /* the bits of those that the added cases have brought */
  u32_vector waiting; /* the violations of the one case that have not been added */
  uint32_t rounds;    /* in which some have */
  rng random;
  limb *candidate; /* the chromosome of the last model, if that was confirmed */
} relaxation;

relaxation *relaxation_create(pool *owner, const view *view, const support_source *supports);

/* The variable of a gene, or of a bit of the witness in a case that has been added. */
literal relaxation_gene(relaxation *relaxation, size_t gene);

void relaxation_add_case(relaxation *relaxation, uint32_t index);

/* Whether every model of the formula is a revision. */
static inline bool relaxation_exact(const relaxation *relaxation) {
  return relaxation->cases_added == relaxation->view->known.case_count &&
         !relaxation->waiting.size && !relaxation->view->net->loops.size;
}

/* Whether the solver's model is a revision. If not, it is excluded. Unless `lenient`, so is one
   that needs excuses in a case that has not been added, for the solver has not counted their cost.
 */
bool relaxation_confirm(relaxation *relaxation, bool lenient);

/* Looks for any revision, and leaves it in `candidate`. */
verdict relaxation_solve(relaxation *relaxation);

/* Makes clauses of a pool's sets. A candidate that exploits a loop is then refuted by the pool, if
   it can, whose sets are minimal. */
void relaxation_use_pool(relaxation *relaxation, support_pool *pool);

/* Excludes the members of a chromosome, and their supersets. */
void relaxation_exclude(relaxation *relaxation, const limb *chromosome);

#endif
