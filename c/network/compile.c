/* From a ground program to a network. */
#include "network/compiled.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "network/arithmetic.h"
#include "network/rails.h"

#define UNBUILT UINT32_MAX

/* How many nodes below a constraint are searched for counts. */
enum { GAUGE_REACH = 32 };

typedef struct {
  pool *scratch, *calculating;
  network *net;
  rail_graph graph;
  wire *wires;      /* of each rail */
  wire *states;     /* of each rail that a loop reads before it is built, or from the other rail */
  bool alternating; /* the current loop has both rails */
  u32_vector bodies, literals;
  VECTOR(uint64_t) weights;
  VECTOR(threshold) thresholds;
  uint32_t *mentions; /* of each unobservable in bodies */
  limb *inverting;
} compiler;

static wire read_rail(compiler *compiler, rail head, rail read) {
  bool inside = compiler->graph.component[read] == compiler->graph.component[head];
  if (!inside || (compiler->wires[read] != UNBUILT && !((head ^ read) & 1)))
    return compiler->wires[read];
  if (compiler->states[read] == WIRE_FALSE)
    compiler->states[read] =
        net_state(compiler->net, compiler->alternating && read & 1 ? NODE_POSSIBLE : NODE_PROVED);
  return compiler->states[read];
}

static wire read_literal(compiler *compiler, rail head, uint32_t literal) {
  return read_rail(compiler, head, rail_read(&compiler->graph, head, literal)) ^ (literal & 1);
}

static wire build_body(compiler *compiler, rail head, uint32_t rule, wire left_out) {
  const program *source = compiler->graph.source;
  compiler->literals.size = 0;
  for (uint32_t i = source->first_literal[rule]; i < source->first_literal[rule + 1]; i++) {
    wire read = read_literal(compiler, head, source->literals[i]);
    if (read != left_out)
      PUSH(compiler->scratch, compiler->literals, read);
  }
  return net_all(compiler->net, compiler->literals.at, compiler->literals.size);
}

static wire input_wire(const compiler *compiler, ground_atom atom) {
  uint32_t before = atom.kind == ATOM_UNOBSERVABLE ? compiler->graph.source->observable_count : 0;
  return atom.kind == ATOM_GENE ? gene_wire(atom.input)
                                : observable_wire(compiler->net, before + atom.input);
}

static bool body_reads(compiler *compiler, rail head, uint32_t rule, wire wanted) {
  const program *source = compiler->graph.source;
  for (uint32_t i = source->first_literal[rule]; i < source->first_literal[rule + 1]; i++)
    if (read_literal(compiler, head, source->literals[i]) == wanted)
      return true;
  return false;
}

/* Suppose that an atom has the rule `H :- S, U`, that nothing else reads the unobservable U, and
   that its other rules all need `not S` and together give C. Then H is C, inverted if S and W hold,
   where U is C xor W. W is as free as U, so it takes the place of U as the input. A part that may
   do anything then looks to the search and the solver like one that inverts its output at will.

   `place` is that of U among the literals, and `rule` is its rule. */
static bool build_as_inversion(compiler *compiler, rail head, uint32_t rule, uint32_t place) {
  const program *source = compiler->graph.source;
  uint32_t literal = source->literals[place], first = source->first_literal[rule];
  ground_atom free = source->atoms[literal / 2];
  if (free.kind != ATOM_UNOBSERVABLE || compiler->mentions[free.input] > 1 ||
      source->first_literal[rule + 1] != first + 2)
    return false;
  wire selector = read_literal(compiler, head, source->literals[2 * first + 1 - place]);
  compiler->bodies.size = 0;
  for (uint32_t r = source->first_rule[head / 2]; r < source->first_rule[head / 2 + 1]; r++) {
    if (r == rule)
      continue;
    if (!body_reads(compiler, head, r, selector ^ 1))
      return false;
    wire body = build_body(compiler, head, r, selector ^ 1);
    PUSH(compiler->scratch, compiler->bodies, body);
  }
  network *net = compiler->net;
  wire usual = net_any(net, compiler->bodies.at, compiler->bodies.size);
  wire input = input_wire(compiler, free);
  compiler->wires[head] = net_xor(net, usual, net_and(net, selector, input));
  compiler->wires[literal & ~1U] = net_xor(net, usual, input) ^ (literal & 1);
  bits_set(compiler->inverting, free.input);
  return true;
}

