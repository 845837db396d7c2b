/* From a view to the family of its minimal revisions, by way of decision diagrams.

   What the constraints demand is split into conjuncts, and those into parts that share no gene.
   Each part has a diagram of its own, and the family goes through one part after another. Within a
   part, the next conjunct is one that reads the earliest gene so far, and its new genes get the
   next levels depth first. That keeps together the genes that act together. */
#include "exact/family.h"

#include "base/job.h"
#include "base/ranked.h"
#include "exact/diagram.h"
#include "network/flat.h"

typedef struct {
  wire signal;
  uint32_t index; /* of its case */
} conjunct;

typedef struct {
  pool *scratch;
  const view *view;
  VECTOR(conjunct) conjuncts;
  lists readers, conjuncts_at;
  bool *descended, *ascended, *taken; /* for each node, for each node, for each conjunct */
  u32_vector genes, gates, members;   /* of the part: by level, in any order, and its conjuncts */
  u32_vector pending, climbing;
  edge *edges; /* of each node */
} splitter;

static void list_conjuncts(splitter *self) {
  const view *view = self->view;
  bool *met = NEW(self->scratch, bool, 2 * view->net->nodes.size);
  lists nodes = {0};
  for (uint32_t i = 0; i < view->violations; i++)
    for (net_conjuncts(view->net, view->penalties.at[i].signal ^ 1, met, self->scratch,
                       &self->pending);
         self->pending.size;) {
      wire next = self->pending.at[--self->pending.size];
      PUSH(self->scratch, self->conjuncts, (conjunct){next, view->penalties.at[i].index});
      PUSH(self->scratch, nodes.items, node_of(next));
      lists_close(self->scratch, &nodes);
    }
  self->conjuncts_at = lists_transpose(self->scratch, &nodes, (uint32_t)view->net->nodes.size);
}

static void take_conjunct(splitter *self, uint32_t which) {
  const network *net = self->view->net;
  self->taken[which] = true;
  PUSH(self->scratch, self->members, which);
  for (PUSH(self->scratch, self->pending, node_of(self->conjuncts.at[which].signal));
       self->pending.size;) {
    uint32_t n = self->pending.at[--self->pending.size];
    if (!n || self->descended[n])
      continue;
    if (n < first_gate(net)) {
      self->descended[n] = true;
      PUSH(self->scratch, self->genes, n - 1);
      continue;
    }
    const node_range *loop = net_loop_of(net, n);
    for (uint32_t each = loop ? loop->end : n + 1; each-- > (loop ? loop->first : n);) {
      self->descended[each] = true;
      PUSH(self->scratch, self->gates, each);
      PUSH(self->scratch, self->pending, node_of(net->nodes.at[each].b));
      PUSH(self->scratch, self->pending, node_of(net->nodes.at[each].a));
    }
  }
}

static void take_readers(splitter *self, uint32_t gene) {
  const network *net = self->view->net;
  for (PUSH(self->scratch, self->climbing, node_of(gene_wire(gene))); self->climbing.size;) {
    uint32_t n = self->climbing.at[--self->climbing.size];
    if (self->ascended[n])
      continue;
    const node_range *loop = net_loop_of(net, n);
    for (uint32_t each = loop ? loop->first : n; each < (loop ? loop->end : n + 1); each++) {
      self->ascended[each] = true;
      EACH_ITEM (which, &self->conjuncts_at, each)
        if (!self->taken[*which])
          take_conjunct(self, *which);
      EACH_ITEM (reader, &self->readers, each)
        PUSH(self->scratch, self->climbing, *reader);
    }
  }
}

static edge edge_of(const splitter *self, wire signal) {
  return self->edges[node_of(signal)] ^ (signal & 1);
}

static void build_gate(splitter *self, diagram *store, uint32_t n) {
  node gate = self->view->net->nodes.at[n];
  if (!is_state(gate.kind))
    self->edges[n] = (gate.kind == NODE_AND ? diagram_and : diagram_xor)(
        store, edge_of(self, gate.a), edge_of(self, gate.b));
}

/* Feeds the states of a kind, or resets them. Returns whether any changed. */
static bool set_states(splitter *self, node_range loop, node_kind kind, bool fed) {
  bool changed = false;
  for (uint32_t n = loop.first; n < loop.end; n++)
    if (self->view->net->nodes.at[n].kind == kind) {
      edge next = fed ? edge_of(self, self->view->net->nodes.at[n].a) : 0;
      changed |= next != self->edges[n];
      self->edges[n] = next;
    }
  return changed;
}

/* The alternating fixpoint of network.h. A sweep costs steps even if its results are at hand. */
static void build_loop(splitter *self, diagram *store, node_range loop) {
  set_states(self, loop, NODE_PROVED, false);
  do {
    set_states(self, loop, NODE_POSSIBLE, false);
    do {
      job_poll();
      store->failed |= *store->steps_left < loop.end - loop.first;
      *store->steps_left -= store->failed ? 0 : loop.end - loop.first;
      for (uint32_t n = loop.first; n < loop.end; n++)
        build_gate(self, store, n);
    } while (!store->failed && set_states(self, loop, NODE_POSSIBLE, true));
  } while (!store->failed && set_states(self, loop, NODE_PROVED, true));
}

