/* The difference between two chromosomes is split into changes that reach no common node. Each
   works without the others, and so is forbidden alone. So is the dropping of each single member. */
#include "exact/improvements.h"

#include <string.h>

#include "base/disjoint_sets.h"
#include "base/job.h"
#include "base/ranked.h"
#include "base/tuning.h"

struct improvements {
  pool *owner;
  relaxation *relaxation;
  lists readers;
  bool *violation;   /* for each wire */
  wire *image;       /* as the relaxation's, but while a change is copied */
  uint32_t *reached; /* for each node the change that has reached it, from 1; 0 between uses */
  limb *forbidden;   /* the members whose dropping is */
  u32_vector nodes, pending, parents, bits;
  VECTOR(ranked) order;
  literal_vector clause;
  VECTOR(ranked) members; /* by their independent part, which is `luck`; empty until needed */
};

improvements *improvements_create(pool *owner, relaxation *relaxation) {
  const view *view = relaxation->view;
  size_t nodes = view->net->nodes.size;
  improvements *self = NEW(owner, improvements, 1);
  *self = (improvements){.owner = owner,
                         .relaxation = relaxation,
                         .readers = net_readers(view->net, owner, view->cone),
                         .violation = NEW(owner, bool, 2 * nodes),
                         .image = NEW(owner, wire, nodes),
                         .reached = NEW(owner, uint32_t, nodes),
                         .forbidden = NEW(owner, limb, view->member_limbs)};
  memcpy(self->image, relaxation->image, nodes * sizeof(wire));
  for (uint32_t i = 0; i < view->violations; i++)
    self->violation[view->penalties.at[i].signal] = true;
  return self;
}

/* Appends to `nodes` what a bit reaches, as a new change that joins each other that it meets. */
static void follow(improvements *self, uint32_t bit) {
  const network *net = self->relaxation->view->net;
  uint32_t change = (uint32_t)self->parents.size;
  PUSH(self->owner, self->parents, change);
  for (PUSH(self->owner, self->pending, node_of(gene_wire(bit))); self->pending.size;) {
    uint32_t n = self->pending.at[--self->pending.size];
    if (self->reached[n]) {
      self->parents.at[root_of(self->parents.at, self->reached[n] - 1)] = change;
      continue;
    }
    const node_range *loop = net_loop_of(net, n);
    for (uint32_t each = loop ? loop->first : n; each < (loop ? loop->end : n + 1); each++) {
      self->reached[each] = change + 1;
      PUSH(self->owner, self->nodes, each);
      EACH_ITEM (reader, &self->readers, each)
        PUSH(self->owner, self->pending, *reader);
    }
  }
}

static void forget_nodes(improvements *self) {
  for (size_t i = 0; i < self->nodes.size; i++) {
    self->reached[self->nodes.at[i]] = 0;
    self->image[self->nodes.at[i]] = self->relaxation->image[self->nodes.at[i]];
  }
  self->nodes.size = self->parents.size = 0;
}

/* Whether giving up the bit makes a chromosome better: a member always does, for minimality. */
static bool has_price(const view *view, uint32_t bit) {
  return bit < view->layout.first ||
         (!is_unobservable_bit(&view->layout, bit) && gene_cost(view, bit) > 0);
}

/* Wherever the bits with a price that `before` has are set, giving all the bits the opposite of
   their values in `before` must violate something. An excuse that the change adds is no condition:
   a chromosome that has it already gains all the more. Returns the nodes that it copied. */
static size_t forbid(improvements *self, const uint32_t *bits, size_t count, const limb *before) {
  relaxation *relaxation = self->relaxation;
  job_poll();
  self->clause.size = 0;
  for (size_t i = 0; i < count; i++) {
    bool set = bits_get(before, bits[i]);
    literal variable = relaxation_gene(relaxation, bits[i]);
    follow(self, bits[i]);
    self->image[node_of(gene_wire(bits[i]))] = !set;
    if (set && has_price(relaxation->view, bits[i]))
      PUSH(self->owner, self->clause, -variable);
  }
  net_sort_nodes(self->nodes);
  net_copy_nodes(relaxation->code->net, relaxation->view->net,
                 (u32_vector){self->nodes.at + count, self->nodes.size - count, 0}, self->image);
  for (size_t i = 0; i < 2 * self->nodes.size; i++) {
    wire signal = 2 * self->nodes.at[i / 2] + (wire)(i % 2);
    if (self->violation[signal]) {
      literal violated = encode(relaxation->code, wire_image(self->image, signal));
      PUSH(self->owner, self->clause, violated);
    }
  }
  sat_clause(relaxation->formula, self->clause.at, self->clause.size);
  size_t copied = self->nodes.size;
  forget_nodes(self);
  return copied;
}