static bool builds_as_inversion(compiler *compiler, rail head) {
  const program *source = compiler->graph.source;
  if (!source->unobservable_count || compiler->graph.doubled[head / 2] ||
      source->atoms[head / 2].need > 1 || source->atoms[head / 2].kind != ATOM_DERIVED)
    return false;
  for (uint32_t r = source->first_rule[head / 2]; r < source->first_rule[head / 2 + 1]; r++)
    for (uint32_t i = source->first_literal[r]; i < source->first_literal[r + 1]; i++)
      if (source->atoms[source->literals[i] / 2].kind == ATOM_UNOBSERVABLE)
        return build_as_inversion(compiler, head, r, i);
  return false;
}

static wire build_rail(compiler *compiler, rail head) {
  const program *source = compiler->graph.source;
  ground_atom atom = source->atoms[head / 2];
  if (atom.kind == ATOM_QUANTITY) {
    build_quantity(compiler->net, source, head / 2, compiler->wires);
    return WIRE_TRUE;
  }
  compiler->bodies.size = compiler->weights.size = 0;
  for (uint32_t r = source->first_rule[head / 2]; r < source->first_rule[head / 2 + 1]; r++) {
    wire body = build_body(compiler, head, r, UNBUILT);
    PUSH(compiler->scratch, compiler->bodies, body);
    if (atom.kind == ATOM_SUM)
      PUSH(compiler->scratch, compiler->weights, source->weights[r]);
  }
  threshold count;
  if (atom.kind == ATOM_FORMULA) {
    build_formula(compiler->net, compiler->calculating, source, head / 2, compiler->wires,
                  compiler->bodies.at, &count);
    pool_clear(compiler->calculating);
  } else {
    count_at_least(compiler->net, compiler->bodies.at,
                   atom.kind == ATOM_SUM ? compiler->weights.at : NULL, compiler->bodies.size,
                   atom.need, &count);
  }
  if (count.bits)
    PUSH(compiler->scratch, compiler->thresholds, count);
  wire holds = is_input(atom.kind) ? input_wire(compiler, atom) : count.reached;
  if (head & 1 && atom.opposite != NO_ATOM)
    holds = net_and(compiler->net, holds, read_rail(compiler, head, 2 * atom.opposite) ^ 1);
  return holds;
}

static void build_loop(compiler *compiler, rail *members, uint32_t count) {
  uint32_t first = (uint32_t)compiler->net->nodes.size;
  rails_order_loop(&compiler->graph, compiler->scratch, members, count);
  compiler->alternating = false;
  for (uint32_t i = 1; i < count; i++)
    compiler->alternating |= (members[i] ^ members[0]) & 1;
  for (uint32_t i = 0; i < count; i++)
    compiler->wires[members[i]] = build_rail(compiler, members[i]);
  for (uint32_t i = 0; i < count; i++)
    if (compiler->states[members[i]] != WIRE_FALSE)
      compiler->net->nodes.at[node_of(compiler->states[members[i]])].a =
          compiler->wires[members[i]];
  net_close_loop(compiler->net, first);
}

static void build_rails(compiler *compiler) {
  const rail_graph *graph = &compiler->graph;
  for (uint32_t c = 0, first = 0; c < graph->ends.size; first = graph->ends.at[c++]) {
    rail *members = graph->order.at + first;
    uint32_t count = graph->ends.at[c] - first;
    if (graph->loops.at[c])
      build_loop(compiler, members, count);
    else if (!builds_as_inversion(compiler, members[0]))
      compiler->wires[members[0]] = build_rail(compiler, members[0]);
  }
  for (uint32_t atom = 0; atom < graph->source->atom_count; atom++)
    compiler->wires[2 * (size_t)atom + 1] = compiler->wires[rail_of(graph, atom, 1)];
}

