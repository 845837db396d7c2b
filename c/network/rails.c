#include "network/rails.h"

#include "network/components.h"

typedef struct {
  rail_graph *graph;
  pool *owner, *scratch;
} sorter;

static uint32_t first_literal(const program *source, uint32_t atom) {
  return source->first_literal[source->first_rule[atom]];
}

/* A rail reads the literals of all its rules and then, for coherence, the opposite atom. */
static void add_reads(void *context, rail from, u32_vector *reads) {
  const sorter *job = context;
  const program *source = job->graph->source;
  uint32_t atom = from / 2, opposite = source->atoms[atom].opposite;
  if (from & 1 && opposite != NO_ATOM)
    PUSH(job->scratch, *reads, 2 * opposite);
  for (uint32_t i = first_literal(source, atom + 1); i-- > first_literal(source, atom);)
    PUSH(job->scratch, *reads, rail_read(job->graph, from, source->literals[i]));
}

static void add_component(void *context, const rail *members, uint32_t count, bool loop) {
  const sorter *job = context;
  rail_graph *graph = job->graph;
  while (count-- > 0) {
    graph->component[members[count]] = (uint32_t)graph->ends.size;
    PUSH(job->owner, graph->order, members[count]);
  }
  PUSH(job->owner, graph->ends, (uint32_t)graph->order.size);
  PUSH(job->owner, graph->loops, loop);
}

static void find_components(rail_graph *graph, pool *owner) {
  size_t rails = 2 * (size_t)graph->source->atom_count;
  sorter job = {graph, owner, pool_child(owner)};
  component_walk walk = {.owner = job.scratch,
                         .context = &job,
                         .add_successors = add_reads,
                         .close = add_component,
                         .place = NEW(job.scratch, uint32_t, rails)};
  graph->order.size = graph->ends.size = graph->loops.size = 0;
  for (rail start = 0; start < rails; start++)
    if (start == rail_of(graph, start / 2, start & 1))
      components_from(&walk, start);
  pool_clear(job.scratch);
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
