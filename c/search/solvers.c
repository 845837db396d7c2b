#include "search/solvers.h"

typedef struct {
  pool *memory;
  relaxation *relaxation;
  prover *prover;
  uint64_t earlier_work; /* of the formulas that it had before this one */
} solver;

/* Repair has a formula of its own, because its costs are not the model's and give no bound. */
struct solvers {
  const view *joint;
  const support_source *supports;
  incumbent *incumbent;
  support_pool *pool; /* may be NULL */
  solver exact, repairing;
  int64_t calls, gains;
};

solvers *solvers_create(pool *owner, const view *joint, const support_source *supports,
                        incumbent *incumbent) {
  solvers *made = NEW(owner, solvers, 1);
  *made = (solvers){.joint = joint,
                    .supports = supports,
                    .incumbent = incumbent,
                    .exact.memory = pool_child(owner),
                    .repairing.memory = pool_child(owner)};
  return made;
}

void solvers_share(solvers *solvers, support_pool *pool) {
  solvers->pool = pool;
}

static uint64_t work_of(const solver *solver) {
  return solver->earlier_work + (solver->relaxation ? solver->relaxation->formula->work : 0);
}

static void prepare(solvers *solvers, solver *solver, const limb *granted, uint64_t work) {
  if (!solver->relaxation || granted) {
    solver->earlier_work = work_of(solver);
    solver->relaxation = NULL;
    pool_clear(solver->memory);
    solver->relaxation = relaxation_create(solver->memory, solvers->joint, solvers->supports);
    if (solvers->pool)
      relaxation_use_pool(solver->relaxation, solvers->pool);
    solver->prover = prover_create(solver->memory, solver->relaxation, granted);
  }
  sat_allow(solver->relaxation->formula, work);
  solvers->calls++;
}

static void report(solvers *solvers, const solver *solver, verdict found) {
  if (found == VERDICT_YES)
    solvers->gains +=
        incumbent_offer(solvers->incumbent, solver->relaxation->candidate, "the solver");
  else if (found == VERDICT_NO)
    incumbent_refute(solvers->incumbent);
}

uint64_t solvers_proof_work(const solvers *solvers) {
  return work_of(&solvers->exact);
}

operator_statistics solvers_statistics(const solvers *solvers) {
  uint64_t work = work_of(&solvers->exact) + work_of(&solvers->repairing);
  return (operator_statistics){solvers->calls, (int64_t)work, solvers->gains};
}

bool solvers_advance(solvers *solvers, uint64_t work) {
  solver *exact = &solvers->exact;
  prepare(solvers, exact, NULL, work);
  incumbent_raise_bound(solvers->incumbent, prover_lower_bound(exact->prover));
  if (incumbent_proved(solvers->incumbent))
    return true;
  proof_step step = prover_advance(exact->prover);
  incumbent_raise_bound(solvers->incumbent, prover_lower_bound(exact->prover));
  if (step != PROOF_STUCK && step != PROOF_RAISED)
    report(solvers, exact, step == PROOF_NONE ? VERDICT_NO : VERDICT_YES);
  return step != PROOF_STUCK;
}

void solvers_find_any(solvers *solvers, uint64_t work) {
  prepare(solvers, &solvers->exact, NULL, work);
  report(solvers, &solvers->exact, relaxation_solve(solvers->exact.relaxation));
}

void solvers_repair(solvers *solvers, const limb *granted, uint64_t work) {
  prepare(solvers, &solvers->repairing, granted, work);
  report(solvers, &solvers->repairing, prover_cheapest(solvers->repairing.prover, INT64_MAX));
}
