/* A path is told by its detours: the branches at which it does not go the cheapest way (Eppstein,
   "Finding the k shortest paths", 1998). Taking a path from the queue adds two: the one with its
   best further detour, and the one with the next best in place of its last. */
#include "exact/cheapest_paths.h"

typedef struct {
  int64_t excess;
  uint32_t parent; /* the path without its last detour */
  uint32_t at;     /* that detour; 0 for the cheapest path */
} path;

/* The cheapest way on from a branch. */
typedef struct {
  int64_t detour;     /* what the other way costs more */
  uint32_t next;      /* the branch that it leads to */
  uint32_t next_gene; /* the first branch from here on whose gene it has */
  uint32_t best;      /* the first with the least detour; 0 if none has one */
} way;

struct cheapest_paths {
  pool *owner;
  const family *all;
  way *ways;
  VECTOR(path) paths;
  u32_vector queue; /* a binary heap */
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

static bool cheapest_has_gene(const family *all, uint32_t at) {
  return family_detour(all, at, true) == 0;
}

static uint32_t follow(const family *all, uint32_t at, bool with) {
  return with ? all->branches.at[at].with : all->branches.at[at].without;
}

cheapest_paths *cheapest_paths_create(pool *owner, const family *all) {
  cheapest_paths *self = NEW(owner, cheapest_paths, 1);
  way *ways = NEW(owner, way, all->branches.size);
  *self = (cheapest_paths){.owner = owner, .all = all, .ways = ways};
  ways[FAMILY_NONE].detour = INT64_MAX;
  for (uint32_t at = FAMILY_END + 1; at < all->branches.size; at++) {
    bool with = cheapest_has_gene(all, at);
    uint32_t next = follow(all, at, with);
    int64_t detour = family_detour(all, at, !with);
    bool best = detour < INT64_MAX && detour <= ways[ways[next].best].detour;
    ways[at] = (way){detour, next, with ? at : ways[next].next_gene, best ? at : ways[next].best};
  }
  if (all->root != FAMILY_NONE)
    enqueue(self, (path){0});
  return self;
}

/* Where a path goes on after its last detour. */
static uint32_t tail_of(const family *all, path whole) {
  return whole.at ? follow(all, whole.at, !cheapest_has_gene(all, whole.at)) : all->root;
}

/* The detour after `last` on the way from `at`, in order of their cost and then from the root down.
   It is 0 if there is none. */
static uint32_t next_detour(const way *ways, uint32_t at, uint32_t last) {
  uint32_t best = 0;
  for (; at > last; at = ways[at].next)
    if (ways[at].detour > ways[last].detour && ways[at].detour < ways[best].detour)
      best = at;
  for (at = ways[last].next; ways[ways[at].best].detour < ways[best].detour; at = ways[at].next)
    if (ways[ways[at].best].detour >= ways[last].detour)
      return ways[at].best;
    else if (ways[at].detour >= ways[last].detour && ways[at].detour < ways[best].detour)
      best = at;
  return best;
}

static void extend(cheapest_paths *self, uint32_t parent, uint32_t detour) {
  if (detour)
    enqueue(self,
            (path){self->paths.at[parent].excess + self->ways[detour].detour, parent, detour});
}

/* Sets the genes on the cheapest way from a branch, down to just before another. */
static void take_genes(const cheapest_paths *self, uint32_t at, uint32_t end, limb *chromosome) {
  for (at = self->ways[at].next_gene; at > end; at = self->ways[self->ways[at].next].next_gene)
    bits_set(chromosome, self->all->branches.at[at].gene);
}

bool cheapest_paths_next(cheapest_paths *self, limb *chromosome) {
  if (!self->queue.size)
    return false;
  const family *all = self->all;
  uint32_t item = dequeue(self), end = FAMILY_END;
  path taken = self->paths.at[item];
  for (path each = taken;; each = self->paths.at[each.parent]) {
    take_genes(self, tail_of(all, each), end, chromosome);
    if (!(end = each.at))
      break;
    if (!cheapest_has_gene(all, end))
      bits_set(chromosome, all->branches.at[end].gene);
  }
  if (taken.at)
    extend(self, taken.parent,
           next_detour(self->ways, tail_of(all, self->paths.at[taken.parent]), taken.at));
  extend(self, item, self->ways[tail_of(all, taken)].best);
  return true;
}
