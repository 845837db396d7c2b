#include "table/reader.h"

#include <errno.h>
#include <iconv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base/job.h"
#include "table/text.h"

enum { FAIR_SAMPLE = 2000, HUGE_PAGE = 1 << 21, WORDS_BETWEEN_POLLS = 4096 };

void reader_reject(const reader *from, table_flaw flaw) {
  flaw.line = flaw.line ? flaw.line : MAX(1, from->input.line);
  from->format->reject(&flaw);
  abort();
}

static bool is_utf8(span word) {
  size_t ascii = 0;
  while (ascii < word.size && !(word.at[ascii] & 0x80))
    ascii++;
  if (ascii == word.size)
    return true;
  iconv_t decoder = iconv_open("UTF-32", "UTF-8");
  if ((intptr_t)decoder == -1)
    job_abort(ABORT_MEMORY);
  char *rest = (char *)word.at, decoded[256], *out;
  size_t room;
  do {
    out = decoded;
    room = sizeof decoded;
  } while (iconv(decoder, &rest, &word.size, &out, &room) == (size_t)-1 && errno == E2BIG);
  iconv_close(decoder);
  return word.size == 0;
}

uint32_t reader_add_word(reader *from, word_set *set, span word) {
  uint32_t known = words_count(set), number = words_add(from->owner, set, word);
  if (number == known && !is_utf8(word))
    reader_reject(from, (table_flaw){.cause = "encoding"});
  return number;
}

column *reader_add_column(reader *from, span name, holding holds) {
  table *data = from->data;
  if (data->width == TABLE_MAX_COLUMNS)
    job_abort_at_limit("table_columns");
  if (reader_add_word(from, &data->names, name) < data->width)
    reader_reject(from, (table_flaw){.cause = "repeated_name", .column = name});
  size_t room = from->seen.room;
  PUSH(from->scratch, from->seen,
       (evidence){.holds = holds, .date_order = from->format->date_order});
  if (from->seen.room > room)
    data->columns = pool_resize(from->owner, data->columns, from->seen.room, sizeof(column));
  data->columns[data->width] = (column){.declared = holds >= HOLDS_WORDS};
  return &data->columns[data->width++];
}

static bool marks_missing(const reader *from, span text) {
  return text.size == 0 || (text.size == 1 && text.at[0] == '?') ||
         words_find(&from->format->usual_missing, text) != NO_WORD;
}

/* The value of a text that is no number and none of the column's words. */
static double new_value(reader *from, uint32_t index, span text) {
  holding holds = from->seen.at[index].holds;
  column *of = &from->data->columns[index];
  if (from->input.arff && !from->format->doubt_numeric && holds == HOLDS_WORDS &&
      span_spells(text, "?"))
    return reader_add_word(from, &of->words, text);
  if (marks_missing(from, span_trimmed(text)))
    return NAN;
  uint32_t word = reader_add_word(from, &of->words, text);
  if (holds == HOLDS_NUMBERS || holds == HOLDS_LISTED_WORDS)
    reader_reject(from,
                  (table_flaw){.cause = holds == HOLDS_NUMBERS ? "stray_word" : "undeclared_value",
                               .column = words_at(&from->data->names, index),
                               .value = text});
  return word;
}

/* Blanks inside quotes are rare, so they are looked for last. In ARFF they belong to the word. */
static double cell_value(reader *from, uint32_t index, span text) {
  evidence *seen = &from->seen.at[index];
  for (span bare; text.at; text = bare) {
    double value;
    if (words_count(&from->format->missing) && words_find(&from->format->missing, text) != NO_WORD)
      break;
    if (seen->holds <= HOLDS_NUMBERS && cell_number(text, seen, &value))
      return value;
    uint32_t word = words_find(&from->data->columns[index].words, text);
    if (word != NO_WORD)
      return word;
    bare = span_trimmed(text);
    if (bare.size == text.size || (from->input.arff && seen->holds >= HOLDS_WORDS))
      return new_value(from, index, text);
  }
  return NAN;
}

/* Without huge pages, page faults take a third of the time of reading a large table. */
static void prefer_huge_pages(void *array, size_t size) {
#ifdef MADV_HUGEPAGE
  size_t skipped = -(uintptr_t)array % HUGE_PAGE;
  if (size >= skipped + HUGE_PAGE)
    madvise((char *)array + skipped, (size - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
}

void reader_make_room(reader *from, size_t rows) {
  table *data = from->data;
  from->row_room = rows;
  data->lines = pool_resize(from->owner, data->lines, rows, sizeof(uint32_t));
  if (data->weights)
    data->weights = pool_resize(from->owner, data->weights, rows, sizeof(double));
  for (uint32_t i = 0; i < data->width; i++) {
    job_poll();
    double **cells = &data->columns[i].cells;
    *cells = pool_resize(from->owner, *cells, rows, sizeof(double));
    prefer_huge_pages(*cells, rows * sizeof(double));
  }
}

/* Half as many again or, if the rows so far are a fair sample, what the whole text seems to hold:
   columns that move as they grow leave holes in memory. */
static size_t next_room(const reader *from) {
  double rows = from->data->rows, read = (double)window_offset(&from->view, &from->input);
  double likely = rows < FAIR_SAMPLE ? 0 : 1.05 * rows * (double)from->view.text.size / read;
  return (size_t)fmax(1.5 * rows + 16, fmin(likely, FAIR_SAMPLE * rows));
}

static bool fits_width(const scanner *input, size_t width) {
  for (size_t i = width; i < input->fields.size; i++)
    if (input->fields.at[i].size)
      return false;
  return input->fields.size >= width;
}

/* A table has no weights until a row has one other than 1. */
static void weigh_row(reader *from, double weight) {
  table *data = from->data;
  if (!data->weights && weight != 1) {
    data->weights = NEW(from->owner, double, from->row_room);
    for (uint32_t row = 0; row < data->rows; row++)
      data->weights[row] = 1;
  }
  if (data->weights)
    data->weights[data->rows] = weight;
}

void reader_add_row(reader *from, double weight) {
  table *data = from->data;
  const scanner *input = &from->input;
  if (input->misquoted)
    reader_reject(from, (table_flaw){.cause = "open_quote"});
  if (!fits_width(input, data->width))
    reader_reject(
        from,
        (table_flaw){.cause = "field_count", .found = input->fields.size, .expected = data->width});
  if (data->rows == TABLE_MAX_ROWS)
    job_abort_at_limit("table_rows");
  if (data->rows == from->row_room)
    reader_make_room(from, next_room(from));
  for (uint32_t i = 0; i < data->width; i++)
    data->columns[i].cells[data->rows] = cell_value(from, i, input->fields.at[i]);
  weigh_row(from, weight);
  data->lines[data->rows++] = input->line;
}

span reader_word(const word_set *words, uint32_t number) {
  if (number % WORDS_BETWEEN_POLLS == 0)
    job_poll();
  return words_at(words, number);
}

uint32_t reader_line_of(const reader *from, uint32_t index, uint32_t word) {
  uint32_t row = 0;
  while (from->data->columns[index].cells[row] != word)
    row++;
  return from->data->lines[row];
}
