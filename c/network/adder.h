/* Adding up bits of different weights in a network, modulo a power of two.

   Bits of one weight form a column, and each three of them give a bit of that column and one of the
   next (Wallace, "A suggestion for a fast multiplier", 1964). Counts, sums and products are all
   made so. */
#ifndef LAMARCK_NETWORK_ADDER_H
#define LAMARCK_NETWORK_ADDER_H

#include "base/bits.h"
#include "network/network.h"

typedef struct {
  pool *scratch;
  network *net;
  uint32_t width;
  u32_vector *columns;
  limb *constant; /* the bits that are known */
} adder;

/* It starts from a constant of that width, or from 0 if that is NULL. */
adder adder_start(pool *scratch, network *net, uint32_t width, const limb *constant);

/* Adds or subtracts 2^place if the wire is true. */
void adder_add(adder *self, wire bit, uint32_t place, bool subtracted);

/* The digits of the total, lowest first. */
wire *adder_finish(adder *self);

/* Returns the sum, and replaces the carry. */
wire full_adder(network *net, wire a, wire b, wire *carry);

#endif
