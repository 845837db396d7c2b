/* Counting in a network, with weights or without. */
#ifndef LAMARCK_NETWORK_COUNT_H
#define LAMARCK_NETWORK_COUNT_H

#include "network/network.h"

enum { MARGIN_BITS = 64 };

/* A large count or a comparison also tells how far it is from changing, which gives the search a
   slope. `margin` is the total less the need, in two's complement without its sign. */
typedef struct {
  wire reached;
  uint32_t bits; /* 0 if there is no margin */
  wire margin[MARGIN_BITS];
  int32_t unit;  /* the digit that is worth about one item */
  bool absolute; /* the margin is a distance, whichever the value */
} threshold;

/* Whether the weights of the true items add up to `need` or more. Without weights each has 1. Both
   arrays are used up. The weights add up to less than 2^63. */
void count_at_least(network *net, wire *items, uint64_t *weights, size_t count, uint64_t need,
                    threshold *result);

#endif
