/* Flattening cases that each observe little. The network is copied once with nothing observed, and
   for each case only what its observations reach. */
#include "network/flat.h"

#include <string.h>

#include "base/job.h"
#include "base/tuning.h"

typedef struct {
  pool *owner, *scratch;
  const view *whole;
  view *flat;
  network *net;
  lists readers, penalties_at;
  wire *base, *image;
  uint32_t *first_untouched; /* for each penalty, the first case that may leave it as in `base` */
  u32_vector reached;
  VECTOR(penalty) others;
} spreader;

static bool observes_little(const view *whole) {
  uint64_t cases = whole->known.case_count, seen = 0;
  if (cases < tuning.sparse_cases || whole->free.size)
    return false;
  for (size_t i = 0; i < whole->blocks * whole->varying.size; i++)
    seen += whole->values[i] ? (uint64_t)__builtin_popcountll(whole->values[i]) : 0;
  return seen * tuning.sparse_cases <= cases * whole->varying.size;
}

/* For each case, the nodes of the varying observables that it has. */
static lists list_observations(pool *scratch, const view *whole) {
  lists cases_of = {0};
  for (size_t n = 0, i = 0; n < first_gate(whole->net); n++) {
    bool varies = i < whole->varying.size && whole->varying.at[i] == n;
    for (uint32_t block = 0; varies && block < whole->blocks; block++)
      for (uint64_t lanes = view_block(whole, block)[i]; lanes; lanes &= lanes - 1)
        PUSH(scratch, cases_of.items, 64 * block + (uint32_t)__builtin_ctzll(lanes));
    i += varies;
    lists_close(scratch, &cases_of);
  }
  return lists_transpose(scratch, &cases_of, whole->known.case_count);
}

static lists list_penalties(pool *scratch, const view *whole) {
  lists nodes = {0};
  for (size_t i = 0; i < whole->penalties.size; i++) {
    PUSH(scratch, nodes.items, node_of(whole->penalties.at[i].signal));
    lists_close(scratch, &nodes);
  }
  return lists_transpose(scratch, &nodes, (uint32_t)whole->net->nodes.size);
}

static void add_penalty(spreader *self, uint32_t place, uint32_t index) {
  penalty term = self->whole->penalties.at[place];
  term.signal = wire_image(self->image, term.signal);
  term.index = index;
  if (term.signal != WIRE_FALSE && place < self->whole->violations)
    PUSH(self->owner, self->flat->penalties, term);
  else if (term.signal != WIRE_FALSE)
    PUSH(self->scratch, self->others, term);
}

static void add_case(spreader *self, uint32_t index, u32_vector observed, bool *met) {
  u32_vector *reached = &self->reached;
  net_reach(self->whole->net, &self->readers, observed, self->scratch, met, reached);
  for (size_t i = 0; i < observed.size; i++)
    self->image[observed.at[i]] = WIRE_TRUE;
  net_copy_nodes(self->net, self->whole->net,
                 (u32_vector){reached->at + observed.size, reached->size - observed.size, 0},
                 self->image);
  for (size_t i = 0; i < reached->size; i++)
    EACH_ITEM (place, &self->penalties_at, reached->at[i]) {
      add_penalty(self, *place, index);
      self->first_untouched[*place] += self->first_untouched[*place] == index;
    }
  for (size_t i = 0; i < reached->size; i++)
    self->image[reached->at[i]] = self->base[reached->at[i]];
}

static bool add_cases(spreader *self) {
  const view *whole = self->whole;
  lists observed = list_observations(self->scratch, whole);
  bool *met = NEW(self->scratch, bool, whole->net->nodes.size);
  uint64_t room = tuning.sparse_copies * (whole->net->nodes.size + observed.items.size);
  for (uint32_t index = 0; index < whole->known.case_count; index++) {
    job_poll();
    add_case(self, index,
             (u32_vector){observed.items.at + observed.bounds.at[index],
                          lists_size(&observed, index), 0},
             met);
    if (self->reached.size > room)
      return false;
    room -= self->reached.size;
  }
  for (uint32_t place = 0; place < whole->penalties.size; place++)
    if (self->first_untouched[place] < whole->known.case_count)
      add_penalty(self, place, self->first_untouched[place]);
  return true;
}

view *view_flatten_sparse(pool *parent, const view *whole) {
  if (!observes_little(whole))
    return NULL;
  pool *owner = pool_child(parent), *scratch = pool_child(owner);
  size_t nodes = whole->net->nodes.size;
  network *net = net_create(owner, whole->layout.bits, 0, whole->net->gates.count);
  spreader self = {.owner = owner,
                   .scratch = scratch,
                   .whole = whole,
                   .flat = flat_view_on(owner, whole, net),
                   .net = net,
                   .readers = net_readers(whole->net, scratch, whole->cone),
                   .penalties_at = list_penalties(scratch, whole),
                   .base = NEW(scratch, wire, nodes),
                   .image = NEW(scratch, wire, nodes),
                   .first_untouched = NEW(scratch, uint32_t, whole->penalties.size)};
  for (size_t i = 0; i < whole->genes.size; i++)
    self.base[node_of(gene_wire(whole->genes.at[i]))] = gene_wire(whole->genes.at[i]);
  net_copy(net, whole->net, whole->cone, self.base);
  memcpy(self.image, self.base, nodes * sizeof(wire));
  if (!add_cases(&self)) {
    pool_clear(owner);
    return NULL;
  }
  flat_view_close(owner, self.flat, self.others.at, self.others.size);
  pool_clear(scratch);
  return self.flat;
}
