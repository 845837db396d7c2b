/* What one agent learns from its own sample: conjuncts in no order, for each class but the
   fallback. */
#ifndef LAMARCK_RULES_PROPOSE_H
#define LAMARCK_RULES_PROPOSE_H

#include "rules/coverage.h"

/* The regions of high utility that a probabilistic learning system finds. */
void propose_regions(coverage *coverage, const limb *sample, uint32_t fallback, rule_vector *found);

/* The concept learning of Algorithm 3.1: conjuncts that cover every example and no other class. */
void propose_cover(coverage *coverage, const limb *sample, uint32_t fallback, rule_vector *found,
                   rng *random);

/* Conjuncts drawn at random: the first population of the genetic algorithm alone. */
void propose_guesses(coverage *coverage, const limb *sample, rule_vector *found, rng *random);

#endif
