#include "network/dominance.h"

#include "base/job.h"

#define SINK UINT32_MAX

/* `through` is the post-dominator tree: a node's parent is the nearest node on all its paths to the
   constraints, and has a higher number. 0 stands for no path found yet. */
static void add_path(uint32_t *through, uint32_t from, uint32_t to) {
  uint32_t other = through[from] ? through[from] : to;
  while (other != to && MAX(other, to) != SINK)
    if (other < to)
      other = through[other];
    else
      to = through[to];
  through[from] = MAX(other, to);
}

static uint32_t *find_dominators(pool *scratch, const view *view, uint32_t *readers) {
  const network *net = view->net;
  uint32_t *through = NEW(scratch, uint32_t, net->nodes.size);
  for (size_t i = 0; i < view->penalties.size; i++)
    through[node_of(view->penalties.at[i].signal)] = SINK;
  size_t loop = net->loops.size;
  for (uint32_t n = (uint32_t)net->nodes.size; n-- > first_gate(net);) {
    while (loop && net->loops.at[loop - 1].first > n)
      loop--;
    if (!view->cone[n])
      continue;
    if (n % 1024 == 0)
      job_poll();
    bool in_loop = loop && n < net->loops.at[loop - 1].end;
    if (in_loop)
      through[n] = SINK;
    uint32_t operands[] = {node_of(net->nodes.at[n].a), node_of(net->nodes.at[n].b)};
    for (size_t i = 0; i < 2; i++) {
      readers[operands[i]]++;
      add_path(through, operands[i], in_loop ? SINK : n);
    }
  }
  return through;
}

static bool is_read_once(const uint32_t *readers, const uint32_t *through, uint32_t n) {
  return readers[n] == 1 && through[n] != SINK;
}

/* The node that a gene does nothing but invert, or 0. If the cases differ, an unobservable that
   nothing else reads must let it choose in which. */
static uint32_t inverted_node(const view *view, const uint32_t *readers, const uint32_t *through,
                              uint32_t gene) {
  const network *net = view->net;
  uint32_t n = node_of(gene_wire(gene));
  if (!is_read_once(readers, through, n))
    return 0;
  node gate = net->nodes.at[through[n]];
  bool optional =
      gate.kind == NODE_AND && gate.a == gene_wire(gene) && !view->unflattened &&
      node_of(gate.b) - view_free_node(view, 0) < view->compiled->source->unobservable_count &&
      is_read_once(readers, through, node_of(gate.b)) && is_read_once(readers, through, through[n]);
  if (optional)
    n = through[n];
  else if (view->varying.size)
    return 0;
  return net->nodes.at[through[n]].kind == NODE_XOR ? through[n] : 0;
}

const limb *undominated_genes(pool *owner, const view *view) {
  if (view->varying.size && !view->unobservables)
    return view->relevant;
  const network *net = view->net;
  pool *scratch = pool_child(owner);
  uint32_t *readers = NEW(scratch, uint32_t, net->nodes.size);
  const uint32_t *through = find_dominators(scratch, view, readers);

  /* For each node, the cheapest gene that inverts it or a node that dominates it; the last wins
   * ties. */
  uint32_t *inverter = NEW(scratch, uint32_t, net->nodes.size);
  for (size_t i = 0; i < view->genes.size; i++) {
    uint32_t inverted = inverted_node(view, readers, through, view->genes.at[i]);
    if (inverted)
      inverter[inverted] = node_of(gene_wire(view->genes.at[i]));
  }
  for (uint32_t n = (uint32_t)net->nodes.size; n-- > 1;) {
    uint32_t above = view->cone[n] && through[n] != SINK ? inverter[through[n]] : 0;
    if (above && (!inverter[n] || gene_cost(view, above - 1) <= gene_cost(view, inverter[n] - 1)))
      inverter[n] = above;
  }

  limb *needed = NEW(owner, limb, view->limbs);
  for (size_t i = 0; i < view->genes.size; i++) {
    uint32_t gene = view->genes.at[i], n = node_of(gene_wire(gene));
    if (!inverter[n] || inverter[n] == n ||
        gene_cost(view, gene) < gene_cost(view, inverter[n] - 1))
      bits_set(needed, gene);
  }
  pool_clear(scratch);
  return needed;
}
