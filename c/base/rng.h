/* Seeded random numbers that are the same on every machine: SplitMix64 (Steele, Lea and Flood,
   "Fast splittable pseudorandom number generators", 2014). */
#ifndef LAMARCK_BASE_RNG_H
#define LAMARCK_BASE_RNG_H

#include <stdint.h>

typedef struct {
  uint64_t state;
} rng;

/* Also serves as a hash of one word. */
static inline uint64_t rng_mix(uint64_t word) {
  word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9U;
  word = (word ^ (word >> 27)) * 0x94d049bb133111ebU;
  return word ^ (word >> 31);
}

/* One of the independent streams of a seed. */
static inline rng rng_stream(uint64_t seed, uint64_t stream) {
  return (rng){rng_mix(rng_mix(seed + 1) + stream)};
}

static inline uint64_t rng_word(rng *random) {
  return rng_mix(random->state += 0x9e3779b97f4a7c15U);
}

static inline uint32_t rng_below(rng *random, uint32_t bound) {
  return (uint32_t)(((rng_word(random) >> 32) * bound) >> 32);
}

/* In [0, 1). */
static inline double rng_unit(rng *random) {
  return (double)(rng_word(random) >> 11) * 0x1p-53;
}

/* Moves a uniform sample of `wanted` items to the front. */
static inline void rng_sample(rng *random, uint32_t *items, uint32_t count, uint32_t wanted) {
  for (uint32_t i = 0; i < wanted && i < count; i++) {
    uint32_t j = i + rng_below(random, count - i), item = items[j];
    items[j] = items[i];
    items[i] = item;
  }
}

#endif
