/* Making one rule better, by the positives and negatives on the coverage. A rule's worth is the
   weight of the positives that it covers, less that of the negatives, less a price for each
   condition. */
#ifndef LAMARCK_RULES_REFINE_H
#define LAMARCK_RULES_REFINE_H

#include "rules/coverage.h"

/* Drops, swaps and adds conditions while that raises the worth, which it returns. The rule keeps at
   least one condition. Leaves what it covers in coverage->covered. */
int64_t refine_rule(coverage *coverage, rule *refined, int64_t price);

#endif
