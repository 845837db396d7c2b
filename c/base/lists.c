#include "base/lists.h"

#include <assert.h>

#include "base/job.h"

void lists_close(pool *owner, lists *all) {
  if (all->items.size >= UINT32_MAX)
    job_abort_at_limit("list_items");
  RESERVE(owner, all->items, 1); /* so that even an empty list has an address */
  if (!all->bounds.size)
    PUSH(owner, all->bounds, 0);
  PUSH(owner, all->bounds, (uint32_t)all->items.size);
}

lists lists_transpose(pool *owner, const lists *all, uint32_t range) {
  size_t size = all->items.size, count = (size_t)range + 1;
  lists made = {{NEW(owner, uint32_t, size + 1), size, size + 1},
                {NEW(owner, uint32_t, count), count, count}};
  for (size_t i = 0; i < size; i++) {
    assert(all->items.at[i] < range);
    made.bounds.at[all->items.at[i]]++;
  }
  for (uint32_t number = 0; number < range; number++)
    made.bounds.at[number + 1] += made.bounds.at[number];
  for (uint32_t list = lists_count(all); list-- > 0;)
    EACH_ITEM (item, all, list)
      made.items.at[--made.bounds.at[*item]] = list;
  return made;
}
