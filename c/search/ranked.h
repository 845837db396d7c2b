/* Things in order of merit, with ties broken at random. */
#ifndef LAMARCK_RANKED_H
#define LAMARCK_RANKED_H

#include <stdint.h>
#include <stdlib.h>

typedef struct {
  double merit;
  uint32_t luck, index;
} ranked;

/* Negative if the first is better. No two compare equal, so any sort gives one order. */
static inline int ranked_compare(const void *one, const void *other) {
  const ranked *a = one, *b = other;
  if (a->merit != b->merit)
    return a->merit > b->merit ? -1 : 1;
  if (a->luck != b->luck)
    return a->luck < b->luck ? -1 : 1;
  return (a->index > b->index) - (a->index < b->index);
}

static inline void ranked_sort(ranked *items, size_t count) {
  if (count)
    qsort(items, count, sizeof(ranked), ranked_compare);
}

#endif