/* `harmful` is the count's output, or its inverse, whichever helps to violate the constraint. */
static void add_gauge(compiler *compiler, pool *owner, compiled_program *result,
                      uint32_t constraint, wire harmful, const threshold *count) {
  wire active = net_and(compiler->net, violation_wire(result, constraint), harmful);
  wire too_few = !count->absolute && harmful != count->reached;
  for (uint32_t bit = 0; bit < count->bits; bit++) {
    wire signal = net_and(compiler->net, active, count->margin[bit] ^ too_few);
    PUSH(owner, result->gauges, (gauge){constraint, ldexpf(1, (int)bit - count->unit), signal});
  }
}

static void add_gauges(compiler *compiler, pool *owner, compiled_program *result) {
  uint32_t *count_at = NEW(compiler->scratch, uint32_t, compiler->net->nodes.size); /* index + 1 */
  for (uint32_t i = 0; i < compiler->thresholds.size; i++)
    count_at[node_of(compiler->thresholds.at[i].reached)] = i + 1;
  for (uint32_t c = 0; c < result->source->constraint_count; c++) {
    wire queue[GAUGE_REACH] = {violation_wire(result, c)};
    for (size_t head = 0, size = 1; head < size; head++) {
      wire harmful = queue[head];
      node gate = compiler->net->nodes.at[node_of(harmful)];
      uint32_t found = count_at[node_of(harmful)];
      if (found) {
        add_gauge(compiler, owner, result, c, harmful, &compiler->thresholds.at[found - 1]);
      } else if (gate.kind == NODE_AND && size + 2 <= GAUGE_REACH) {
        queue[size++] = gate.a ^ (harmful & 1);
        queue[size++] = gate.b ^ (harmful & 1);
      }
    }
  }
}

/* A copy has its small and constant loops written out. */
static void simplify_loops(pool *owner, pool *scratch, compiled_program *result) {
  const network *raw = result->net;
  network *net = net_create(owner, raw->genes, raw->observables, raw->gates.count);
  wire *image = NEW(scratch, wire, raw->nodes.size);
  for (uint32_t n = 0; n < first_gate(raw); n++)
    image[n] = 2 * n;
  net_copy(net, raw, NULL, image);
  for (size_t i = 0; i < 2 * (size_t)result->source->atom_count; i++)
    result->rails[i] = wire_image(image, result->rails[i]);
  for (size_t i = 0; i < result->gauges.size; i++)
    result->gauges.at[i].signal = wire_image(image, result->gauges.at[i].signal);
  result->net = net;
}

static void list_free_inputs(pool *owner, compiled_program *result) {
  const program *source = result->source;
  result->free_count = source->unobservable_count;
  size_t most = (size_t)result->free_count + (source->tolerances ? source->constraint_count : 0);
  result->free_costs = NEW(owner, int64_t, most);
  if (source->tolerances)
    result->excuses = NEW(owner, uint32_t, source->constraint_count);
  for (uint32_t c = 0; source->tolerances && c < source->constraint_count; c++) {
    result->excuses[c] = source->tolerances[c] == INTOLERABLE ? NO_EXCUSE : result->free_count++;
    if (result->excuses[c] != NO_EXCUSE)
      result->free_costs[result->excuses[c]] = source->tolerances[c];
  }
}

static uint32_t *count_mentions(pool *scratch, const program *source) {
  uint32_t *mentions = NEW(scratch, uint32_t, source->unobservable_count);
  uint32_t literals = source->first_literal[source->first_rule[source->atom_count]];
  for (uint32_t i = 0; source->unobservable_count && i < literals; i++)
    if (source->atoms[source->literals[i] / 2].kind == ATOM_UNOBSERVABLE)
      mentions[source->atoms[source->literals[i] / 2].input]++;
  return mentions;
}

