/* Bit strings as GMP limb arrays. Bits past the end of a string are zero. */
#ifndef LAMARCK_BASE_BITS_H
#define LAMARCK_BASE_BITS_H

#include <gmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef mp_limb_t limb;

_Static_assert(GMP_NUMB_BITS == 64, "lamarck needs 64-bit limbs");

/* How many bits it takes to write a number, which is none for 0. */
static inline uint32_t bit_length(uint64_t number) {
  return number ? 64 - (uint32_t)__builtin_clzll(number) : 0;
}

/* At least one, since GMP takes no empty operand. */
static inline size_t bits_limbs(size_t bits) {
  return bits ? (bits + 63) / 64 : 1;
}

static inline bool bits_get(const limb *string, size_t bit) {
  return string[bit / 64] >> (bit % 64) & 1;
}

static inline void bits_set(limb *string, size_t bit) {
  string[bit / 64] |= (limb)1 << (bit % 64);
}

static inline void bits_flip(limb *string, size_t bit) {
  string[bit / 64] ^= (limb)1 << (bit % 64);
}

static inline void bits_copy(limb *to, const limb *from, size_t limbs) {
  mpn_copyi(to, from, (mp_size_t)limbs);
}

static inline void bits_clear(limb *string, size_t limbs) {
  mpn_zero(string, (mp_size_t)limbs);
}

static inline size_t bits_count(const limb *string, size_t limbs) {
  return mpn_popcount(string, (mp_size_t)limbs);
}

static inline bool bits_equal(const limb *one, const limb *other, size_t limbs) {
  return mpn_cmp(one, other, (mp_size_t)limbs) == 0;
}

/* The first set bit at or after `from`, or 64 * limbs. */
static inline size_t bits_next(const limb *string, size_t limbs, size_t from) {
  for (size_t i = from / 64; i < limbs; i++) {
    limb rest = i == from / 64 ? string[i] & (~(limb)0 << (from % 64)) : string[i];
    if (rest)
      return 64 * i + (size_t)__builtin_ctzll(rest);
  }
  return 64 * limbs;
}

#define EACH_BIT(bit, string, limbs)                                                               \
  for (size_t bit = bits_next(string, limbs, 0); (bit) < 64 * (limbs);                             \
       (bit) = bits_next(string, limbs, (bit) + 1))

#endif
