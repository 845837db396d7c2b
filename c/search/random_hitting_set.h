/* Breaking each of some support sets by one flip. */
#ifndef LAMARCK_SEARCH_RANDOM_HITTING_SET_H
#define LAMARCK_SEARCH_RANDOM_HITTING_SET_H

#include "eval/supports.h"

/* Picks a random gene from each set that no earlier pick hits, and flips the picks. Only genes in
   `own` are picked; NULL allows all. `odds` weighs the genes; NULL makes them equal. Marks all the
   genes of the sets as touched. Returns whether it flipped any. */
bool flip_hitting_set(pool *scratch, const u32_vector *sets, const limb *own, const float *odds,
                      size_t limbs, limb *chromosome, limb *touched, rng *random);

#endif
