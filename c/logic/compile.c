/* From a ground program to a network. */
#include "logic/compiled.h"

#include <string.h>

#include "logic/count.h"
#include "logic/rails.h"

#define UNBUILT UINT32_MAX

/* How many nodes below a constraint are searched for counts. */
enum { GAUGE_REACH = 32 };

typedef struct {
  pool *scratch;
  network *net;
  rail_graph graph;
  wire *wires;      /* of each rail */
  wire *states;     /* of each rail that a loop reads before it is built, or from the other rail */
  bool alternating; /* the current loop has both rails */
  u32_vector bodies, literals;
  VECTOR(threshold) thresholds;
} compiler;

static wire read_rail(compiler *job, rail head, rail read) {
  bool inside = job->graph.component[read] == job->graph.component[head];
  if (!inside || (job->wires[read] != UNBUILT && !((head ^ read) & 1)))
    return job->wires[read];
  if (job->states[read] == WIRE_FALSE)
    job->states[read] =
        net_state(job->net, job->alternating && read & 1 ? NODE_POSSIBLE : NODE_PROVED);
  return job->states[read];
}

static wire build_body(compiler *job, rail head, uint32_t rule) {
  const program *source = job->graph.source;
  job->literals.size = 0;
  for (uint32_t i = source->first_literal[rule]; i < source->first_literal[rule + 1]; i++) {
    uint32_t literal = source->literals[i];
    wire read = read_rail(job, head, rail_read(&job->graph, head, literal));
    PUSH(job->scratch, job->literals, read ^ (literal & 1));
  }
  return net_all(job->net, job->literals.at, job->literals.size);
}

static wire build_rail(compiler *job, rail head) {
  const program *source = job->graph.source;
  ground_atom atom = source->atoms[head / 2];
  job->bodies.size = 0;
  for (uint32_t r = source->first_rule[head / 2]; r < source->first_rule[head / 2 + 1]; r++) {
    wire body = build_body(job, head, r);
    PUSH(job->scratch, job->bodies, body);
  }
  threshold count;
  count_at_least(job->net, job->bodies.at, job->bodies.size, atom.need, &count);
  if (count.bits)
    PUSH(job->scratch, job->thresholds, count);
  wire holds = count.reached;
  if (atom.kind != ATOM_DERIVED)
    holds = atom.kind == ATOM_GENE ? gene_wire(atom.input) : observable_wire(job->net, atom.input);
  if (head & 1 && atom.opposite != NO_ATOM)
    holds = net_and(job->net, holds, read_rail(job, head, 2 * atom.opposite) ^ 1);
  return holds;
}

static void build_loop(compiler *job, rail *members, uint32_t count) {
  uint32_t first = (uint32_t)job->net->nodes.size;
  rails_order_loop(&job->graph, job->scratch, members, count);
  job->alternating = false;
  for (uint32_t i = 1; i < count; i++)
    job->alternating |= (members[i] ^ members[0]) & 1;
  for (uint32_t i = 0; i < count; i++)
    job->wires[members[i]] = build_rail(job, members[i]);
  for (uint32_t i = 0; i < count; i++)
    if (job->states[members[i]] != WIRE_FALSE)
      job->net->nodes.at[node_of(job->states[members[i]])].a = job->wires[members[i]];
  net_close_loop(job->net, first);
}

static void build_rails(compiler *job) {
  const rail_graph *graph = &job->graph;
  for (uint32_t c = 0, first = 0; c < graph->ends.size; first = graph->ends.at[c++]) {
    rail *members = graph->order.at + first;
    uint32_t count = graph->ends.at[c] - first;
    if (graph->loops.at[c])
      build_loop(job, members, count);
    else
      job->wires[members[0]] = build_rail(job, members[0]);
  }
  for (uint32_t atom = 0; atom < graph->source->atom_count; atom++)
    job->wires[2 * (size_t)atom + 1] = job->wires[rail_of(graph, atom, 1)];
}

/* `harmful` is the count's output, or its inverse, whichever helps to violate the constraint. */
static void add_gauge(compiler *job, pool *owner, logic *result, uint32_t constraint, wire harmful,
                      const threshold *count) {
  wire active = net_and(job->net, violation_wire(result, constraint), harmful);
  wire too_few = harmful != count->reached;
  for (uint32_t bit = 0; bit < count->bits; bit++) {
    wire signal = net_and(job->net, active, count->margin[bit] ^ too_few);
    PUSH(owner, result->gauges, (gauge){constraint, bit, signal});
  }
}

static void add_gauges(compiler *job, pool *owner, logic *result) {
  uint32_t *count_at = NEW(job->scratch, uint32_t, job->net->nodes.size); /* index + 1 */
  for (uint32_t i = 0; i < job->thresholds.size; i++)
    count_at[node_of(job->thresholds.at[i].reached)] = i + 1;
  for (uint32_t c = 0; c < result->source->constraint_count; c++) {
    wire queue[GAUGE_REACH] = {violation_wire(result, c)};
    for (size_t head = 0, size = 1; head < size; head++) {
      wire harmful = queue[head];
      node gate = job->net->nodes.at[node_of(harmful)];
      uint32_t found = count_at[node_of(harmful)];
      if (found) {
        add_gauge(job, owner, result, c, harmful, &job->thresholds.at[found - 1]);
      } else if (gate.kind == NODE_AND && size + 2 <= GAUGE_REACH) {
        queue[size++] = gate.a ^ (harmful & 1);
        queue[size++] = gate.b ^ (harmful & 1);
      }
    }
  }
}

/* A copy has its small and constant loops written out. */
static void simplify_loops(pool *owner, pool *scratch, logic *result) {
  const network *raw = result->net;
  network *net = net_create(owner, raw->genes, raw->observables, raw->hashed);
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

const logic *logic_compile(pool *owner, const program *source) {
  size_t rails = 2 * (size_t)source->atom_count;
  pool *raw = pool_child(owner);
  compiler job = {.scratch = pool_child(owner)};
  job.net = net_create(raw, source->gene_count, source->observable_count,
                       source->first_rule[source->atom_count]);
  job.graph = rails_order(job.scratch, source);
  job.states = NEW(job.scratch, wire, rails);
  job.wires = NEW(owner, wire, rails);
  memset(job.wires, 0xff, rails * sizeof(wire));
  build_rails(&job);

  logic *result = NEW(owner, logic, 1);
  *result = (logic){.source = source, .net = job.net, .rails = job.wires};
  result->whole = lazy_tape_create(owner);
  if (job.thresholds.size)
    add_gauges(&job, owner, result);
  if (job.net->loops.size) {
    simplify_loops(owner, job.scratch, result);
    pool_clear(raw);
  }
  pool_clear(job.scratch);
  return result;
}
