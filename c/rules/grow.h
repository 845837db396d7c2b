/* Making a rule from nothing, by the positives and negatives on the coverage. Each step adds the
   condition that gives most information about the positives, as in Quinlan's FOIL. */
#ifndef LAMARCK_RULES_GROW_H
#define LAMARCK_RULES_GROW_H

#include "rules/coverage.h"

/* Keeps as many conditions as give the greatest worth (see refine.h), and returns that worth. The
   first condition is chosen among a random three quarters of the features. */
int64_t grow_rule(coverage *coverage, rule *grown, int64_t price, rng *random);

/* Adds conditions that one example meets, until no negative is covered or no condition helps. Of
   the features, those whose bit is in `shunned`, by their number mod 64, are a last resort. Leaves
   what the rule covers in coverage->covered. */
void grow_around(coverage *coverage, rule *grown, uint32_t example, uint64_t shunned);

#endif
