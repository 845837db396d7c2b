/* Decision diagrams, under a budget of steps.

   An edge is twice a node, and node 0 is the terminal. A binary diagram (Bryant, 1986) stands for a
   function: an odd edge negates it, edge 0 is false, and no low edge is odd. A zero-suppressed one
   (Minato, 1993) stands for a family of sets: edge 0 has none, edge 1 has only the empty one, and
   no other edge is odd. Levels rise from the root, and a node comes after those below it.

   Once the budget is spent, or a recursion is too deep for the stack, `failed` is set and all
   results are meaningless. */
#ifndef LAMARCK_EXACT_DIAGRAM_H
#define LAMARCK_EXACT_DIAGRAM_H

#include "base/hash_index.h"

typedef uint32_t edge;

typedef struct {
  uint32_t level;
  edge low, high;
} decision;

typedef struct {
  pool *owner;
  VECTOR(decision) nodes;
  hash_index unique;
  struct remembered *cache;
  size_t cache_size;
  uint64_t *steps_left;
  VECTOR(struct application) waiting;
  uint32_t depth;
  bool failed;
} diagram;

diagram *diagram_create(pool *owner, uint64_t *steps_left);

edge diagram_variable(diagram *store, uint32_t level);
edge diagram_and(diagram *store, edge one, edge other);
edge diagram_xor(diagram *store, edge one, edge other);

/* Whether some values of the marked levels make it true. Every call gives the same marks. */
edge diagram_exists(diagram *store, edge function, const bool *marked);

/* The family of the minimal sets of variables that make a function true (Rauzy, "New algorithms for
   fault trees analysis", 1993). The function need not be monotone. */
edge diagram_minimal_sets(diagram *store, edge function);

#endif
