/* What makes a list good. With E errors and S conditions, the cost is the logarithm of

       (E + a S + 1) (4 + S)^c

   The first factor estimates the errors on new rows: each condition is charged the a rows that it
   could fit by chance. The second is the value of brevity: a list twice as long must make about a
   seventh fewer errors. So a condition has to mend a few rows in a clean table, and many in a noisy
   one. The constants were fitted on 46 public tables, and the optimum is a flat one. */
#ifndef LAMARCK_RULES_COST_H
#define LAMARCK_RULES_COST_H

#include "rules/coverage.h"

double list_cost(const coverage *coverage, int64_t errors, size_t conditions);

/* The weight of errors that one more condition must mend to leave the cost as it is. */
int64_t condition_price(const coverage *coverage, int64_t errors, size_t conditions);

/* The part of that price that does not depend on the list: the a of the formula, as a weight. */
int64_t chance_price(const coverage *coverage);

#endif
