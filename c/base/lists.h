/* Lists of numbers, stored end to end. Zeroed, there are none. */
#ifndef LAMARCK_BASE_LISTS_H
#define LAMARCK_BASE_LISTS_H

#include "base/pool.h"

/* A list is made by pushing its items and then calling lists_close(). */
typedef struct {
  u32_vector items;
  u32_vector bounds; /* list i is items[bounds[i]] up to items[bounds[i + 1]] */
} lists;

void lists_close(pool *owner, lists *all);

static inline uint32_t lists_count(const lists *all) {
  return all->bounds.size ? (uint32_t)all->bounds.size - 1 : 0;
}

static inline uint32_t lists_size(const lists *all, uint32_t list) {
  return all->bounds.at[list + 1] - all->bounds.at[list];
}

/* For each number below `range`, the lists that have it, in order. */
lists lists_transpose(pool *owner, const lists *all, uint32_t range);

/* `item` points to each item of a list in turn. */
#define EACH_ITEM(item, all, list)                                                                 \
  for (const uint32_t *item = (all)->items.at + (all)->bounds.at[list],                            \
                      *item##_end = item + lists_size(all, list);                                  \
       item < item##_end; item++)

#endif
