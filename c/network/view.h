/* What one party knows: some constraints in some cases, as a network specialised to them.

   Observables that are the same in all these cases are folded away, with whatever no constraint
   then depends on. Once it has its tapes, a view does not change, and threads share it.

   All views of one task have the same layout of chromosomes. To a _flat_ one (flat.h), the bits of
   the witness are genes like the others. The genes of the program are then told apart as _members_,
   since only they can be members of a revision. */
#ifndef LAMARCK_NETWORK_VIEW_H
#define LAMARCK_NETWORK_VIEW_H

#include <assert.h>

#include "network/witness.h"

typedef struct {
  const limb *constraints; /* NULL for all */
  const uint32_t *cases;   /* indices into the case list; NULL for the first `case_count` */
  uint32_t case_count;
  const limb *assumed;  /* genes that are held true, and stay out of chromosomes; may be NULL */
  const lists *watched; /* conjunctions of literals whose values are wanted; may be NULL */
} scope;

/* A signal that should be false: a constraint's violation, or a bit of its gauge. One of size 0 is
   only watched, and its `constraint` numbers the conjunction. */
typedef struct {
  wire signal;
  uint32_t constraint;
  float size;     /* 1 for a violation */
  uint32_t index; /* in a flat view, the case of the unflattened one that it comes from */
} penalty;

typedef struct view {
  const compiled_program *compiled;
  const case_list *all_cases;
  scope known;
  witness_layout layout;
  size_t limbs;        /* of a chromosome */
  size_t member_limbs; /* of its members */
  const network *net;
  const int64_t *costs;      /* of the network's genes */
  const bool *cone;          /* the nodes that the penalties depend on */
  limb *relevant;            /* the genes among them, and the witness of their free inputs */
  u32_vector genes;          /* those genes, listed */
  u32_vector free;           /* those free inputs: first the unobservables, */
  uint32_t unobservables;    /* which are so many */
  VECTOR(penalty) penalties; /* the violations first */
  uint32_t violations;
  const struct view *unflattened; /* NULL unless it is flat */
  /* Cases come in blocks of 64. A block has a word for each varying observable. */
  uint32_t blocks;
  u32_vector varying;
  const uint64_t *values;
  const struct tape *narrow, *wide; /* NULL until view_with_tapes(), in eval/tape.h */
} view;

view *view_create(pool *owner, const compiled_program *compiled, const case_list *cases,
                  scope known);

/* The same knowledge, with the members outside `kept` held false. */
view *view_restrict(pool *owner, const view *whole, const limb *kept);

/* One of the same cases, which the caller gives a network and penalties. */
view *view_like(pool *owner, const view *whole);

/* Works out the cone, and what is relevant, from the network and the penalties. */
void view_find_relevant(pool *owner, view *view);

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

/* Where a relevant gene stands in the view's list. */
uint32_t view_gene_place(const view *view, uint32_t gene);

static inline uint32_t view_free_node(const view *view, uint32_t free) {
  return node_of(free_wire(view->compiled, free));
}

/* A free input's values in a block of the view's cases, and inverting them in some lanes. */
uint64_t view_witness(const view *view, const limb *chromosome, uint32_t free, uint32_t block);
void view_invert_witness(const view *view, limb *chromosome, uint32_t free, uint32_t block,
                         uint64_t lanes);

/* The cost of any bit of a chromosome. */
static inline int64_t gene_cost(const view *view, size_t gene) {
  return gene < view->net->genes ? view->costs[gene]
         : gene < view->layout.first
             ? 0
             : view->compiled->free_costs[witness_input(&view->layout, gene)];
}

static inline bool view_tolerates(const view *view) {
  return view->layout.first_excuse < view->layout.bits;
}

/* Whether a constraint depends on a quantity that some case has no reading of. */
bool view_has_unknown_numbers(const view *view);

/* Copies the marked nodes, as they are in one case, into a network that has the same genes. `image`
   has room for a wire for each node of the view. The caller gives those of the free inputs, and the
   rest are filled in as by net_copy(). */
void view_copy_case(const view *view, uint32_t index, const bool *cone, network *to, wire *image);

/* The signals of the penalties, in their order. */
wire *view_roots(pool *owner, const view *view);

/* That of the members, and that of the members with the excuses that the view knows of. */
int64_t view_member_cost(const view *view, const limb *chromosome);
int64_t view_cost(const view *view, const limb *chromosome);

#endif