/* Orders the bits that differ by the changes that they belong to. */
static void find_changes(improvements *self, const limb *before, const limb *after) {
  const view *view = self->relaxation->view;
  self->order.size = 0;
  for (size_t i = 0; i < view->genes.size; i++)
    if (bits_get(before, view->genes.at[i]) != bits_get(after, view->genes.at[i])) {
      follow(self, view->genes.at[i]);
      PUSH(self->owner, self->order, (ranked){.index = view->genes.at[i]});
    }
  for (uint32_t i = 0; i < self->order.size; i++)
    self->order.at[i].luck = root_of(self->parents.at, i);
  forget_nodes(self);
  if (self->order.size)
    ranked_sort(self->order.at, self->order.size);
}

static void forbid_single_drops(improvements *self, const limb *before) {
  const view *view = self->relaxation->view;
  size_t room = tuning.improvement_copies * view->net->nodes.size;
  for (size_t i = 0; i < self->order.size && room; i++) {
    uint32_t bit = self->order.at[i].index;
    if (bit < view->layout.first && !bits_get(self->forbidden, bit)) {
      bits_set(self->forbidden, bit);
      size_t copied = forbid(self, &bit, 1, before);
      room -= MIN(room, copied);
    }
  }
}

bool forbid_improvement(improvements *self, const limb *before, const limb *after) {
  const view *view = self->relaxation->view;
  find_changes(self, before, after);
  bool improved = false;
  for (size_t first = 0, end = 0; first < self->order.size; first = end) {
    int64_t saved = 0;
    bool drops = false;
    for (self->bits.size = 0;
         end < self->order.size && self->order.at[end].luck == self->order.at[first].luck; end++) {
      uint32_t bit = self->order.at[end].index;
      PUSH(self->owner, self->bits, bit);
      saved += bits_get(before, bit) ? gene_cost(view, bit) : -gene_cost(view, bit);
      drops |= bit < view->layout.first;
    }
    if (saved < 0 || (saved == 0 && !drops))
      continue;
    improved = true;
    if (drops && self->bits.size == 1)
      bits_set(self->forbidden, self->bits.at[0]);
    forbid(self, self->bits.at, self->bits.size, before);
  }
  forbid_single_drops(self, before);
  return improved;
}

static void find_parts(improvements *self) {
  const view *view = self->relaxation->view;
  for (size_t i = 0; i < view->genes.size; i++)
    follow(self, view->genes.at[i]);
  for (uint32_t i = 0; i < view->genes.size && view->genes.at[i] < view->layout.first; i++)
    PUSH(self->owner, self->members,
         (ranked){.luck = root_of(self->parents.at, i), .index = view->genes.at[i]});
  forget_nodes(self);
  ranked_sort(self->members.at, self->members.size);
}

/* Supersets go too, unless a further member may save the cost of violations. */
static void forbid_part(improvements *self, const ranked *first, const ranked *end,
                        const limb *before) {
  relaxation *relaxation = self->relaxation;
  self->clause.size = 0;
  for (const ranked *member = first; member < end; member++)
    if (bits_get(before, member->index))
      PUSH(self->owner, self->clause, -relaxation_gene(relaxation, member->index));
    else if (view_tolerates(relaxation->view))
      PUSH(self->owner, self->clause, relaxation_gene(relaxation, member->index));
  sat_clause(relaxation->formula, self->clause.at, self->clause.size);
}

void forbid_members(improvements *self, const limb *before, const limb *cheapest) {
  if (bits_equal(before, cheapest, self->relaxation->view->member_limbs))
    return;
  if (!self->members.size)
    find_parts(self);
  const ranked *last = self->members.at + self->members.size;
  for (const ranked *first = self->members.at, *end = first; first < last; first = end) {
    bool shrinks = false;
    for (; end < last && end->luck == first->luck; end++)
      shrinks |= bits_get(before, end->index) != bits_get(cheapest, end->index);
    if (shrinks)
      forbid_part(self, first, end, before);
  }
}
