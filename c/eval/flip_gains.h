/* What each flip would do to the requirements, kept up to date flip by flip.

   One run of a requirement's gates, with another gene inverted in each lane, tells which genes are
   _critical_ to it: those whose flip would change its truth. A flip reruns only the requirements of
   that gene, where a pass would run the whole network. */
#ifndef LAMARCK_EVAL_FLIP_GAINS_H
#define LAMARCK_EVAL_FLIP_GAINS_H

#include "eval/requirements.h"

/* Only flip_gains.c writes this. */
typedef struct flip_gains {
  const requirement_list *list;
  bool *set;               /* for each gene */
  limb *values, *critical; /* for each requirement */
  int64_t *weights;        /* for each requirement; 1 at first */
  int64_t
      *gains; /* for each gene, the weight that its flip would satisfy less what it would break */
  u32_vector violated;
  uint32_t *place;   /* of each requirement among those, from 1; 0 if it holds */
  u32_vector raised; /* genes whose gains have risen, some more than once; the caller empties it */
  uint64_t *registers;
  uint64_t *work;
  pool *owner;
} flip_gains;

/* Starts with no gene set. */
flip_gains *flip_gains_create(pool *owner, const requirement_list *list, uint64_t *work);

void flip_gains_flip(flip_gains *state, uint32_t gene);
void flip_gains_load(flip_gains *state, const limb *chromosome);
void flip_gains_reweigh(flip_gains *state, uint32_t index, int64_t weight);

#endif
