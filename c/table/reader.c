#include "table/reader.h"

#include <errno.h>
#include <iconv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base/fault.h"

enum { ROWS_BETWEEN_POLLS = 4096, HUGE_PAGE = 1 << 21 };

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
    fault_raise(FAULT_MEMORY);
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
    fault_limit("table_columns");
  if (reader_add_word(from, &data->names, name) < data->width)
    reader_reject(from, (table_flaw){.cause = "repeated_name", .column = name});
  size_t room = from->seen.room;
  PUSH(from->scratch, from->seen, (evidence){.holds = holds});
  if (from->seen.room > room)
    data->columns = pool_resize(from->owner, data->columns, from->seen.room, sizeof(column));
  data->columns[data->width] = (column){0};
  return &data->columns[data->width++];
}

static bool marks_missing(const reader *from, span text) {
  return text.size == 0 || (text.size == 1 && text.at[0] == '?') ||
         (!from->input.arff && words_find(&from->format->csv_missing, text) != NO_WORD);
}

static double cell_value(reader *from, uint32_t index, span text) {
  evidence *seen = &from->seen.at[index];
  word_set *words = &from->data->columns[index].words;
  double value;
  if (from->format->missing.slots && words_find(&from->format->missing, text) != NO_WORD)
    return NAN;
  if (seen->holds <= HOLDS_NUMBERS && cell_number(text, from->input.line, seen, &value))
    return value;
  uint32_t word = words_find(words, text);
  if (word != NO_WORD)
    return word;
  if (marks_missing(from, text))
    return NAN;
  word = reader_add_word(from, words, text);
  if (seen->holds == HOLDS_NUMBERS || seen->holds == HOLDS_LISTED_WORDS)
    reader_reject(from, (table_flaw){.cause = seen->holds == HOLDS_NUMBERS ? "stray_word"
                                                                           : "undeclared_value",
                                     .column = words_at(&from->data->names, index),
                                     .value = text});
  return word;
}

void *table_resize(pool *owner, void *items, size_t count, size_t size) {
  char *start = pool_resize(owner, items, count, size);
#ifdef MADV_HUGEPAGE
  size_t skipped = -(uintptr_t)start % HUGE_PAGE;
  if (count * size >= skipped + HUGE_PAGE)
    madvise(start + skipped, (count * size - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
  return start;
}

static void make_room(reader *from, size_t rows) {
  table *data = from->data;
  from->row_room = rows;
  data->lines = pool_resize(from->owner, data->lines, rows, sizeof(uint32_t));
  for (uint32_t i = 0; i < data->width; i++) {
    watch_poll();
    data->columns[i].cells =
        table_resize(from->owner, data->columns[i].cells, rows, sizeof(double));
  }
}

/* How many rows to expect, so that the columns need not move as they grow: one for each line feed,
   if there are enough bytes for that. */
static size_t likely_rows(const reader *from) {
  const char *at = from->input.next.at, *end = from->input.end;
  size_t most = (size_t)(end - at) / from->data->width + 1, rows = 0;
  for (; at <= end && rows < most; at = (const char *)memchr(at, '\n', (size_t)(end - at) + 1) + 1)
    if (++rows % ROWS_BETWEEN_POLLS == 0)
      watch_poll();
  return rows;
}

static bool fits_width(const scanner *input, size_t width) {
  for (size_t i = width; i < input->fields.size; i++)
    if (input->fields.at[i].size)
      return false;
  return input->fields.size >= width;
}

void reader_add_row(reader *from) {
  table *data = from->data;
  const scanner *input = &from->input;
  if (input->misquoted)
    reader_reject(from, (table_flaw){.cause = "open_quote"});
  if (!fits_width(input, data->width))
    reader_reject(
        from,
        (table_flaw){.cause = "field_count", .found = input->fields.size, .expected = data->width});
  if (data->rows == TABLE_MAX_ROWS)
    fault_limit("table_rows");
  if (data->rows == from->row_room)
    make_room(from, from->row_room + from->row_room / 2 + 16);
  for (uint32_t i = 0; i < data->width; i++)
    data->columns[i].cells[data->rows] = cell_value(from, i, input->fields.at[i]);
  data->lines[data->rows++] = input->line;
}

static void apply_format(reader *from) {
  const table_format *format = from->format;
  table *data = from->data;
  data->class_column = format->class_choice == CLASS_LAST ? data->width - 1
                       : format->class_choice == CLASS_NAMED
                           ? words_find(&data->names, format->class_name)
                           : NO_COLUMN;
  for (uint32_t i = 0; i < data->width; i++)
    if (from->seen.at[i].holds <= HOLDS_NUMBERS &&
        (i == data->class_column ||
         words_find(&format->nominal, words_at(&data->names, i)) != NO_WORD))
      from->seen.at[i].holds = HOLDS_WORDS;
}

static bool find_mixtures(reader *from) {
  bool found = false;
  for (uint32_t i = 0; i < from->data->width; i++)
    if (from->seen.at[i].has_numbers && words_count(&from->data->columns[i].words)) {
      from->seen.at[i] = (evidence){.holds = HOLDS_MIXTURE};
      found = true;
    }
  return found;
}

/* A NUL is the mark of UTF-16, of a spreadsheet's own format, or of a damaged file. */
static void reject_binary(reader *from) {
  scanner *input = &from->input;
  const char *nul = memchr(input->next.at, 0, (size_t)(input->end - input->next.at));
  if (!nul)
    return;
  while (input->next.at <= nul)
    scan_past_line(input);
  reader_reject(from, (table_flaw){.cause = "encoding", .line = input->next.line - 1});
}

table *table_read(pool *owner, pool *scratch, span text, const table_format *format) {
  table *data = NEW(owner, table, 1);
  reader from = {scan_start(scratch, text), format, data, owner, scratch, {0}, 0};
  reject_binary(&from);
  from.input.arff = arff_begins(from.input);
  (from.input.arff ? arff_header : csv_header)(&from);
  apply_format(&from);
  make_room(&from, likely_rows(&from));
  position first_row = from.input.next;
  do {
    from.input.next = first_row;
    data->rows = 0;
    (from.input.arff ? arff_rows : csv_rows)(&from);
  } while (find_mixtures(&from));
  for (uint32_t i = 0; i < data->width; i++) {
    watch_poll();
    column *each = &data->columns[i];
    each->nominal = from.seen.at[i].holds >= HOLDS_WORDS || words_count(&each->words);
    judge_words(&from, i);
  }
  judge_decimals(&from);
  return data;
}
