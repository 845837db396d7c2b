#include "exact/revision_list.h"

#include "base/rng.h"

typedef struct {
  const lists *members;
  const limb *revision;
  size_t size;
} revision_key;

static bool is_revision(const void *wanted, uint32_t item) {
  const revision_key *key = wanted;
  EACH_ITEM (gene, key->members, item)
    if (!bits_get(key->revision, *gene))
      return false;
  return lists_size(key->members, item) == key->size;
}

static uint32_t hash_members(const view *view, const limb *revision) {
  uint64_t hash = 0;
  EACH_BIT (gene, revision, view->member_limbs)
    hash = rng_mix(hash + gene + 1);
  return (uint32_t)hash;
}

uint32_t revision_list_find(const revision_list *all, const view *view, const limb *revision) {
  revision_key key = {&all->members, revision, bits_count(revision, view->member_limbs)};
  return index_find(&all->index, hash_members(view, revision), is_revision, &key);
}

bool revision_list_add(revision_list *all, const view *view, const limb *revision) {
  if (revision_list_find(all, view, revision) != NO_ITEM)
    return false;
  index_add(all->owner, &all->index, hash_members(view, revision), lists_count(&all->members));
  EACH_BIT (gene, revision, view->member_limbs)
    PUSH(all->owner, all->members.items, (uint32_t)gene);
  lists_close(all->owner, &all->members);
  PUSH(all->owner, all->costs, view_cost(view, revision));
  return true;
}

void revision_list_get(const revision_list *all, uint32_t which, limb *chromosome) {
  EACH_ITEM (gene, &all->members, which)
    bits_set(chromosome, *gene);
}
