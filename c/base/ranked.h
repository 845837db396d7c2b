/* Things in order of merit, with ties broken at random. */
#ifndef LAMARCK_BASE_RANKED_H
#define LAMARCK_BASE_RANKED_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  double merit;
  uint32_t luck, index;
} ranked;

/* No two are equal, so any sort gives one order. */
static inline bool ranked_before(ranked one, ranked other) {
  if (one.merit != other.merit)
    return one.merit > other.merit;
  return one.luck != other.luck ? one.luck < other.luck : one.index < other.index;
}

/* For putting integers that are not negative in ascending order. A merit alone would round them. */
static inline ranked ranked_by_integer(int64_t integer, uint32_t index) {
  return (ranked){-(double)(integer >> 32), (uint32_t)integer, index};
}

static inline int64_t ranked_integer(ranked item) {
  return (int64_t)-item.merit << 32 | item.luck;
}

void ranked_sort(ranked *items, size_t count);

/* Moves the best `wanted` to the front, in no order. */
void ranked_select(ranked *items, size_t count, size_t wanted);

#endif