/* They are the genes that stand in a body with an unobservable. */
static void find_optional_genes(pool *owner, compiled_program *result) {
  const program *source = result->source;
  result->optional_genes = NEW(owner, limb, bits_limbs(source->gene_count));
  for (uint32_t r = 0; source->unobservable_count && r < source->first_rule[source->atom_count];
       r++) {
    const uint32_t *first = source->literals + source->first_literal[r];
    const uint32_t *end = source->literals + source->first_literal[r + 1], *free = first;
    while (free < end && source->atoms[*free / 2].kind != ATOM_UNOBSERVABLE)
      free++;
    for (const uint32_t *literal = first; free < end && literal < end; literal++) {
      wire read = result->rails[*literal] ^ (*literal & 1);
      if (!(read & 1) && node_of(read) - 1 < source->gene_count)
        bits_set(result->optional_genes, node_of(read) - 1);
    }
  }
}

#ifndef NDEBUG
/* What program.h promises. */
static bool is_well_formed(const program *source) {
  bool sound = true;
  for (uint32_t a = 0; a < source->atom_count; a++) {
    ground_atom atom = source->atoms[a];
    sound &= atom.need >= 1 && source->first_rule[a] <= source->first_rule[a + 1] &&
             (atom.opposite == NO_ATOM || atom.opposite < source->atom_count) &&
             (!is_input(atom.kind) || source->first_rule[a] == source->first_rule[a + 1]) &&
             (atom.kind != ATOM_GENE || source->genes[atom.input] == a) &&
             (atom.kind != ATOM_OBSERVABLE || source->observables[atom.input] == a) &&
             (atom.kind != ATOM_UNOBSERVABLE || source->unobservables[atom.input] == a);
  }
  for (uint32_t i = 0; i < source->first_literal[source->first_rule[source->atom_count]]; i++)
    sound &= source->literals[i] / 2 < source->atom_count;
  int64_t left = ((int64_t)1 << 60) - 1;
  for (uint32_t gene = 0; sound && gene < source->gene_count; gene++)
    sound = source->costs[gene] >= 0 && (left -= source->costs[gene]) >= 0;
  return sound;
}
#endif

const compiled_program *compile_program(pool *owner, const program *source) {
  assert(is_well_formed(source));
  size_t rails = 2 * (size_t)source->atom_count;
  pool *raw = pool_child(owner);
  compiled_program *result = NEW(owner, compiled_program, 1);
  result->source = source;
  result->inverting = NEW(owner, limb, bits_limbs(source->unobservable_count));
  list_free_inputs(owner, result);
  compiler compiler = {.scratch = pool_child(owner), .inverting = result->inverting};
  compiler.net = net_create(raw, source->gene_count, source->observable_count + result->free_count,
                            source->first_rule[source->atom_count]);
  compiler.calculating = pool_child(compiler.scratch);
  compiler.mentions = count_mentions(compiler.scratch, source);
  compiler.graph = rails_order(compiler.scratch, source);
  compiler.states = NEW(compiler.scratch, wire, rails);
  compiler.wires = NEW(owner, wire, rails);
  memset(compiler.wires, 0xff, rails * sizeof(wire));
  build_rails(&compiler);
  result->net = compiler.net;
  result->rails = compiler.wires;
  if (compiler.thresholds.size)
    add_gauges(&compiler, owner, result);
  if (compiler.net->loops.size) {
    simplify_loops(owner, compiler.scratch, result);
    pool_clear(raw);
  }
  find_optional_genes(owner, result);
  if (lists_count(&source->exclusive))
    result->groups_of = lists_transpose(owner, &source->exclusive, source->atom_count);
  pool_clear(compiler.scratch);
  return result;
}
