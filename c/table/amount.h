/* Numbers as people and spreadsheets dress them: $1,200.50, 1.200,50 EUR, (3.5), 7- and 12%.

   prolog/lamarck/table/values.pl reads the values of examples in the same way. */
#ifndef LAMARCK_TABLE_AMOUNT_H
#define LAMARCK_TABLE_AMOUNT_H

#include "table/words.h"

typedef enum { DECIMAL_POINT, DECIMAL_COMMA, DECIMAL_MARKS } decimal_mark;

/* Other currencies have other numbers. */
enum { UNIT_NONE, UNIT_PERCENT, UNIT_EURO, UNIT_DOLLAR, UNIT_POUND };

typedef struct {
  double value[DECIMAL_MARKS]; /* if decimals have that mark; NaN if they cannot */
  uint32_t unit;               /* it scales nothing: 12% is 12 */
} amount;

/* Whether the text is an amount with one decimal mark or the other. */
bool amount_read(span text, amount *found);

#endif
