/* Reading a cell as a number, and what the cells of a column have shown so far. */
#ifndef LAMARCK_TABLE_CELL_H
#define LAMARCK_TABLE_CELL_H

#include "table/table.h"

typedef enum {
  HOLDS_UNKNOWN,
  HOLDS_NUMBERS,
  HOLDS_WORDS,
  HOLDS_LISTED_WORDS, /* only those that the column has already */
  HOLDS_MIXTURE
} holding;

/* What points and commas a column's numbers have. A doubtful one could mark thousands as well as
   decimals, as in 1,234. */
enum { NEEDS_POINT = 1, NEEDS_COMMA = 2, DOUBTFUL_POINT = 4, DOUBTFUL_COMMA = 8 };

/* What has been seen of a column. */
typedef struct {
  holding holds;
  bool has_numbers;
  unsigned marks;
  date_order date_order; /* that its declaration or the options give */
} evidence;

/* Reads a cell as a plain number. A point or a comma is taken for a decimal mark, and noted. */
bool cell_number(span text, evidence *seen, double *value);

#endif
