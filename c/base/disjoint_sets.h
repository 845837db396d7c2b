/* Disjoint sets of numbers, in which each has a parent and a root is its own. */
#ifndef LAMARCK_BASE_DISJOINT_SETS_H
#define LAMARCK_BASE_DISJOINT_SETS_H

#include <stdint.h>

/* Halves the path on its way. */
static inline uint32_t root_of(uint32_t *parents, uint32_t item) {
  while (parents[item] != item)
    item = parents[item] = parents[parents[item]];
  return item;
}

#endif
