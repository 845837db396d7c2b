/* A path is told by its detours: the branches at which it does not go the cheapest way (Eppstein,
   "Finding the k shortest paths", 1998). Taking a path from the queue adds two: the one with its
   best further detour, and the one with the next best in place of its last. */
#include "exact/cheapest_paths.h"

typedef struct {
  int64_t excess;
  uint32_t parent; /* the path without its last detour */
  uint32_t at;     /* that detour; 0 for the cheapest path */
} path;

struct cheapest_paths {
  pool *owner;
  const family *all;
  VECTOR(path) paths;
  u32_vector queue; /* a binary heap */
  u32_vector detours;
};

static bool comes_first(const cheapest_paths *self, uint32_t one, uint32_t other) {
  int64_t mine = self->paths.at[one].excess, theirs = self->paths.at[other].excess;
  return mine != theirs ? mine < theirs : one < other;
}

static void enqueue(cheapest_paths *self, path made) {
  uint32_t item = (uint32_t)self->paths.size;
  PUSH(self->owner, self->paths, made);
  size_t place = self->queue.size;
  PUSH(self->owner, self->queue, item);
  for (; place && comes_first(self, item, self->queue.at[(place - 1) / 2]); place = (place - 1) / 2)
    self->queue.at[place] = self->queue.at[(place - 1) / 2];
  self->queue.at[place] = item;
}

static uint32_t dequeue(cheapest_paths *self) {
  uint32_t *heap = self->queue.at, first = heap[0], last = heap[--self->queue.size];
  size_t place = 0;
  for (size_t child = 1; child < self->queue.size; place = child, child = 2 * child + 1) {
    child += child + 1 < self->queue.size && comes_first(self, heap[child + 1], heap[child]);
    if (comes_first(self, last, heap[child]))
      break;
    heap[place] = heap[child];
  }
  heap[place] = last;
  return first;
}

cheapest_paths *cheapest_paths_create(pool *owner, const family *all) {
  cheapest_paths *self = NEW(owner, cheapest_paths, 1);
  *self = (cheapest_paths){.owner = owner, .all = all};
  if (all->root != FAMILY_NONE)
    enqueue(self, (path){0});
  return self;
}

static bool cheapest_has_gene(const family *all, uint32_t at) {
  return family_detour(all, at, true) == 0;
}

static uint32_t follow(const family *all, uint32_t at, bool with) {
  return with ? all->branches.at[at].with : all->branches.at[at].without;
}

/* Adds the path with one more detour than `parent`: the best of those that come after a given one,
   in order of their cost and then from the root down. */
static void extend(cheapest_paths *self, uint32_t parent, int64_t after_cost, uint32_t after) {
  const family *all = self->all;
  path from = self->paths.at[parent];
  int64_t least = INT64_MAX;
  uint32_t best = 0;
  for (uint32_t at = from.at ? follow(all, from.at, !cheapest_has_gene(all, from.at)) : all->root;
       at > FAMILY_END;) {
    bool with = cheapest_has_gene(all, at);
    int64_t cost = family_detour(all, at, !with);
    if (cost < least && (cost > after_cost || (cost == after_cost && at < after))) {
      least = cost;
      best = at;
    }
    at = follow(all, at, with);
  }
  if (best)
    enqueue(self, (path){from.excess + least, parent, best});
}

bool cheapest_paths_next(cheapest_paths *self, limb *chromosome) {
  if (!self->queue.size)
    return false;
  const family *all = self->all;
  uint32_t item = dequeue(self);
  path taken = self->paths.at[item];
  for (path each = taken; each.at; each = self->paths.at[each.parent])
    PUSH(self->owner, self->detours, each.at);
  for (uint32_t at = all->root; at > FAMILY_END;) {
    bool detour = self->detours.size && self->detours.at[self->detours.size - 1] == at;
    bool with = cheapest_has_gene(all, at) != detour;
    self->detours.size -= detour;
    if (with)
      bits_set(chromosome, all->branches.at[at].gene);
    at = follow(all, at, with);
  }
  if (taken.at)
    extend(self, taken.parent, taken.excess - self->paths.at[taken.parent].excess, taken.at);
  extend(self, item, -1, 0);
  return true;
}
