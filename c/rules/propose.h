/* What one agent learns from its own sample: conjuncts in no order, for each class but the
   fallback. */
#ifndef LAMARCK_PROPOSE_H
#define LAMARCK_PROPOSE_H

#include "rules/bench.h"

/* The regions of high utility that a probabilistic learning system finds. */
void propose_regions(bench *at, const limb *sample, uint32_t fallback, rule_vector *found);

/* The concept learning of Algorithm 3.1: conjuncts that cover every example and no other class. */
void propose_cover(bench *at, const limb *sample, uint32_t fallback, rule_vector *found,
                   rng *random);

/* Conjuncts drawn at random: the first population of the genetic algorithm alone. */
void propose_guesses(bench *at, const limb *sample, rule_vector *found, rng *random);

#endif
