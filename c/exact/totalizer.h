/* Counting literals in unary, up to a bound that grows on demand: the totalizer of Bailleux and
   Boufkhad (2003), made incremental as by Martins, Joshi, Manquinho and Lynce ("Incremental
   cardinality constraints for MaxSAT", 2014). */
#ifndef LAMARCK_EXACT_TOTALIZER_H
#define LAMARCK_EXACT_TOTALIZER_H

#include "exact/sat.h"

typedef struct totalizer {
  struct totalizer *left, *right;
  uint32_t size;           /* the literals below */
  literal_vector at_least; /* entry i is implied when more than i of them hold */
} totalizer;

totalizer *totalizer_create(pool *owner, const literal *literals, uint32_t count);

/* A literal that is implied when `count` of the literals hold, from 1 to their number. */
literal totalizer_at_least(totalizer *tree, sat *formula, uint32_t count);

#endif
