/* Finding the witness that suits a chromosome's genes, with the evaluator alone.

   An unobservable is _live_ in a case if the genes and the observations leave it a path to some
   constraint. Where few are, all their values are tried. Where more are, the witness is improved
   one value at a time, so a case that still fails may yet have a witness that fits. */
#ifndef LAMARCK_EVAL_SETTLE_H
#define LAMARCK_EVAL_SETTLE_H

#include "base/rng.h"
#include "eval/evaluator.h"

/* Settles the unobservables in some lanes of a block, and withdraws their excuses. Returns those
   that still violate a constraint, and evaluator_value() then reads the block.

   With `random`, the unobservables that are not live get values under which setting a gene that
   brings them to life is likely to change something. */
uint64_t settle_block(evaluator *evaluator, limb *chromosome, uint32_t block, uint64_t lanes,
                      rng *random);

/* After that, sets the excuses that the lanes need. Returns those that violate a constraint which
   has none. */
uint64_t excuse_block(evaluator *evaluator, limb *chromosome, uint32_t block, uint64_t lanes);

/* A free input that is, in these lanes, the live one of some rank. Ranks count from 0 in each. */
typedef struct {
  uint32_t free, rank;
  uint64_t lanes;
} live_input;

typedef VECTOR(live_input) live_list;

/* Lists those of lanes that settle_block() has just left failing. Returns the most in one lane. */
uint32_t list_live(evaluator *evaluator, uint64_t lanes, live_list *live);

/* Both, in all cases. Does nothing if the view has no free input. */
void settle(evaluator *evaluator, limb *chromosome);

/* The most that are live in one of the first cases, if no gene is set. */
uint32_t live_unobservables(pool *scratch, const view *view);

#endif
