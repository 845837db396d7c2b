/* A lower bound on the cost of a revision, raised by unsatisfiable cores.

   This is the OLL algorithm of Andres, Kaufmann, Matheis and Schaub ("Unsatisfiability-based
   optimization in clasp", 2012), as Morgado, Dodaro and Marques-Silva brought it to MaxSAT
   ("Core-guided MaxSAT with soft cardinality constraints", 2014). */
#ifndef LAMARCK_EXACT_PROVER_H
#define LAMARCK_EXACT_PROVER_H

#include "exact/relaxation.h"

typedef struct prover prover;

/* If `granted` is not NULL, its genes cost nothing and each other gene costs 1. */
prover *prover_create(pool *owner, relaxation *relaxation, const limb *granted);

typedef enum {
  PROOF_STUCK,    /* the work that the formula allows ran out */
  PROOF_RAISED,   /* the lower bound has risen */
  PROOF_REVISION, /* the relaxation's candidate is a revision */
  PROOF_CHEAPEST, /* and costs the lower bound */
  PROOF_NONE      /* there is no revision */
} proof_step;

proof_step prover_advance(prover *prover);

/* Seeks the cheapest revision that costs less than `limit`, within the work that the formula
   allows. On VERDICT_YES it is the relaxation's candidate. It resumes where it stopped, also after
   chromosomes have been excluded. */
verdict prover_cheapest(prover *prover, int64_t limit);

/* After VERDICT_YES: appends the literals that hold just if a revision is no dearer than that. */
void prover_assume_cheapest(prover *prover, literal_vector *assumptions);

/* Whether a proper subset of these members may cost just as much as they do. */
bool subset_may_tie(const view *view, const limb *members);

/* As prover_cheapest(), but the revision is minimal, and is then excluded with its supersets. If
   the work runs out, `revision` is as it was or is a cheapest one. */
verdict prover_next_minimal(prover *prover, int64_t limit, pool *scratch, limb *revision);

int64_t prover_lower_bound(const prover *prover);

#endif
