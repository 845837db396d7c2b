#include "table/reader.h"

#include <errno.h>
#include <iconv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base/fault.h"

enum { FAIR_SAMPLE = 2000, HUGE_PAGE = 1 << 21 };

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
         words_find(&from->format->usual_missing, text) != NO_WORD;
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

/* Without huge pages, page faults take a third of the time of reading a large table. */
static void prefer_huge_pages(void *array, size_t size) {
#ifdef MADV_HUGEPAGE
  size_t skipped = -(uintptr_t)array % HUGE_PAGE;
  if (size >= skipped + HUGE_PAGE)
    madvise((char *)array + skipped, (size - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
}

static void make_room(reader *from, size_t rows) {
  table *data = from->data;
  from->row_room = rows;
  data->lines = pool_resize(from->owner, data->lines, rows, sizeof(uint32_t));
  for (uint32_t i = 0; i < data->width; i++) {
    watch_poll();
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
    make_room(from, next_room(from));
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
    else if (from->seen.at[i].holds == HOLDS_NUMBERS && format->doubt_numeric)
      from->seen.at[i].holds = HOLDS_UNKNOWN;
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

static void read_header(reader *from) {
  scanner *input = &from->input;
  window_load(&from->view, 0, input);
  if (from->view.end >= 3 && memcmp(input->next.at, "\xEF\xBB\xBF", 3) == 0)
    input->next.at += 3;
  reject_binary(from);
  input->arff = arff_begins(*input);
  (input->arff ? arff_header : csv_header)(from);
  apply_format(from);
}

static void read_rows(reader *from) {
  from->data->rows = 0;
  do {
    reject_binary(from);
    (from->input.arff ? arff_rows : csv_rows)(from);
  } while (window_advance(&from->view, &from->input));
  if (!from->input.arff)
    csv_finish(from);
}

table *table_read(pool *owner, pool *scratch, table_text text, const table_format *format) {
  table *data = NEW(owner, table, 1);
  reader from = {scan_start(scratch), {.text = text}, format, data, owner, scratch, {0}, 0};
  read_header(&from);
  make_room(&from, 0);
  size_t first_row = window_offset(&from.view, &from.input);
  uint32_t first_line = from.input.next.line;
  for (read_rows(&from); find_mixtures(&from); read_rows(&from)) {
    window_load(&from.view, first_row, &from.input);
    from.input.next.line = first_line;
  }
  for (uint32_t i = 0; i < data->width; i++) {
    watch_poll();
    column *each = &data->columns[i];
    each->nominal = from.seen.at[i].holds >= HOLDS_WORDS || words_count(&each->words);
    judge_words(&from, i);
  }
  judge_decimals(&from);
  return data;
}
