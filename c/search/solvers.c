#include "search/solvers.h"

solvers *solvers_create(pool *owner, const view *joint, const support_source *supports,
                        record *best) {
  solvers *tools = NEW(owner, solvers, 1);
  *tools = (solvers){
      joint, supports, best, {.memory = pool_child(owner)}, {.memory = pool_child(owner)}};
  return tools;
}

static uint64_t work_of(const solver *tool) {
  return tool->earlier_work + (tool->relaxed ? tool->relaxed->formula->work : 0);
}

static void prepare(const solvers *tools, solver *tool, const limb *granted, uint64_t work) {
  if (!tool->relaxed || granted) {
    tool->earlier_work = work_of(tool);
    pool_clear(tool->memory);
    tool->relaxed = relaxation_create(tool->memory, tools->joint, tools->supports);
    tool->proof = prover_create(tool->memory, tool->relaxed, granted);
  }
  sat_allow(tool->relaxed->formula, work);
}

static void enter(const solvers *tools, const solver *tool, answer found) {
  if (found == ANSWER_YES)
    record_offer(tools->best, tool->relaxed->candidate);
  else if (found == ANSWER_NO)
    tools->best->found = ANSWER_NO;
}

uint64_t solvers_proof_work(const solvers *tools) {
  return work_of(&tools->exact);
}

uint64_t solvers_work(const solvers *tools) {
  return work_of(&tools->exact) + work_of(&tools->mender);
}

bool solvers_advance(solvers *tools, uint64_t work) {
  prepare(tools, &tools->exact, NULL, work);
  record_raise_bound(tools->best, prover_lower_bound(tools->exact.proof));
  if (record_proved(tools->best))
    return true;
  proof_step step = prover_advance(tools->exact.proof);
  record_raise_bound(tools->best, prover_lower_bound(tools->exact.proof));
  if (step != PROOF_STUCK && step != PROOF_RAISED)
    enter(tools, &tools->exact, step == PROOF_NONE ? ANSWER_NO : ANSWER_YES);
  return step != PROOF_STUCK;
}

void solvers_find_any(solvers *tools, uint64_t work) {
  prepare(tools, &tools->exact, NULL, work);
  enter(tools, &tools->exact, relaxation_solve(tools->exact.relaxed));
}

void solvers_repair(solvers *tools, const limb *granted, uint64_t work) {
  prepare(tools, &tools->mender, granted, work);
  enter(tools, &tools->mender, prover_cheapest(tools->mender.proof, INT64_MAX));
}
