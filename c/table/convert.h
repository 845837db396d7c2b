/* From the words of a column to the amounts or dates that they spell. Each distinct word is read
   once, and what one leaves open the others may settle. */
#ifndef LAMARCK_TABLE_CONVERT_H
#define LAMARCK_TABLE_CONVERT_H

#include "table/amount.h"
#include "table/reader.h"

/* The marks (cell.h) of a column's words, or 0 unless they are all amounts. */
unsigned amount_marks(const word_set *words);

/* The decimal mark of a column that has these marks and this unit, or DECIMAL_MARKS if it could be
   either. */
decimal_mark settle_decimals(const reader *from, unsigned marks, uint32_t unit);

/* All words of the column must be of the kind. These reject what is inconsistent or ambiguous. */
void convert_amounts(const reader *from, uint32_t index);
void convert_instants(const reader *from, uint32_t index);

#endif
