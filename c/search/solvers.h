/* The SAT solver's part in a search. Each call does a counted amount of work, and offers what it
   finds as the incumbent. */
#ifndef LAMARCK_SEARCH_SOLVERS_H
#define LAMARCK_SEARCH_SOLVERS_H

#include "exact/prover.h"
#include "search/incumbent.h"
#include "search/statistics.h"

typedef struct solvers solvers;

/* Nothing is encoded until it is needed. */
solvers *solvers_create(pool *owner, const view *joint, const support_source *supports,
                        incumbent *incumbent);

/* A solver that starts after this uses the pool. */
void solvers_share(solvers *solvers, support_pool *pool);

/* The work spent on bounds so far. */
uint64_t solvers_proof_work(const solvers *solvers);

/* All that they have done. */
operator_statistics solvers_statistics(const solvers *solvers);

/* Seeks the next core or revision on the way to the cheapest. Returns false if the work ran out. */
bool solvers_advance(solvers *solvers, uint64_t work);

/* Seeks any revision, or the proof that there is none. */
void solvers_find_any(solvers *solvers, uint64_t work);

/* Seeks a revision with the fewest genes beyond `granted` or, if that is NULL, beyond those of the
   last call. That crosses the plateaus on which only several flips together mend anything. */
void solvers_repair(solvers *solvers, const limb *granted, uint64_t work);

#endif
