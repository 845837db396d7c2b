/* Random parts of a table's rows. */
#ifndef LAMARCK_RULES_SAMPLE_H
#define LAMARCK_RULES_SAMPLE_H

#include "base/bits.h"
#include "base/rng.h"
#include "table/table.h"

/* A bit string of `limbs` limbs with `wanted` of the first `count` bits set. */
limb *random_subset(pool *owner, size_t limbs, uint32_t count, uint32_t wanted, rng *random);

/* The rows that have a class are dealt into folds, class by class, so that the folds are alike. */
typedef struct {
  uint32_t fold, folds; /* no folds at all means that every row is outside */
  uint32_t first;       /* the fold that is dealt to first */
  uint64_t seed;
} fold_choice;

/* The rows with a class and a weight that are inside the chosen fold, or outside it, in order. */
u32_vector fold_rows(pool *owner, const table *source, fold_choice choice, bool inside);

#endif
