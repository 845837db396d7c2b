/* Binned rows, stored twice: by column for finding the rows that meet a condition, and by row for
   counting into histograms.

   A set of examples is a bit string of `limbs` limbs, a whole number of blocks. By column, plane p
   of a feature is the set whose bin has bit p. By row, an example lists the slots of its values,
   leaving out each feature's usual slot, which is counted by subtraction. Such a list is filled up
   to whole groups with idle slots, which lie past the end of a histogram. */
#ifndef LAMARCK_RULES_EXAMPLES_H
#define LAMARCK_RULES_EXAMPLES_H

#include "rules/rule.h"

enum { BLOCK_LIMBS = 4, SLOT_GROUP = 4 };

/* Compiles a function for wider vectors too, and picks one when the library is loaded. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_THREAD__)
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORISED
#endif

typedef limb block __attribute__((vector_size(BLOCK_LIMBS * sizeof(limb)), aligned(8), may_alias));

#define BLOCK(set, first_limb) (*(block *)((set) + (first_limb)))

typedef struct {
  limb *present, *planes;
  uint32_t plane_count, usual_slot;
} binned_column;

typedef struct {
  const scheme *terms;
  u32_vector rows; /* the source's row of each example */
  size_t limbs;
  limb *all, *by_class;
  uint16_t *classes;
  uint32_t *weights, even_weight; /* NULL if all have that one */
  binned_column *columns;
  size_t *starts; /* example i has slots[starts[i]] up to slots[starts[i + 1]] */
  void *slots;
  size_t slot_size; /* 2 bytes, or 4 where the words are very many */
} examples;

examples *examples_create(pool *owner, const scheme *terms, u32_vector rows);

/* The same examples, of which only those in a set count. */
examples *examples_part(pool *owner, const examples *of, limb *set);

static inline uint32_t example_weight(const examples *of, size_t example) {
  return of->weights ? of->weights[example] : of->even_weight;
}

/* The weight of some of the 64 examples of one limb. */
static inline int64_t examples_weigh_limb(const examples *of, size_t index, limb some) {
  if (!of->weights)
    return (int64_t)__builtin_popcountll(some) * example_weight(of, 0);
  int64_t weight = 0;
  for (; some; some &= some - 1)
    weight += of->weights[64 * index + (size_t)__builtin_ctzll(some)];
  return weight;
}

/* Room for some empty sets, one after another. */
limb *examples_sets(pool *owner, const examples *of, size_t count);

static inline const limb *examples_of_class(const examples *of, uint32_t class) {
  return of->by_class + class * of->limbs;
}

/* Sets `to` to those of `among` that meet the condition. The two may be the same set. */
void examples_meeting(const examples *of, condition met, const limb *among, limb *to);

void examples_covered(const examples *of, const rule *by, const limb *among, limb *to);

/* The condition is not a set. */
bool example_meets(const examples *of, uint32_t example, condition met);

#endif
