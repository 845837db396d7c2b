/* CaDiCaL, with interrupts, counted effort and failed allocation as an abort. */
#ifndef LAMARCK_EXACT_SAT_H
#define LAMARCK_EXACT_SAT_H

#include <stdbool.h>

#include "base/pool.h"

typedef int32_t literal; /* as in DIMACS */
typedef VECTOR(literal) literal_vector;

typedef enum { VERDICT_UNKNOWN, VERDICT_YES, VERDICT_NO } verdict;

typedef struct {
  pool *owner;
  struct CCaDiCaL *solver;
  literal variables;
  literal_vector unsent; /* clauses, each ended by 0 */
  uint64_t work;         /* so far, in the evaluator's operations */
  uint64_t allowed;      /* the work at which solving gives up */
  bool timed;            /* whether it gives up at the time limit */
} sat;

#define UNLIMITED UINT64_MAX

sat *sat_create(pool *owner);

static inline literal sat_variable(sat *formula) {
  return ++formula->variables;
}

void sat_clause(sat *formula, const literal *literals, size_t count);

#define CLAUSE(formula, ...)                                                                       \
  sat_clause(formula, (literal[]){__VA_ARGS__}, sizeof((literal[]){__VA_ARGS__}) / sizeof(literal))

/* Allows this much work from now on. */
void sat_allow(sat *formula, uint64_t work);
bool sat_exhausted(const sat *formula);

/* Gives up after so many decisions of its own as well, unless that is negative. */
verdict sat_solve(sat *formula, const literal *assumptions, size_t count, int32_t decisions);

/* After VERDICT_YES. */
bool sat_holds(const sat *formula, literal which);

/* After VERDICT_NO: keeps the assumptions that the proof used, and returns their number. */
size_t sat_core(sat *formula, literal *assumptions, size_t count);

#endif
