#include "logic/rails.h"

#include <string.h>

#include "base/fault.h"

#define UNPLACED UINT32_MAX

enum { POLL_MASK = 0xffff };

static uint32_t first_literal(const program *source, uint32_t atom) {
  return source->first_literal[source->first_rule[atom]];
}

/* A rail reads the literals of all its rules and then, for coherence, the opposite atom. */
static uint32_t count_edges(const rail_graph *graph, rail from) {
  const program *source = graph->source;
  return first_literal(source, from / 2 + 1) - first_literal(source, from / 2) +
         (from & 1 && source->atoms[from / 2].opposite != NO_ATOM);
}

static rail follow_edge(const rail_graph *graph, rail from, uint32_t edge) {
  const program *source = graph->source;
  uint32_t at = first_literal(source, from / 2) + edge;
  if (at == first_literal(source, from / 2 + 1))
    return 2 * source->atoms[from / 2].opposite;
  return rail_read(graph, from, source->literals[at]);
}

typedef struct {
  rail at;
  uint32_t edge, number;
} visit;

/* Tarjan's algorithm, on stacks of its own. */
typedef struct {
  rail_graph *graph;
  pool *owner, *scratch;
  uint32_t *low, visited; /* low is 0 before a rail's visit */
  VECTOR(visit) path;
  u32_vector open;
} tarjan;

static void enter(tarjan *walk, rail at) {
  if (!(++walk->visited & POLL_MASK))
    watch_poll();
  walk->low[at] = walk->visited;
  PUSH(walk->scratch, walk->path, (visit){at, 0, walk->visited});
  PUSH(walk->scratch, walk->open, at);
}

static void close_component(tarjan *walk, rail root) {
  rail_graph *graph = walk->graph;
  rail member;
  do {
    member = walk->open.at[--walk->open.size];
    graph->component[member] = (uint32_t)graph->ends.size;
    PUSH(walk->owner, graph->order, member);
  } while (member != root);
  PUSH(walk->owner, graph->ends, (uint32_t)graph->order.size);
}

static void explore(tarjan *walk, rail start) {
  for (enter(walk, start); walk->path.size;) {
    visit *top = &walk->path.at[walk->path.size - 1];
    if (top->edge == count_edges(walk->graph, top->at)) {
      if (walk->low[top->at] == top->number)
        close_component(walk, top->at);
      walk->path.size--;
      continue;
    }
    rail next = follow_edge(walk->graph, top->at, top->edge);
    if (!walk->low[next]) {
      enter(walk, next);
      continue;
    }
    if (walk->graph->component[next] == UNPLACED)
      walk->low[top->at] = MIN(walk->low[top->at], walk->low[next]);
    top->edge++;
  }
}

static void find_components(rail_graph *graph, pool *owner) {
  size_t rails = 2 * (size_t)graph->source->atom_count;
  tarjan walk = {.graph = graph, .owner = owner, .scratch = pool_child(owner)};
  walk.low = NEW(walk.scratch, uint32_t, rails);
  memset(graph->component, 0xff, rails * sizeof(uint32_t));
  graph->order.size = graph->ends.size = 0;
  for (rail start = 0; start < rails; start++)
    if (!walk.low[start] && start == rail_of(graph, start / 2, start & 1))
      explore(&walk, start);
  pool_clear(walk.scratch);
}

static bool needs_two_rails(const rail_graph *graph, uint32_t atom) {
  const program *source = graph->source;
  for (uint32_t i = first_literal(source, atom); i < first_literal(source, atom + 1); i++) {
    uint32_t literal = source->literals[i];
    if (graph->doubled[literal / 2] ||
        (literal & 1 && graph->component[literal & ~1U] == graph->component[2 * (size_t)atom]))
      return true;
  }
  return source->atoms[atom].opposite != NO_ATOM;
}

rail_graph rails_order(pool *owner, const program *source) {
  rail_graph graph = {.source = source};
  graph.doubled = NEW(owner, bool, source->atom_count);
  graph.component = NEW(owner, uint32_t, 2 * (size_t)source->atom_count);
  find_components(&graph, owner);
  bool any = false;
  for (uint32_t c = 0, first = 0; c < graph.ends.size; first = graph.ends.at[c++]) {
    bool doubled = false;
    for (uint32_t i = first; i < graph.ends.at[c]; i++)
      doubled = doubled || needs_two_rails(&graph, graph.order.at[i] / 2);
    for (uint32_t i = first; i < graph.ends.at[c]; i++)
      graph.doubled[graph.order.at[i] / 2] = doubled;
    any |= doubled;
  }
  if (any)
    find_components(&graph, owner);
  return graph;
}

bool rails_loop(const rail_graph *graph, const rail *members, uint32_t count) {
  for (uint32_t edge = count_edges(graph, members[0]); count == 1 && edge-- > 0;)
    if (follow_edge(graph, members[0], edge) == members[0])
      return true;
  return count > 1;
}
