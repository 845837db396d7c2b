/* The local search on a whole list, which is the synthesis's Learn. It lowers the weight of the
   errors plus the price of the conditions. */
#ifndef LAMARCK_RULES_IMPROVE_H
#define LAMARCK_RULES_IMPROVE_H

#include "rules/coverage.h"

/* Gives the fallback the heaviest class of the examples that no rule covers, and returns the weight
   of the errors. Leaves those examples in coverage->reaching. */
int64_t assess_list(coverage *coverage, rule_list *list);

/* Drops the least useful rules until the list is within the limit. */
void shorten_list(coverage *coverage, rule_list *list);

/* The weight of the errors plus the price of the conditions. */
int64_t list_cost(coverage *coverage, rule_list *list, int64_t price);

/* Refines, drops, adds, merges and moves rules, once. */
void extend_list(coverage *coverage, rule_list *list, int64_t price, rng *random);

/* Several rounds of that, and a last refinement. In the first round conditions cost `thrift` times
   their price. */
void improve_list(coverage *coverage, rule_list *list, int64_t price, double thrift,
                  uint32_t rounds, rng *random);

#endif
