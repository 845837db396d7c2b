/* What one party knows: some constraints in some cases, as a network specialised to them.

   Observables that are the same in all these cases are folded away, with whatever no constraint
   then depends on. A view does not change, and threads share it. */
#ifndef LAMARCK_VIEW_H
#define LAMARCK_VIEW_H

#include "logic/compiled.h"
#include "logic/tape.h"

typedef struct {
  const limb *constraints; /* NULL for all */
  const uint32_t *cases;   /* indices into the case list; NULL for the first `case_count` */
  uint32_t case_count;
} scope;

/* A signal that should be false: a constraint's violation, or a bit of its gauge. */
typedef struct {
  wire signal;
  uint32_t constraint;
  float size; /* 1 for a violation */
} penalty;

typedef struct {
  const logic *compiled;
  const case_list *all_cases;
  scope known;
  size_t limbs; /* of a chromosome */
  const network *net;
  const bool *cone;          /* the nodes that the penalties depend on */
  limb *relevant;            /* the genes among them */
  u32_vector genes;          /* the same, listed */
  VECTOR(penalty) penalties; /* the violations first */
  uint32_t violations;
  /* Cases come in blocks of 64. A block has a word for each varying observable. */
  uint32_t blocks;
  u32_vector varying;
  const uint64_t *values;
  const tape *narrow, *wide;
} view;

const view *view_create(pool *owner, const logic *compiled, const case_list *cases, scope known);

/* The same knowledge, with the genes outside `free` held false. */
const view *view_restrict(pool *owner, const view *whole, const limb *free);

/* The lanes of a block that hold a case. */
static inline uint64_t view_lanes(const view *part, uint32_t block) {
  uint32_t left = part->known.case_count - 64 * block;
  return left < 64 ? ((uint64_t)1 << left) - 1 : ~(uint64_t)0;
}

static inline const uint64_t *view_block(const view *part, uint32_t block) {
  return part->values + block * part->varying.size;
}

/* Where a case of the view stands in the case list. */
static inline uint32_t view_case(const view *part, uint32_t index) {
  return part->known.cases ? part->known.cases[index] : index;
}

static inline int64_t gene_cost(const view *part, size_t gene) {
  return part->compiled->source->costs[gene];
}

int64_t view_cost(const view *part, const limb *chromosome);

#endif
