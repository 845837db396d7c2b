#include "network/staircase.h"

#include <string.h>

#include "base/ranked.h"

enum { NEVER, ALWAYS };

/* Far beyond any total, and with room to add a weight. */
#define BOUNDLESS ((int64_t)3 << 61)

/* The needs from `low` to `high`, which one step answers. */
typedef struct {
  int64_t low, high;
  uint32_t step;
} span;

typedef struct {
  uint32_t place, with, without;
} step;

typedef struct {
  pool *scratch;
  int64_t *left;        /* the weight from each place on, with the heaviest items first */
  VECTOR(span) * known; /* for each place, in ascending order */
  VECTOR(step) steps;
  size_t most;
} planner;

static size_t first_reaching(const planner *self, uint32_t place, int64_t need) {
  size_t low = 0, high = self->known[place].size;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (self->known[place].at[middle].high < need)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

// NOLINTNEXTLINE(misc-no-recursion): once for each item, and the caller limits those
static span plan(planner *self, uint32_t place, int64_t need) {
  if (need <= 0 || self->steps.size > self->most)
    return (span){-BOUNDLESS, 0, ALWAYS};
  if (need > self->left[place])
    return (span){self->left[place] + 1, BOUNDLESS, NEVER};
  size_t at = first_reaching(self, place, need);
  __auto_type known = &self->known[place];
  if (at < known->size && known->at[at].low <= need)
    return known->at[at];
  int64_t weight = self->left[place] - self->left[place + 1];
  span with = plan(self, place + 1, need - weight), without = plan(self, place + 1, need);
  span made = {MAX(with.low + weight, without.low), MIN(with.high + weight, without.high),
               (uint32_t)self->steps.size};
  PUSH(self->scratch, self->steps, (step){place, with.step, without.step});
  PUSH(self->scratch, *known, made);
  memmove(known->at + at + 1, known->at + at, (known->size - 1 - at) * sizeof(span));
  return known->at[at] = made;
}

bool build_staircase(network *net, const wire *items, const uint64_t *weights, size_t count,
                     uint64_t need, size_t most, wire *reached) {
  pool *scratch = pool_child(net->owner);
  ranked *order = NEW(scratch, ranked, count);
  for (uint32_t i = 0; i < count; i++)
    order[i] = (ranked){(double)weights[i], 0, i};
  ranked_sort(order, count);
  planner self = {.scratch = scratch, .left = NEW(scratch, int64_t, count + 1), .most = most};
  self.known = pool_alloc(scratch, count, sizeof *self.known);
  for (size_t place = count; place-- > 0;)
    self.left[place] = self.left[place + 1] + (int64_t)weights[order[place].index];
  while (self.steps.size <= ALWAYS)
    PUSH(scratch, self.steps, (step){0});
  uint32_t root = plan(&self, 0, (int64_t)need).step;
  bool small = self.steps.size <= most;
  wire *wires = NEW(scratch, wire, self.steps.size);
  wires[ALWAYS] = WIRE_TRUE;
  for (size_t i = ALWAYS + 1; small && i < self.steps.size; i++) {
    step each = self.steps.at[i];
    wires[i] = net_or(net, net_and(net, items[order[each.place].index], wires[each.with]),
                      wires[each.without]);
  }
  *reached = small ? wires[root] : *reached;
  pool_clear(scratch);
  return small;
}
