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

const limb *undominated_genes(pool *owner, const view *view) {
  if (view->varying.size)
    return view->relevant;
  const network *net = view->net;
  pool *scratch = pool_child(owner);
  uint32_t *readers = NEW(scratch, uint32_t, net->nodes.size);
  const uint32_t *through = find_dominators(scratch, view, readers);

  /* For each node, the cheapest gene that inverts it or a node that dominates it; the last wins
   * ties. */
  uint32_t *inverter = NEW(scratch, uint32_t, net->nodes.size);
  for (size_t i = 0; i < view->genes.size; i++) {
    uint32_t n = node_of(gene_wire(view->genes.at[i]));
    if (readers[n] == 1 && through[n] != SINK && net->nodes.at[through[n]].kind == NODE_XOR)
      inverter[through[n]] = n;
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
