#include "exact/loop_formulas.h"

#include "base/tuning.h"

typedef struct {
  encoder *code;
  pool *scratch;
  node_range loop;
  wire *truth;     /* of its nodes and their operands, as constants */
  uint32_t *met;   /* for each node, the last formula that reached it */
  uint32_t number; /* of this formula */
  u32_vector nodes, pending;
  literal_vector clauses; /* each ended by 0; adding one would discard the model */
} refutation;

static bool is_encoded(const encoder *code, uint32_t n) {
  return n < code->variables.size && code->variables.at[n];
}

static void evaluate_loop(refutation *work) {
  network *net = work->code->net;
  work->nodes.size = 0;
  for (uint32_t n = work->loop.first; n < work->loop.end; n++) {
    uint32_t a = node_of(net->nodes.at[n].a), b = node_of(net->nodes.at[n].b);
    work->truth[a] = encoder_holds(work->code, 2 * a);
    work->truth[b] = encoder_holds(work->code, 2 * b);
    PUSH(work->scratch, work->nodes, n);
  }
  net_copy_nodes(net, net, work->nodes, work->truth);
  work->code->formula->work += tuning.solver_copy_work * work->nodes.size;
}

/* The literal that holds unless the node has its true value. */
static literal differs(const refutation *work, uint32_t n) {
  return work->truth[n] ? -work->code->variables.at[n] : work->code->variables.at[n];
}

/* Of two false operands, one that has been reached adds nothing to the clause, and one inside the
   loop may add nothing. */
static wire choose_blocker(const refutation *work, node gate) {
  if (wire_image(work->truth, gate.a) || wire_image(work->truth, gate.b))
    return wire_image(work->truth, gate.a) ? gate.b : gate.a;
  return work->met[node_of(gate.a)] == work->number ? gate.a : gate.b;
}

/* Adds the operands from outside that keep a state as it is. With `unfounded`, those are the ones
   that block its support, and it fails if that would rest on a state that is true. */
static bool add_outside(refutation *work, uint32_t state, bool unfounded) {
  work->number++;
  work->pending.size = 0;
  for (PUSH(work->scratch, work->pending, state); work->pending.size;) {
    uint32_t n = work->pending.at[--work->pending.size];
    node gate = work->code->net->nodes.at[n];
    if (work->met[n] == work->number || !n)
      continue;
    work->met[n] = work->number;
    if (n < work->loop.first) {
      PUSH(work->scratch, work->clauses, differs(work, n));
    } else if (unfounded && is_state(gate.kind) && (work->truth[n] || gate.kind != NODE_PROVED)) {
      return false;
    } else if (unfounded && gate.kind == NODE_AND && !work->truth[n]) {
      PUSH(work->scratch, work->pending, node_of(choose_blocker(work, gate)));
    } else {
      PUSH(work->scratch, work->pending, node_of(gate.a));
      PUSH(work->scratch, work->pending, node_of(gate.b));
    }
  }
  return true;
}

static void refute_loop(refutation *work) {
  evaluate_loop(work);
  uint32_t first_formula = work->number + 1, formulas = 0;
  for (uint32_t n = work->loop.first; n < work->loop.end && formulas < tuning.loop_support_sets;
       n++) {
    if (!is_state(work->code->net->nodes.at[n].kind) || !is_encoded(work->code, n) ||
        work->met[n] >= first_formula || encoder_holds(work->code, 2 * n) == work->truth[n])
      continue;
    size_t start = work->clauses.size;
    if (!add_outside(work, n, true)) {
      work->clauses.size = start;
      add_outside(work, n, false);
    }
    PUSH(work->scratch, work->clauses, -differs(work, n));
    PUSH(work->scratch, work->clauses, 0);
    formulas++;
  }
}

bool refute_loops(encoder *code) {
  const network *net = code->net;
  if (!net->loops.size)
    return false;
  pool *scratch = code->scratch;
  refutation work = {.code = code,
                     .scratch = scratch,
                     .truth = NEW(scratch, wire, net->nodes.size),
                     .met = NEW(scratch, uint32_t, net->nodes.size)};
  for (size_t i = 0; i < net->loops.size; i++) {
    work.loop = net->loops.at[i];
    refute_loop(&work);
  }
  for (size_t first = 0, end = 0; end < work.clauses.size; end++)
    if (!work.clauses.at[end]) {
      sat_clause(code->formula, work.clauses.at + first, end - first);
      first = end + 1;
    }
  pool_clear(scratch);
  return work.clauses.size;
}
