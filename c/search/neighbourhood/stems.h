/* Where the effects of genes first branch.

   A stem is a node with several readers, or one that a constraint or a loop reads. From a gene a
   single path leads to a stem, which may be the gene itself. Flipping the gene inverts that stem or
   does nothing, so one evaluation of the inverted stem scores all its genes. */
#ifndef LAMARCK_SEARCH_NEIGHBOURHOOD_STEMS_H
#define LAMARCK_SEARCH_NEIGHBOURHOOD_STEMS_H

#include "eval/evaluator.h"

/* A step of such a path. A change of `from` reaches `to` in the cases where `gate` is true. */
typedef struct {
  uint32_t from, to;
  wire gate;
} path_step;

typedef struct {
  u32_vector nodes; /* of the stems that have genes, in the order of the wide tape */
  uint32_t *first;  /* the genes of stem s are genes[first[s]] up to genes[first[s + 1]] */
  uint32_t *genes;
  uint32_t *of_gene;       /* the stem of each relevant gene */
  VECTOR(path_step) steps; /* from the stems downward */
  uint32_t *read_at; /* for each gene that is no stem, its place among the wide tape's operands */
} stem_map;

const stem_map *stems_find(pool *owner, const view *view);

/* For each entry of `genes`, the cases of the block last run in which it inverts its stem.
   `reaching` has a word for each node, all ones at first, and is kept between calls. */
void stems_trace(const stem_map *stems, evaluator *evaluator, uint64_t *reaching, uint64_t *cases);

/* A copy of the wide tape in which the genes that are no stems are read from the constants. They
   are the same in all lanes, and their own slots would crowd the cache. */
typedef struct stem_evaluator {
  const stem_map *stems;
  evaluator *evaluator;
  tape code;
  limb *loaded;
} stem_evaluator;

stem_evaluator *stem_evaluator_create(pool *owner, const stem_map *stems, evaluator *evaluator);
void stem_evaluator_load(stem_evaluator *stem_evaluator, const limb *chromosome);

/* A wide pass in which the listed stems, in ascending order, are inverted in `width` lanes each. */
void stems_invert(stem_evaluator *stem_evaluator, const uint32_t *listed, uint32_t count,
                  uint32_t width);

#endif
