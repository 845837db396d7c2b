/* From a list over bins to rules over the table's own values. */
#ifndef LAMARCK_RULES_SETTLE_H
#define LAMARCK_RULES_SETTLE_H

#include "rules/coverage.h"

/* Appends the decisions of a list to the outcome, with a short number for each threshold. */
void settle_list(pool *owner, coverage *coverage, const rule_list *list, int64_t price,
                 induction *outcome);

#endif
