/* What the readers of the two formats share.

   A format's reader declares the columns, then hands over one row of texts after another. Unless a
   column is declared numeric or nominal, its cells decide. Plain numbers are read at once, and all
   else as words, which are numbered in the order of their rows. A column that turns out to hold
   both is read a second time as words, so that its values keep their spelling. The words are then
   judged: they may all be amounts or dates, and a few words among those are a mistake, not a set of
   labels. */
#ifndef LAMARCK_TABLE_READER_H
#define LAMARCK_TABLE_READER_H

#include "table/cell.h"
#include "table/window.h"

typedef struct {
  scanner input;
  window view;
  const table_format *format;
  table *data;
  pool *owner, *scratch;
  VECTOR(evidence) seen;
  unsigned marks; /* of all columns together */
  size_t row_room;
} reader;

/* The result is valid until the next column is added. */
column *reader_add_column(reader *from, span name, holding holds);

/* Adds a word to a set, after checking that it is UTF-8. */
uint32_t reader_add_word(reader *from, word_set *set, span word);

void reader_make_room(reader *from, size_t rows);

/* Adds the scanner's last record. Fields past the last column must be empty, and one that points
   nowhere is missing. */
void reader_add_row(reader *from, double weight);

/* As words_at(), for a loop over all the words, which may be interrupted. */
span reader_word(const word_set *words, uint32_t number);

/* The first line that has a word in a column. */
uint32_t reader_line_of(const reader *from, uint32_t index, uint32_t word);

/* A flaw without a line is in the scanner's last record. */
_Noreturn void reader_reject(const reader *from, table_flaw flaw);

#endif
