#include "eval/relevance.h"

/* Anything that a loop reads may matter to any of its nodes. */
static void trace_loop(const network *net, node_range loop, uint64_t *cases) {
  uint64_t wanted = 0;
  for (uint32_t n = loop.first; n < loop.end; n++)
    wanted |= cases[n];
  for (uint32_t n = loop.first; wanted && n < loop.end; n++) {
    cases[node_of(net->nodes.at[n].a)] |= wanted;
    cases[node_of(net->nodes.at[n].b)] |= wanted;
  }
}

/* A false conjunction changes only if each false operand does, so following one of them is enough.
 */
static void trace_gates(evaluator *evaluator, uint32_t first, uint32_t end, uint64_t *cases) {
  for (uint32_t n = end; n-- > first;) {
    if (!cases[n])
      continue;
    node gate = evaluator->view->net->nodes.at[n];
    uint64_t a = evaluator_value(evaluator, gate.a), b = evaluator_value(evaluator, gate.b);
    uint64_t both = gate.kind == NODE_XOR ? ~(uint64_t)0 : 0;
    cases[node_of(gate.a)] |= cases[n] & (both | b | ~a);
    cases[node_of(gate.b)] |= cases[n] & (both | a);
  }
}

void trace_relevance_from(evaluator *evaluator, uint32_t last, uint64_t *cases) {
  const network *net = evaluator->view->net;
  uint32_t end = last + 1;
  for (size_t i = net->loops.size; i-- > 0; end = MIN(end, net->loops.at[i].first)) {
    trace_gates(evaluator, net->loops.at[i].end, end, cases);
    if (net->loops.at[i].first < end)
      trace_loop(net, net->loops.at[i], cases);
  }
  trace_gates(evaluator, first_gate(net), end, cases);
  evaluator->work += last + 1;
}

void trace_relevance(evaluator *evaluator, uint64_t *cases) {
  trace_relevance_from(evaluator, (uint32_t)evaluator->view->net->nodes.size - 1, cases);
}
