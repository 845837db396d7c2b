/* The dependencies of the doubled program, in an order fit for evaluation.

   WFSXp gives an atom two rails: t, that it is proved, and tu, that it is possible. A rule
   H :- B, not C reads

       t(H)  :- t(B),  not tu(C).
       tu(H) :- tu(B), not t(C), not t(-H).

   Where nothing below an atom has an explicit negation or a loop through `not`, the two agree and
   the t rail serves for both. */
#ifndef LAMARCK_NETWORK_RAILS_H
#define LAMARCK_NETWORK_RAILS_H

#include <stdbool.h>

#include "base/pool.h"
#include "network/program.h"

typedef uint32_t rail; /* 2 * atom, plus 1 for tu */

typedef struct {
  const program *source;
  bool *doubled;       /* for each atom */
  u32_vector order;    /* rails, each strongly connected component after those that it depends on */
  u32_vector ends;     /* where each component ends in `order` */
  VECTOR(bool) loops;  /* whether each depends on itself */
  uint32_t *component; /* of each rail */
} rail_graph;

static inline rail rail_of(const rail_graph *graph, uint32_t atom, uint32_t possible) {
  return 2 * atom + (possible & graph->doubled[atom]);
}

/* The rail that a body literal reads in a rule for `head`. */
static inline rail rail_read(const rail_graph *graph, rail head, uint32_t literal) {
  return rail_of(graph, literal / 2, (head ^ literal) & 1);
}

rail_graph rails_order(pool *owner, const program *source);

/* Orders a loop's members by their distance from outside support, so that few sweeps settle it. */
void rails_order_loop(const rail_graph *graph, pool *scratch, rail *members, uint32_t count);

#endif
