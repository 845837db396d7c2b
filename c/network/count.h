/* Counting in a network. */
#ifndef LAMARCK_NETWORK_COUNT_H
#define LAMARCK_NETWORK_COUNT_H

#include "network/network.h"

enum { COUNT_BITS = 33 };

/* A large count also tells how far it is from changing, which gives the search a slope: `margin` is
   the count less the need, in two's complement without its sign. */
typedef struct {
  wire reached;
  uint32_t bits; /* 0 for a small count */
  wire margin[COUNT_BITS];
} threshold;

/* Whether at least `need` of the items are true. The array is used up. */
void count_at_least(network *net, wire *items, size_t count, uint32_t need, threshold *result);

#endif
