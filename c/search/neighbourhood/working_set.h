/* The cases that a walk looks at, and what its chromosome does in them.

   Only some blocks of 64 cases are read. A block joins them when a chromosome that fits them all
   violates one of its cases, so a penalty of 0 always means a revision. All are read if a
   violation can be tolerated, since each adds to the cost. A _place_ names a case of
   the set: 64 times its block's position in `blocks`, plus its lane. */
#ifndef LAMARCK_SEARCH_NEIGHBOURHOOD_WORKING_SET_H
#define LAMARCK_SEARCH_NEIGHBOURHOOD_WORKING_SET_H

#include "eval/settle.h"
#include "search/learner.h"
#include "search/neighbourhood/stems.h"

typedef struct {
  uint32_t number;    /* among the view's blocks */
  uint64_t failing;   /* its cases that the chromosome violates */
  uint64_t *raised;   /* for each penalty, the cases in which it is */
  uint64_t *inverted; /* for each of the stems' genes, the cases in which it inverts its stem */
  uint64_t *relevant; /* for each stem, the cases in which inverting it may mend something */
  live_list live;     /* the unobservables of its failing cases */
} working_block;

/* Only working_set.c writes this. */
typedef struct {
  learner *learner;
  const stem_map *stems;
  VECTOR(working_block) blocks;
  double penalty;     /* of the chromosome last read, with all weights 1 */
  double intolerable; /* the part of that which has no excuse */
  int64_t excuses;    /* what those of the rest would cost */
  u32_vector sample;  /* the places of its failing cases, in the order last drawn */
  uint64_t pass_work; /* of one block, as last measured */
  uint64_t set_work;  /* of one support set, likewise */
  u32_vector supports;
  uint64_t *reaching, *relevant; /* a word for each node, to work in */
} working_set;

working_set *working_set_create(learner *learner, const stem_map *stems);

static inline bool working_set_is_whole(const working_set *cases) {
  return cases->blocks.size == cases->learner->view->blocks;
}

static inline const working_block *working_block_of(const working_set *cases, uint32_t place) {
  return &cases->blocks.at[place / 64];
}

/* Settles the witness of a chromosome, with no excuses, and evaluates it. The calls below then
   refer to it. */
void working_set_read(working_set *cases, limb *chromosome, rng *random);

/* Shuffles the failing cases into `sample`. Those that weigh more, by place, tend to come first. */
void working_set_draw(working_set *cases, const float *weights, rng *random);

/* Support sets of what the first case of the sample violates, good until the next call. */
const u32_vector *working_set_supports(working_set *cases, const limb *chromosome,
                                       support_demand demand, rng *random);

#endif
