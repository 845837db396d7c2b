/* What one party knows: some constraints in some cases, as a network specialised to them.

   Observables that are the same in all these cases are folded away, with whatever no constraint
   then depends on. Once it has its tapes, a view does not change, and threads share it. */
#ifndef LAMARCK_NETWORK_VIEW_H
#define LAMARCK_NETWORK_VIEW_H

#include <assert.h>

#include "base/bits.h"
#include "network/compiled.h"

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

typedef struct view {
  const compiled_program *compiled;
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
  const struct tape *narrow, *wide; /* NULL until view_with_tapes(), in eval/tape.h */
} view;

view *view_create(pool *owner, const compiled_program *compiled, const case_list *cases,
                  scope known);

/* The same knowledge, with the genes outside `free` held false. */
view *view_restrict(pool *owner, const view *whole, const limb *free);

/* The lanes of a block that hold a case. */
static inline uint64_t view_lanes(const view *view, uint32_t block) {
  assert(block < view->blocks);
  uint32_t left = view->known.case_count - 64 * block;
  return left < 64 ? ((uint64_t)1 << left) - 1 : ~(uint64_t)0;
}

static inline const uint64_t *view_block(const view *view, uint32_t block) {
  return view->values + block * view->varying.size;
}

/* Where a case of the view stands in the case list. */
static inline uint32_t view_case(const view *view, uint32_t index) {
  assert(index < view->known.case_count);
  return view->known.cases ? view->known.cases[index] : index;
}

static inline int64_t gene_cost(const view *view, size_t gene) {
  return view->compiled->source->costs[gene];
}

/* Copies the marked nodes, as they are in one case, into a network that has the same genes. `image`
   has room for a wire for each node of the view, and is filled in as by net_copy(). */
void view_copy_case(const view *view, uint32_t index, const bool *cone, network *to, wire *image);

/* The signals of the penalties, in their order. */
wire *view_roots(pool *owner, const view *view);

int64_t view_cost(const view *view, const limb *chromosome);

#endif
