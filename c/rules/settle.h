/* From a list over bins to rules over the table's own values. */
#ifndef LAMARCK_SETTLE_H
#define LAMARCK_SETTLE_H

#include "rules/bench.h"

/* Appends the decisions of a list to the outcome, with a short number for each threshold. */
void settle_list(pool *owner, bench *at, const rule_list *list, induction *outcome);

#endif
