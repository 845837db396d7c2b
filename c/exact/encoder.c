#include "exact/encoder.h"

#include "base/tuning.h"

static literal literal_of(encoder *code, wire signal) {
  pool *owner = code->formula->owner;
  while (code->variables.size < code->net->nodes.size)
    PUSH(owner, code->variables, 0);
  literal *variable = &code->variables.at[node_of(signal)];
  if (!*variable) {
    *variable = sat_variable(code->formula);
    PUSH(owner, code->pending, node_of(signal));
  }
  return signal & 1 ? -*variable : *variable;
}

static void define(encoder *code, uint32_t n) {
  sat *formula = code->formula;
  node gate = code->net->nodes.at[n];
  if (gate.kind == NODE_INPUT)
    return;
  literal out = code->variables.at[n], a = literal_of(code, gate.a), b = literal_of(code, gate.b);
  if (gate.kind == NODE_AND) {
    CLAUSE(formula, -out, a);
    CLAUSE(formula, -out, b);
    CLAUSE(formula, out, -a, -b);
  } else { /* a state is its feed xor false */
    CLAUSE(formula, -out, a, b);
    CLAUSE(formula, -out, -a, -b);
    CLAUSE(formula, out, -a, b);
    CLAUSE(formula, out, a, -b);
  }
}

literal encode(encoder *code, wire signal) {
  literal result = literal_of(code, signal);
  while (code->pending.size)
    define(code, code->pending.at[--code->pending.size]);
  return result;
}

encoder *encoder_create(pool *owner, sat *formula, uint32_t genes) {
  encoder *code = NEW(owner, encoder, 1);
  code->formula = formula;
  code->scratch = pool_child(owner);
  code->net = net_create(owner, genes, 0, 0);
  CLAUSE(formula, encode(code, WIRE_TRUE));
  return code;
}

/* Whether the wire is an AND gate, inverted or not, that has no variable yet. The gates of a loop
   always get theirs, for the sake of loop_formulas.h. */
static bool is_open_and(const encoder *code, wire signal, wire inverted) {
  uint32_t n = node_of(signal);
  return (signal & 1) == inverted && code->net->nodes.at[n].kind == NODE_AND &&
         (n >= code->variables.size || !code->variables.at[n]) && !net_loop_of(code->net, n);
}

static void require_disjunction(encoder *code, wire signal) {
  pool *owner = code->formula->owner;
  code->clause.size = 0;
  for (PUSH(owner, code->alternatives, signal); code->alternatives.size;) {
    wire next = code->alternatives.at[--code->alternatives.size];
    if (is_open_and(code, next, 1) && code->clause.size < tuning.longest_clause) {
      PUSH(owner, code->alternatives, code->net->nodes.at[node_of(next)].a ^ 1);
      PUSH(owner, code->alternatives, code->net->nodes.at[node_of(next)].b ^ 1);
    } else {
      literal alternative = encode(code, next);
      PUSH(owner, code->clause, alternative);
    }
  }
  sat_clause(code->formula, code->clause.at, code->clause.size);
}

/* A conjunction that is required takes the variable of true, so that it is split only once. */
void encode_true(encoder *code, wire signal) {
  pool *owner = code->formula->owner;
  literal truth = literal_of(code, WIRE_TRUE);
  for (PUSH(owner, code->required, signal); code->required.size;) {
    wire next = code->required.at[--code->required.size];
    if (is_open_and(code, next, 0)) {
      code->variables.at[node_of(next)] = truth;
      PUSH(owner, code->required, code->net->nodes.at[node_of(next)].a);
      PUSH(owner, code->required, code->net->nodes.at[node_of(next)].b);
    } else {
      require_disjunction(code, next);
    }
  }
}

bool encoder_holds(const encoder *code, wire signal) {
  uint32_t n = node_of(signal);
  bool encoded = n < code->variables.size && code->variables.at[n];
  return (encoded && sat_holds(code->formula, code->variables.at[n])) != (signal & 1);
}
