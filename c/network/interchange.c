/* The network's ANDs form trees, which end where a node is inverted or shared. Genes are
   interchangeable if they are read only as inverted leaves, and of just the same trees. The classes
   are found by splitting them at each tree in turn. */
#include "network/interchange.h"

#include "base/job.h"

#define NO_CLASS UINT32_MAX

typedef struct {
  uint32_t tree, split; /* its genes in this tree, counted from 1, have moved to that class */
} gene_class;

typedef struct {
  pool *scratch;
  const network *net;
  uint32_t *readers; /* of each node; an inner node of a tree has one, which does not invert it */
  uint32_t *class_of;
  VECTOR(gene_class) classes;
  u32_vector pending;
} splitter;

static void note_reading(splitter *self, wire read, bool by_and) {
  uint32_t n = node_of(read);
  self->readers[n] += by_and && !(read & 1) ? 1 : 2;
  if (n - 1 < self->net->genes && !(by_and && read & 1))
    self->class_of[n - 1] = NO_CLASS;
}

static bool is_inner(const splitter *self, uint32_t n) {
  return self->net->nodes.at[n].kind == NODE_AND && self->readers[n] == 1;
}

static void split_gene(splitter *self, uint32_t gene, uint32_t tree) {
  uint32_t old = self->class_of[gene];
  if (old == NO_CLASS)
    return;
  if (self->classes.at[old].tree != tree) {
    uint32_t made = (uint32_t)self->classes.size;
    PUSH(self->scratch, self->classes, (gene_class){tree, made});
    self->classes.at[old] = (gene_class){tree, made};
  }
  self->class_of[gene] = self->classes.at[old].split;
}

static void split_by_tree(splitter *self, uint32_t root) {
  for (PUSH(self->scratch, self->pending, root); self->pending.size;) {
    node gate = self->net->nodes.at[self->pending.at[--self->pending.size]];
    uint32_t operands[] = {node_of(gate.a), node_of(gate.b)};
    for (size_t i = 0; i < 2; i++)
      if (is_inner(self, operands[i]))
        PUSH(self->scratch, self->pending, operands[i]);
      else if (operands[i] - 1 < self->net->genes)
        split_gene(self, operands[i] - 1, root);
  }
}

void drop_interchangeable(pool *scratch, const view *view, limb *needed) {
  const network *net = view->net;
  splitter self = {.scratch = scratch,
                   .net = net,
                   .readers = NEW(scratch, uint32_t, net->nodes.size),
                   .class_of = NEW(scratch, uint32_t, net->genes)};
  PUSH(scratch, self.classes, (gene_class){0, 0});
  for (size_t i = 0; i < view->penalties.size; i++)
    note_reading(&self, view->penalties.at[i].signal, false);
  for (uint32_t n = first_gate(net); n < net->nodes.size; n++)
    if (view->cone[n]) {
      note_reading(&self, net->nodes.at[n].a, net->nodes.at[n].kind == NODE_AND);
      note_reading(&self, net->nodes.at[n].b, net->nodes.at[n].kind == NODE_AND);
    }
  job_poll();
  for (uint32_t n = first_gate(net); n < net->nodes.size; n++)
    if (view->cone[n] && net->nodes.at[n].kind == NODE_AND && !is_inner(&self, n))
      split_by_tree(&self, n);
  uint32_t *cheapest = NEW(scratch, uint32_t, self.classes.size); /* from 1 */
  EACH_BIT (gene, needed, view->member_limbs) {
    if (self.class_of[gene] == NO_CLASS)
      continue;
    uint32_t *best = &cheapest[self.class_of[gene]];
    bool cheaper = !*best || gene_cost(view, gene) < gene_cost(view, *best - 1);
    if (*best)
      bits_flip(needed, cheaper ? *best - 1 : gene);
    *best = cheaper ? (uint32_t)gene + 1 : *best;
  }
}
