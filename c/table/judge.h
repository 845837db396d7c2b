/* What the columns of a table turn out to hold. */
#ifndef LAMARCK_TABLE_JUDGE_H
#define LAMARCK_TABLE_JUDGE_H

#include "table/reader.h"

/* Reject what the cells of all rows, taken together, show to be wrong or ambiguous. */
void judge_decimals(const reader *from);
void judge_words(const reader *from, uint32_t index);

#endif
