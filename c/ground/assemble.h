/* From a store to a program: the part that some roots reach, numbered breadth first. */
#ifndef LAMARCK_GROUND_ASSEMBLE_H
#define LAMARCK_GROUND_ASSEMBLE_H

#include "ground/store.h"

typedef struct {
  program ground;
  uint32_t *entry_of; /* of each atom */
  uint32_t *gene_of;  /* of each atom that is a revisable, else NO_ATOM */
  uintptr_t *sources; /* of each rule, or 0 */
  double *priors;     /* of each gene, or 0 */
  int64_t cost_scale; /* a power of ten */
} assembly;

/* Leaves each entry's atom in the entry. The roots are entries, and become the first atoms.

   With `inhibit`, a revisable L is no gene itself: it has the rule `L :- G, not L` for a further
   gene G of the same entry, so that setting G makes L undefined.

   An observable L that has rules gets one more, `L :- O`, and the further atom O is the input. Both
   keep its index. A model alone then shows whether L was observed, as support sets require. */
assembly assemble(pool *owner, store *found, const u32_vector *roots, bool inhibit);

/* The same without `inhibit`, and leaves the store as it was. */
assembly assemble_trial(pool *owner, store *found, const u32_vector *roots);

/* The well-founded value of a fixed atom below which all subgoals are complete: TRUE_LITERAL,
   FALSE_LITERAL, or 0 for undefined. What it learns of other atoms is kept in the store. */
uint32_t fixed_value(store *found, uint32_t atom, pool *scratch);

#endif
