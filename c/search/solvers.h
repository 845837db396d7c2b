/* The SAT solver's part in a search. Each call does a counted amount of work, and enters what it
   finds in the record. */
#ifndef LAMARCK_SOLVERS_H
#define LAMARCK_SOLVERS_H

#include "proof/prover.h"
#include "search/record.h"

/* It starts when it is first used. */
typedef struct {
  pool *memory;
  relaxation *relaxed;
  prover *proof;
  uint64_t earlier_work; /* of the formulas that it had before this one */
} solver;

typedef struct {
  const view *joint;
  const support_source *supports;
  record *best;
  solver exact, mender;
} solvers;

solvers *solvers_create(pool *owner, const view *joint, const support_source *supports,
                        record *best);

/* The work spent on bounds so far. */
uint64_t solvers_proof_work(const solvers *tools);

/* The work spent on anything so far. */
uint64_t solvers_work(const solvers *tools);

/* Seeks the next core or revision on the way to the cheapest. Returns false if the work ran out. */
bool solvers_advance(solvers *tools, uint64_t work);

/* Seeks any revision, or the proof that there is none. */
void solvers_find_any(solvers *tools, uint64_t work);

/* Seeks a revision with the fewest genes beyond `granted` or, if that is NULL, beyond those of the
   last call. That crosses the plateaus on which only several flips together mend anything. */
void solvers_repair(solvers *tools, const limb *granted, uint64_t work);

#endif
