#include "exact/sat.h"

#include <assert.h>
#include <ccadical.h>
#include <math.h>
#include <stdlib.h>

#include "base/job.h"
#include "base/tuning.h"

enum { SATISFIABLE = 10, UNSATISFIABLE = 20 };

enum { POLL_LITERALS = 1 << 16 };

bool contain_bad_alloc(void (*body)(void *), void *argument);

/* A solver that failed to allocate may be torn, so it is abandoned rather than released. */
static void contained(sat *formula, void (*body)(void *), void *argument) {
  if (!formula->solver || !contain_bad_alloc(body, argument)) {
    formula->solver = NULL;
    job_abort(ABORT_MEMORY);
  }
}

bool sat_exhausted(const sat *formula) {
  return formula->work >= formula->allowed || (formula->timed && job_expired());
}

/* The solver asks after every few decisions. */
static int should_stop(void *argument) {
  sat *formula = argument;
  formula->work += tuning.solver_poll_work;
  return job_stopped() || sat_exhausted(formula);
}

static void count_conflict(void *argument, int *clause) {
  sat *formula = argument;
  (void)clause;
  formula->work += (uint64_t)((double)tuning.solver_conflict_work * sqrt(formula->variables));
}

static void start(void *argument) {
  sat *formula = argument;
  formula->solver = ccadical_init();
  ccadical_set_option(formula->solver, "quiet", 1);
  ccadical_set_option(formula->solver, "phase", 0);
  ccadical_set_option(formula->solver, "lucky", 0);
  /* With it, CaDiCaL 3 makes variables of its own, and aborts on any that was not declared. */
  ccadical_set_option(formula->solver, "factor", 0);
  ccadical_set_terminate(formula->solver, formula, should_stop);
  ccadical_set_learn(formula->solver, formula, INT32_MAX, count_conflict);
}

static void release(void *argument) {
  sat *formula = argument;
  if (formula->solver)
    ccadical_release(formula->solver);
}

sat *sat_create(pool *owner) {
  sat *formula = NEW(owner, sat, 1);
  *formula = (sat){.owner = owner, .allowed = UNLIMITED, .timed = true};
  if (!contain_bad_alloc(start, formula))
    job_abort(ABORT_MEMORY);
  pool_defer(owner, release, formula);
  return formula;
}

static void send(void *argument) {
  sat *formula = argument;
  for (size_t i = 0; i < formula->unsent.size; i++)
    ccadical_add(formula->solver, formula->unsent.at[i]);
  formula->work += tuning.solver_literal_work * formula->unsent.size;
  formula->unsent.size = 0;
}

void sat_clause(sat *formula, const literal *literals, size_t count) {
  if (formula->unsent.size > POLL_LITERALS) {
    contained(formula, send, formula);
    job_poll();
  }
  for (size_t i = 0; i < count; i++) {
    assert(literals[i] != 0 && abs(literals[i]) <= formula->variables);
    PUSH(formula->owner, formula->unsent, literals[i]);
  }
  PUSH(formula->owner, formula->unsent, 0);
}

void sat_allow(sat *formula, uint64_t work) {
  formula->allowed = work > UNLIMITED - formula->work ? UNLIMITED : formula->work + work;
}

typedef struct {
  sat *formula;
  const literal *assumptions;
  literal *core;
  size_t count;
  int32_t decisions, status;
} question;

static void solve(void *argument) {
  question *asked = argument;
  CCaDiCaL *solver = asked->formula->solver;
  send(asked->formula);
  for (size_t i = 0; i < asked->count; i++)
    ccadical_assume(solver, asked->assumptions[i]);
  ccadical_limit(solver, "decisions", asked->decisions);
  asked->status = ccadical_solve(solver);
  if (asked->status == SATISFIABLE)
    ccadical_val(solver, 1); /* which completes the model, and may allocate */
}

verdict sat_solve(sat *formula, const literal *assumptions, size_t count, int32_t decisions) {
  if (sat_exhausted(formula))
    return VERDICT_UNKNOWN;
  question asked = {formula, assumptions, NULL, count, decisions, 0};
  contained(formula, solve, &asked);
  formula->work += tuning.solver_call_work +
                   tuning.solver_variable_work *
                       (asked.status == SATISFIABLE ? (uint64_t)formula->variables : count);
  job_poll();
  return asked.status == SATISFIABLE     ? VERDICT_YES
         : asked.status == UNSATISFIABLE ? VERDICT_NO
                                         : VERDICT_UNKNOWN;
}

/* Versions of CaDiCaL differ in the sign of the value of a negative literal. */
bool sat_holds(const sat *formula, literal which) {
  assert(which != 0 && abs(which) <= formula->variables);
  return (ccadical_val(formula->solver, abs(which)) > 0) == (which > 0);
}

static void keep_failed(void *argument) {
  question *asked = argument;
  size_t kept = 0;
  for (size_t i = 0; i < asked->count; i++)
    if (ccadical_failed(asked->formula->solver, asked->core[i]))
      asked->core[kept++] = asked->core[i];
  asked->count = kept;
}

size_t sat_core(sat *formula, literal *assumptions, size_t count) {
  question asked = {.formula = formula, .core = assumptions, .count = count};
  contained(formula, keep_failed, &asked);
  return asked.count;
}
