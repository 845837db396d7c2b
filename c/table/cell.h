/* Reading a cell as a number, and what the cells of a column have shown so far. */
#ifndef LAMARCK_TABLE_CELL_H
#define LAMARCK_TABLE_CELL_H

#include "table/words.h"

typedef enum {
  HOLDS_UNKNOWN,
  HOLDS_NUMBERS,
  HOLDS_WORDS,
  HOLDS_LISTED_WORDS, /* only those that the column has already */
  HOLDS_MIXTURE
} holding;

/* What has been seen of a column. A line is the first of its kind, or 0. */
typedef struct {
  holding holds;
  bool has_numbers, has_sure_comma;
  uint32_t point_line, comma_line;
} evidence;

static inline bool is_digit(char byte) {
  return byte >= '0' && byte <= '9';
}

/* Reads a cell as a number with a decimal point or a decimal comma, and notes which. */
bool cell_number(span text, uint32_t line, evidence *seen, double *value);

#endif
