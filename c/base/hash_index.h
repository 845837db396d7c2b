/* A hash index over items that are numbered and stored elsewhere. Zeroed, it is empty. */
#ifndef LAMARCK_BASE_HASH_INDEX_H
#define LAMARCK_BASE_HASH_INDEX_H

#include <stdbool.h>

#include "base/pool.h"

#define NO_ITEM UINT32_MAX

typedef struct {
  uint32_t hash, successor; /* the item plus 1, so that 0 is a free slot */
} index_slot;

typedef struct {
  index_slot *slots;
  size_t room, count; /* room is a power of two, and at least twice the count */
} hash_index;

typedef bool (*item_test)(const void *wanted, uint32_t item);

static inline uint32_t index_find(const hash_index *index, uint32_t hash, item_test is_wanted,
                                  const void *wanted) {
  if (!index->room)
    return NO_ITEM;
  for (size_t at = hash;; at++) {
    index_slot slot = index->slots[at & (index->room - 1)];
    if (!slot.successor || (slot.hash == hash && is_wanted(wanted, slot.successor - 1)))
      return slot.successor - 1;
  }
}

/* Makes room for so many items in all, which saves growing step by step. */
void index_reserve(pool *owner, hash_index *index, size_t count);

/* The caller has made sure that the index has no equal item. */
void index_add(pool *owner, hash_index *index, uint32_t hash, uint32_t item);

/* Adds a word to a running hash. Its low bits are poor: take the upper half, or pass the result
   through rng_mix(). */
static inline uint64_t hash_step(uint64_t hash, uint64_t word) {
  return ((hash << 23 | hash >> 41) ^ word) * 0x9e3779b97f4a7c15U;
}

#endif
