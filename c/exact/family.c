#include "exact/family.h"

#include "base/job.h"
#include "base/rng.h"

family *family_create(pool *owner, const int64_t *costs) {
  family *all = NEW(owner, family, 1);
  all->costs = costs;
  while (all->branches.size <= FAMILY_END)
    PUSH(owner, all->branches, (branch){0});
  return all;
}

void family_close(pool *owner, family *all, uint32_t root) {
  all->root = root;
  all->cheapest = NEW(owner, int64_t, all->branches.size);
  all->cheapest[FAMILY_NONE] = INT64_MAX;
  for (size_t at = FAMILY_END + 1; at < all->branches.size; at++) {
    branch here = all->branches.at[at];
    all->cheapest[at] =
        MIN(all->cheapest[here.without], all->costs[here.gene] + all->cheapest[here.with]);
  }
}

/* A branch of the whole family, as it is reached with some of the slack left. */
typedef struct {
  uint32_t at, sibling; /* the one before it for the same branch, or NO_ITEM */
  int64_t left;
  uint32_t without, with, number;
} visit;

typedef struct {
  pool *scratch;
  int64_t *dearest; /* for each branch, the most that detours from there on add up to */
  uint32_t *last;   /* for each branch its last visit, from 1 */
  VECTOR(visit) visits;
  hash_index index;
  visit sought;
} window;

static bool is_sought(const void *key, uint32_t item) {
  const window *self = key;
  return self->visits.at[item].at == self->sought.at &&
         self->visits.at[item].left == self->sought.left;
}

/* Slack that no path can use is given up, so that visits merge. */
static uint32_t visit_with(window *self, uint32_t at, int64_t left) {
  if (left < 0 || at <= FAMILY_END)
    return left < 0 ? FAMILY_NONE : at;
  self->sought =
      (visit){.at = at, .sibling = self->last[at] - 1, .left = MIN(left, self->dearest[at])};
  uint32_t hash = (uint32_t)rng_mix(rng_mix(at) + (uint64_t)self->sought.left);
  uint32_t item = index_find(&self->index, hash, is_sought, self);
  if (item != NO_ITEM)
    return item;
  item = (uint32_t)self->visits.size;
  PUSH(self->scratch, self->visits, self->sought);
  index_add(self->scratch, &self->index, hash, item);
  self->last[at] = item + 1;
  return item;
}

static bool visit_all(window *self, const family *all, int64_t grain, size_t most) {
  for (uint32_t at = all->root; at > FAMILY_END; at--)
    for (uint32_t item = self->last[at] - 1; item != NO_ITEM;
         item = self->visits.at[item].sibling) {
      if (item % 4096 == 0)
        job_poll();
      if (self->visits.size > most)
        return false;
      branch here = all->branches.at[at];
      int64_t left = self->visits.at[item].left;
      uint32_t without =
          visit_with(self, here.without, left - family_detour(all, at, false) / grain);
      uint32_t with = visit_with(self, here.with, left - family_detour(all, at, true) / grain);
      self->visits.at[item].without = without;
      self->visits.at[item].with = with;
    }
  return true;
}

const family *family_within(pool *parent, const family *all, int64_t slack, int64_t grain,
                            size_t most) {
  window self = {.scratch = pool_child(parent)};
  self.dearest = NEW(self.scratch, int64_t, all->branches.size);
  self.last = NEW(self.scratch, uint32_t, all->branches.size);
  for (uint32_t at = FAMILY_END + 1; at <= all->root; at++) {
    branch here = all->branches.at[at];
    self.dearest[at] = family_detour(all, at, true) / grain + self.dearest[here.with];
    if (here.without != FAMILY_NONE)
      self.dearest[at] =
          MAX(self.dearest[at], family_detour(all, at, false) / grain + self.dearest[here.without]);
  }
  for (uint32_t end = FAMILY_NONE; end <= FAMILY_END; end++)
    PUSH(self.scratch, self.visits, (visit){.number = end});
  uint32_t root = visit_with(&self, all->root, slack / grain);
  family *near = visit_all(&self, all, grain, most) ? family_create(parent, all->costs) : NULL;
  for (uint32_t at = FAMILY_END + 1; near && at <= all->root; at++)
    for (uint32_t item = self.last[at] - 1; item != NO_ITEM; item = self.visits.at[item].sibling) {
      visit *here = &self.visits.at[item];
      branch made = {all->branches.at[at].gene, self.visits.at[here->without].number,
                     self.visits.at[here->with].number};
      here->number = made.with == FAMILY_NONE ? made.without : (uint32_t)near->branches.size;
      if (made.with != FAMILY_NONE)
        PUSH(parent, near->branches, made);
    }
  if (near)
    family_close(parent, near, self.visits.at[root].number);
  pool_clear(self.scratch);
  return near;
}
