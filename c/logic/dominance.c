#include "logic/dominance.h"

#include "base/fault.h"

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

static uint32_t *find_dominators(pool *scratch, const view *part, uint32_t *readers) {
  const network *net = part->net;
  uint32_t *through = NEW(scratch, uint32_t, net->nodes.size);
  for (size_t i = 0; i < part->penalties.size; i++)
    through[node_of(part->penalties.at[i].signal)] = SINK;
  size_t loop = net->loops.size;
  for (uint32_t n = (uint32_t)net->nodes.size; n-- > first_gate(net);) {
    while (loop && net->loops.at[loop - 1].first > n)
      loop--;
    if (!part->cone[n])
      continue;
    if (n % 1024 == 0)
      watch_poll();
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

const view *without_dominated_genes(pool *owner, const view *part) {
  if (part->varying.size)
    return part;
  const network *net = part->net;
  pool *scratch = pool_child(owner);
  uint32_t *readers = NEW(scratch, uint32_t, net->nodes.size);
  const uint32_t *through = find_dominators(scratch, part, readers);

  /* For each node, the cheapest gene that inverts it or a node that dominates it; the last wins
   * ties. */
  uint32_t *inverter = NEW(scratch, uint32_t, net->nodes.size);
  for (size_t i = 0; i < part->genes.size; i++) {
    uint32_t n = node_of(gene_wire(part->genes.at[i]));
    if (readers[n] == 1 && through[n] != SINK && net->nodes.at[through[n]].kind == NODE_XOR)
      inverter[through[n]] = n;
  }
  for (uint32_t n = (uint32_t)net->nodes.size; n-- > 1;) {
    uint32_t above = part->cone[n] && through[n] != SINK ? inverter[through[n]] : 0;
    if (above && (!inverter[n] || gene_cost(part, above - 1) <= gene_cost(part, inverter[n] - 1)))
      inverter[n] = above;
  }

  limb *needed = NEW(scratch, limb, part->limbs);
  for (size_t i = 0; i < part->genes.size; i++) {
    uint32_t gene = part->genes.at[i], n = node_of(gene_wire(gene));
    if (!inverter[n] || inverter[n] == n ||
        gene_cost(part, gene) < gene_cost(part, inverter[n] - 1))
      bits_set(needed, gene);
  }
  if (!bits_equal(needed, part->relevant, part->limbs))
    part = view_restrict(owner, part, needed);
  pool_clear(scratch);
  return part;
}