static void build_gates(splitter *self, diagram *store) {
  for (uint32_t level = 0; level < self->genes.size; level++)
    self->edges[node_of(gene_wire(self->genes.at[level]))] = diagram_variable(store, level);
  net_sort_nodes(self->gates);
  for (size_t i = 0; i < self->gates.size && !store->failed; i++) {
    const node_range *loop = net_loop_of(self->view->net, self->gates.at[i]);
    if (loop) {
      build_loop(self, store, *loop);
      i += loop->end - loop->first - 1;
    } else {
      build_gate(self, store, self->gates.at[i]);
    }
  }
}

/* The last conjuncts come first, so that each adds to the top of the diagram. The witness of a case
   is quantified as soon as that case is whole. */
static edge conjoin(splitter *self, diagram *store) {
  size_t count = self->members.size;
  bool *chosen = NEW(store->owner, bool, self->genes.size), witnessed = false;
  for (size_t level = 0; level < self->genes.size; level++)
    witnessed |= chosen[level] = self->genes.at[level] >= self->view->layout.first;
  ranked *order = NEW(store->owner, ranked, count);
  for (uint32_t i = 0; i < count; i++)
    order[i] = (ranked){0, witnessed ? self->conjuncts.at[self->members.at[i]].index : 0, i};
  ranked_sort(order, count);
  edge all = 1, of_case = 1;
  for (size_t i = count; i-- > 0;) {
    wire signal = self->conjuncts.at[self->members.at[order[i].index]].signal;
    of_case = diagram_and(store, of_case, edge_of(self, signal));
    if (i == 0 || order[i - 1].luck != order[i].luck) {
      all = diagram_and(store, all, witnessed ? diagram_exists(store, of_case, chosen) : of_case);
      of_case = 1;
    }
  }
  return all;
}

/* Returns the new root. Where a set of the part ends, the path goes on to `next`. */
static uint32_t append_part(pool *owner, family *all, const diagram *store, edge sets,
                            u32_vector genes, uint32_t next) {
  uint32_t *branch_of = NEW(store->owner, uint32_t, (size_t)sets + 2);
  branch_of[sets] = NO_ITEM;
  for (edge each = sets; each > 1; each -= 2)
    if (branch_of[each])
      branch_of[store->nodes.at[each / 2].low] = branch_of[store->nodes.at[each / 2].high] =
          NO_ITEM;
  branch_of[0] = FAMILY_NONE;
  branch_of[1] = next;
  for (edge each = 2; each <= sets; each += 2)
    if (branch_of[each]) {
      decision here = store->nodes.at[each / 2];
      branch_of[each] = (uint32_t)all->branches.size;
      PUSH(owner, all->branches,
           (branch){genes.at[here.level], branch_of[here.low], branch_of[here.high]});
    }
  return branch_of[sets];
}

static bool add_parts(splitter *self, pool *owner, family *all, diagram_budget budget) {
  pool *memory = pool_child(self->scratch);
  uint32_t root = FAMILY_END;
  for (uint32_t which = 0; which < self->conjuncts.size && root != FAMILY_NONE; which++) {
    if (self->taken[which])
      continue;
    job_poll();
    self->genes.size = self->gates.size = self->members.size = 0;
    take_conjunct(self, which);
    for (size_t level = 0; level < self->genes.size; level++) {
      if (self->genes.size > budget.part_genes)
        return false;
      take_readers(self, self->genes.at[level]);
    }
    diagram *store = diagram_create(memory, &budget.steps);
    build_gates(self, store);
    edge sets = store->failed ? 0 : diagram_minimal_sets(store, conjoin(self, store));
    if (store->failed)
      return false;
    root = append_part(owner, all, store, sets, self->genes, root);
    pool_clear(memory);
  }
  family_close(owner, all, root);
  return true;
}

const family *family_of_revisions(pool *parent, const view *whole, diagram_budget budget) {
  assert(!view_tolerates(whole));
  if (whole->known.case_count * (whole->net->nodes.size - first_gate(whole->net)) > budget.steps)
    return NULL;
  pool *owner = pool_child(parent), *scratch = pool_child(owner);
  const view *view = whole->varying.size || whole->free.size || !whole->known.case_count
                         ? view_flatten(scratch, whole, true)
                         : whole;
  size_t nodes = view->net->nodes.size;
  splitter self = {.scratch = scratch,
                   .view = view,
                   .readers = net_readers(view->net, scratch, view->cone),
                   .descended = NEW(scratch, bool, nodes),
                   .ascended = NEW(scratch, bool, nodes),
                   .edges = NEW(scratch, edge, nodes)};
  list_conjuncts(&self);
  self.taken = NEW(scratch, bool, self.conjuncts.size);
  family *all = family_create(owner, whole->compiled->source->costs);
  bool built = add_parts(&self, owner, all, budget);
  pool_clear(built ? scratch : owner);
  return built ? all : NULL;
}
