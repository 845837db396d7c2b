/* A family of revisions, as a graph in which each is one path from the root to FAMILY_END. */
#ifndef LAMARCK_EXACT_FAMILY_H
#define LAMARCK_EXACT_FAMILY_H

#include "network/view.h"

enum { FAMILY_NONE, FAMILY_END };

/* A path has the gene if it goes on by `with`, which is never FAMILY_NONE. */
typedef struct {
  uint32_t gene, without, with;
} branch;

typedef struct {
  const int64_t *costs;    /* of the genes */
  VECTOR(branch) branches; /* from 2, each after those that it leads to */
  uint32_t root;
  int64_t *cheapest; /* for each branch, the least cost from there on */
} family;

family *family_create(pool *owner, const int64_t *costs);

/* Sets the root, and works out what is cheapest. */
void family_close(pool *owner, family *all, uint32_t root);

/* What a path pays over the cheapest from a branch on, by going one way from there. */
static inline int64_t family_detour(const family *all, uint32_t at, bool with) {
  branch here = all->branches.at[at];
  if (!with && here.without == FAMILY_NONE)
    return INT64_MAX;
  return (with ? all->costs[here.gene] + all->cheapest[here.with] : all->cheapest[here.without]) -
         all->cheapest[at];
}

/* The paths that cost at most `slack` more than the cheapest, and perhaps more: each detour is
   rounded down to a multiple of `grain`. NULL if that takes more than `most` branches. */
const family *family_within(pool *parent, const family *all, int64_t slack, int64_t grain,
                            size_t most);

typedef struct {
  uint64_t steps;
  uint32_t part_genes; /* the most in one independent part */
} diagram_budget;

/* All the minimal revisions of a view that tolerates nothing, or NULL if that takes more. */
const family *family_of_revisions(pool *parent, const view *whole, diagram_budget budget);

#endif
