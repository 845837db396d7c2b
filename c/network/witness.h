/* Where a chromosome keeps its _witness_: the value of each free input in each case.

   The genes come first, up to a whole limb. Then each free input has a row with a bit for each
   case, so that a block of cases is part of one limb. A witness is learned and inherited with the
   genes, and so it never takes a search to verify that a chromosome fits. */
#ifndef LAMARCK_NETWORK_WITNESS_H
#define LAMARCK_NETWORK_WITNESS_H

#include "network/compiled.h"

typedef struct {
  uint32_t first;        /* the first bit of the witness */
  uint32_t stride;       /* of a row: a power of two, or a multiple of 64 */
  uint32_t first_excuse; /* the first bit of the excuses' rows */
  uint32_t bits;         /* of the whole chromosome; just the genes, if there is no free input */
} witness_layout;

witness_layout witness_layout_of(const compiled_program *compiled, uint32_t cases);

static inline uint32_t witness_bit(const witness_layout *layout, uint32_t free, uint32_t which) {
  return layout->first + free * layout->stride + which;
}

static inline uint32_t witness_input(const witness_layout *layout, size_t bit) {
  return (uint32_t)(bit - layout->first) / layout->stride;
}

static inline uint32_t witness_case(const witness_layout *layout, size_t bit) {
  return (uint32_t)(bit - layout->first) % layout->stride;
}

static inline bool is_unobservable_bit(const witness_layout *layout, size_t bit) {
  return bit >= layout->first && bit < layout->first_excuse;
}

/* The values of a free input in a block of 64 cases. */
static inline uint64_t witness_word(const witness_layout *layout, const limb *chromosome,
                                    uint32_t free, uint32_t block) {
  uint32_t bit = witness_bit(layout, free, 64 * block);
  uint64_t word = chromosome[bit / 64] >> bit % 64;
  return layout->stride < 64 ? word & (((uint64_t)1 << layout->stride) - 1) : word;
}

#endif
