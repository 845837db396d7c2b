/* Reading tables, and looking into them. */
#include "swipl/tables.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "rules/threshold.h"
#include "swipl/handle.h"

enum { WINDOW = 1 << 24, READ_BLOCK = 1 << 16, LONGEST_INTEGER = 18, LONGEST_QUOTATION = 200 };

static PL_blob_t table_type = HANDLE_TYPE("table");

/* Of all the tables that hold memory. */
static _Atomic size_t live_cells;

static void discount_cells(void *argument) {
  const table *data = argument;
  live_cells -= (size_t)data->rows * data->width;
}

const table *get_table(term_t term, pool *scratch) {
  return handle_use(term, &table_type, scratch)->data;
}

span get_span(term_t atomic, pool *owner) {
  char *text = NULL;
  size_t size = 0;
  must(PL_get_nchars(atomic, &size, &text, CVT_ATOMIC | CVT_EXCEPTION | REP_UTF8));
  return (span){memcpy(NEW(owner, char, size), text, size), size};
}

bool unify_number(term_t term, double number) {
  return number == floor(number) && fabs(number) < 0x1p53 ? PL_unify_int64(term, (int64_t)number)
                                                          : PL_unify_float(term, number);
}

bool unify_measure(term_t term, scale of, double value) {
  if (of == SCALE_NUMBER)
    return unify_number(term, value);
  time_t minute = (time_t)floor(value / 60) * 60;
  /* A date has no more precision than this, and would show the error of its rounding. */
  double rest = value - (double)minute, rounded = round(rest * 1e6) / 1e6;
  term_t seconds = new_term();
  must(unify_number(seconds, (double)minute + rounded == value ? rounded : rest));
  if (of == SCALE_TIME)
    return PL_unify_term(term, PL_FUNCTOR_CHARS, "time", 3, PL_INT, (int)(minute / 3600), PL_INT,
                         (int)(minute / 60 % 60), PL_TERM, seconds);
  struct tm parts;
  gmtime_r(&minute, &parts);
  int year = parts.tm_year + 1900, month = parts.tm_mon + 1;
  if (!parts.tm_hour && !parts.tm_min && rest == 0)
    return PL_unify_term(term, PL_FUNCTOR_CHARS, "date", 3, PL_INT, year, PL_INT, month, PL_INT,
                         parts.tm_mday);
  return PL_unify_term(term, PL_FUNCTOR_CHARS, "date", 9, PL_INT, year, PL_INT, month, PL_INT,
                       parts.tm_mday, PL_INT, parts.tm_hour, PL_INT, parts.tm_min, PL_TERM, seconds,
                       PL_INT, 0, PL_CHARS, "-", PL_CHARS, "-");
}

bool unify_atom(term_t term, span text) {
  return PL_unify_chars(term, PL_ATOM | REP_UTF8, text.size, text.size ? text.at : "");
}

bool unify_word(term_t term, span word) {
  char given[LONGEST_INTEGER + 1] = {0}, written[LONGEST_INTEGER + 3];
  memcpy(given, word.at, MIN(word.size, LONGEST_INTEGER));
  int64_t integer = strtoll(given, NULL, 10);
  int size = snprintf(written, sizeof written, "%" PRId64, integer);
  return span_equal(word, (span){written, (size_t)size}) ? PL_unify_int64(term, integer)
                                                         : unify_atom(term, word);
}

static term_t quotation(span text) {
  term_t term = new_term();
  size_t size = MIN(text.size, LONGEST_QUOTATION);
  while (size && size < text.size && (text.at[size] & 0xC0) == 0x80)
    size--;
  must(unify_atom(term, (span){text.at, size}));
  return term;
}

static void throw_flaw(const table_flaw *flaw) {
  term_t ball = new_term(), name = quotation(flaw->column), value = quotation(flaw->value);
  must(PL_unify_term(ball, PL_FUNCTOR_CHARS, "table_flaw", 6, PL_CHARS, flaw->cause, PL_INT64,
                     (int64_t)flaw->line, PL_TERM, name, PL_TERM, value, PL_INT64,
                     (int64_t)flaw->found, PL_INT64, (int64_t)flaw->expected));
  must(PL_raise_exception(ball));
}

word_set get_words(term_t list, pool *owner) {
  word_set words = {0};
  term_t rest = PL_copy_term_ref(list), word = new_term();
  while (PL_get_list(rest, word, rest))
    words_add(owner, &words, get_span(word, owner));
  return words;
}

uint32_t get_choice(term_t term, const char *const *names, uint32_t count) {
  atom_t atom = 0;
  must(PL_get_atom_ex(term, &atom));
  const char *name = PL_atom_chars(atom);
  uint32_t index = 0;
  while (index < count && (!name || strcmp(name, names[index]) != 0))
    index++;
  must(index < count || PL_domain_error("choice", term));
  return index;
}

/* format(Class, Nominal, Missing, SeparatorCode, Header, DecimalComma, UsualMissing, Used,
   DoubtNumeric, DateOrder, MeasuredClass), where Class is last, none or named(Name), Nominal has
   Name-OwnWords, and Used is only(Names) or except(Names). */
static table_format get_format(term_t term, pool *scratch) {
  static const char *const commas[] = {
      [COMMA_UNSTATED] = "none", [COMMA_GROUPS] = "false", [COMMA_DECIMAL] = "true"};
  static const char *const orders[] = {
      [DAY_FIRST] = "dmy", [MONTH_FIRST] = "mdy", [YEAR_FIRST] = "ymd", [ANY_ORDER] = "none"};
  term_t used = get_argument(term, 8);
  table_format format = {.missing = get_words(get_argument(term, 3), scratch),
                         .separator = (char)get_index(get_argument(term, 4), 128),
                         .headless = !get_boolean(get_argument(term, 5)),
                         .comma = GET_CHOICE(get_argument(term, 6), commas),
                         .usual_missing = get_words(get_argument(term, 7), scratch),
                         .singled_out = get_words(get_argument(used, 1), scratch),
                         .only_those_matter =
                             PL_is_functor(used, PL_new_functor(PL_new_atom("only"), 1)),
                         .doubt_numeric = get_boolean(get_argument(term, 9)),
                         .date_order = GET_CHOICE(get_argument(term, 10), orders),
                         .measured_class = get_boolean(get_argument(term, 11)),
                         .reject = throw_flaw};
  term_t rest = get_argument(term, 2), pair = new_term();
  format.own_words = NEW(scratch, word_set, get_length(rest));
  while (PL_get_list(rest, pair, rest))
    format
        .own_words[words_add(scratch, &format.nominal, get_span(get_argument(pair, 1), scratch))] =
        get_words(get_argument(pair, 2), scratch);
  term_t choice = get_argument(term, 1);
  if (PL_is_compound(choice)) {
    format.class_choice = CLASS_NAMED;
    format.class_name = get_span(get_argument(choice, 1), scratch);
  } else if (span_spells(get_span(choice, scratch), "none"))
    format.class_choice = CLASS_NONE;
  return format;
}

static void release_stream(void *stream) {
  PL_release_stream(stream);
}

typedef struct {
  int descriptor;
  size_t start; /* where the stream stood */
} open_file;

static void fetch_from_file(const void *context, size_t offset, size_t count, char *to) {
  const open_file *file = context;
  for (ssize_t got = 0; count > 0; count -= (size_t)got, offset += (size_t)got, to += got) {
    got = pread(file->descriptor, to, count, (off_t)(file->start + offset));
    if (got <= 0)
      throw_flaw(&(table_flaw){.cause = "cut_short", .line = 1});
  }
}

/* A file is fetched as needed. Any other stream can be read only once, and is held in memory. */
static table_text get_text(term_t stream, pool *scratch) {
  IOSTREAM *in = NULL;
  must(PL_get_stream(stream, &in, SIO_INPUT));
  pool_defer(scratch, release_stream, in);
  struct stat file;
  if (Sfileno(in) >= 0 && fstat(Sfileno(in), &file) == 0 && S_ISREG(file.st_mode)) {
    open_file *rest = NEW(scratch, open_file, 1);
    *rest = (open_file){Sfileno(in), (size_t)MIN(Stell64(in), file.st_size)};
    return (table_text){(size_t)file.st_size - rest->start, WINDOW, fetch_from_file, rest};
  }
  VECTOR(char) bytes = {0};
  for (size_t got = 1; got > 0; bytes.size += got) {
    job_poll();
    RESERVE(scratch, bytes, bytes.size + READ_BLOCK);
    got = Sfread(bytes.at + bytes.size, 1, READ_BLOCK, in);
  }
  if (Sferror(in)) {
    Sclearerr(in);
    throw_flaw(&(table_flaw){.cause = "cut_short", .line = 1});
  }
  return table_text_in_memory((span){bytes.at, bytes.size}, WINDOW);
}

/* table_parse(+Stream, +Format, -Table) reads the rest of the bytes as UTF-8. It throws
   table_flaw(Cause, Line, Column, Value, Found, Expected) if the stream does not hold a table. */
PREDICATE(table_parse, 3) {
  table_format format = get_format(argument + 1, scratch);
  table_text text = get_text(argument, scratch);
  handle *made = handle_create(argument + 2, &table_type, scratch);
  table *data = made->data = table_read(&made->memory, scratch, text, &format);
  live_cells += (size_t)data->rows * data->width;
  pool_defer(&made->memory, discount_cells, data);
  (void)snprintf(made->label, LABEL_SIZE, "%u rows,%u columns", data->rows, data->width);
  return true;
}

/* table_free(+Table) */
PREDICATE(table_free, 1) {
  handle_free(argument, &table_type);
  return true;
}

/* table_live_cells(-Count): the cells of all tables that hold memory. */
PREDICATE(table_live_cells, 1) {
  return PL_unify_uint64(argument, live_cells);
}

/* table_layout(+Table, -Rows, -Class, -Columns): Class is the index of a column from 0, or -1.
   Each of Columns is column(Name, Kind, MixedLine), and Kind is nominal, numeric, date or time. */
PREDICATE(table_layout, 4) {
  static const char *const kinds[] = {
      [SCALE_NUMBER] = "numeric", [SCALE_DATE] = "date", [SCALE_TIME] = "time"};
  const table *data = get_table(argument, scratch);
  term_t rest = PL_copy_term_ref(argument + 3), each = new_term(), name = new_term();
  for (uint32_t i = 0; i < data->width; i++) {
    const column *of = &data->columns[i];
    must(PL_put_variable(name) && unify_atom(name, words_at(&data->names, i)) &&
         PL_unify_list(rest, each, rest) &&
         PL_unify_term(each, PL_FUNCTOR_CHARS, "column", 3, PL_TERM, name, PL_CHARS,
                       of->nominal ? "nominal" : kinds[of->scale], PL_INT64,
                       (int64_t)of->mixed_line));
  }
  return PL_unify_nil(rest) && PL_unify_uint64(argument + 1, data->rows) &&
         PL_unify_integer(argument + 2, (int32_t)data->class_column);
}

static bool unify_cell(term_t term, const column *of, uint32_t row) {
  double cell = of->cells[row];
  return isnan(cell)   ? PL_unify_atom_chars(term, "?")
         : of->nominal ? unify_word(term, words_at(&of->words, (uint32_t)cell))
                       : unify_measure(term, of->scale, cell);
}

/* table_cells(+Table, -Rows): a list of values for each row. */
PREDICATE(table_cells, 2) {
  const table *data = get_table(argument, scratch);
  term_t rows = PL_copy_term_ref(argument + 1), cells = new_term(), cell = new_term();
  for (uint32_t row = 0; row < data->rows; row++) {
    job_poll();
    fid_t frame = PL_open_foreign_frame();
    must(frame && PL_unify_list(rows, cells, rows));
    for (uint32_t i = 0; i < data->width; i++)
      must(PL_unify_list(cells, cell, cells) && unify_cell(cell, &data->columns[i], row));
    must(PL_unify_nil(cells));
    PL_close_foreign_frame(frame);
  }
  return PL_unify_nil(rows);
}

/* table_row_lines(+Table, -Lines) */
PREDICATE(table_row_lines, 2) {
  const table *data = get_table(argument, scratch);
  term_t rest = PL_copy_term_ref(argument + 1), line = new_term();
  for (uint32_t row = 0; row < data->rows; row++)
    must(PL_unify_list(rest, line, rest) && PL_unify_uint64(line, data->lines[row]));
  return PL_unify_nil(rest);
}

/* table_words(+Table, +Column, -Words): those of a nominal column, as atoms. */
PREDICATE(table_words, 3) {
  const table *data = get_table(argument, scratch);
  const word_set *words = &data->columns[get_index(argument + 1, data->width)].words;
  term_t rest = PL_copy_term_ref(argument + 2), word = new_term();
  for (uint32_t i = 0; i < words_count(words); i++)
    must(PL_unify_list(rest, word, rest) && unify_atom(word, words_at(words, i)));
  return PL_unify_nil(rest);
}

/* table_declared(+Table, +Column) succeeds if ARFF or an option says that the column is nominal. */
PREDICATE(table_declared, 2) {
  const table *data = get_table(argument, scratch);
  return data->columns[get_index(argument + 1, data->width)].declared;
}

/* table_blank(+Table, +Column) succeeds if the column has no value. */
PREDICATE(table_blank, 2) {
  const table *data = get_table(argument, scratch);
  const double *cells = data->columns[get_index(argument + 1, data->width)].cells;
  uint32_t row = 0;
  while (row < data->rows && isnan(cells[row]))
    row++;
  return row == data->rows;
}

/* table_even_cuts(+Table, +Column, +Ranges, -Cuts): see cut_evenly(). */
PREDICATE(table_even_cuts, 4) {
  const table *data = get_table(argument, scratch);
  const double *cells = data->columns[get_index(argument + 1, data->width)].cells;
  point *points = NEW(scratch, point, data->rows);
  size_t count = 0;
  for (uint32_t row = 0; row < data->rows; row++)
    if (!isnan(cells[row]))
      points[count++].value = cells[row];
  points_sort(points, count);
  uint32_t ranges = get_index(argument + 2, UINT32_MAX);
  double *cuts = NEW(scratch, double, ranges);
  ranges = cut_evenly(SCALE_NUMBER, points, count, ranges, cuts);
  term_t rest = PL_copy_term_ref(argument + 3), cut = new_term();
  for (uint32_t i = 0; i + 1 < ranges; i++)
    must(PL_unify_list(rest, cut, rest) && unify_number(cut, cuts[i]));
  return PL_unify_nil(rest);
}

/* table_cut(+Table, +Column, +Cuts, +Names): see column_cut(). This is the last step of reading,
   and no one else may have the table yet. */
PREDICATE(table_cut, 4) {
  handle *read = handle_use(argument, &table_type, scratch);
  table *data = read->data;
  word_set names = get_words(argument + 3, &read->memory);
  double *cuts = NEW(scratch, double, words_count(&names));
  term_t rest = PL_copy_term_ref(argument + 2), cut = new_term();
  for (uint32_t i = 0; i + 1 < words_count(&names); i++) {
    must(PL_get_list_ex(rest, cut, rest));
    cuts[i] = get_number(cut);
  }
  column_cut(data, get_index(argument + 1, data->width), cuts, names);
  return true;
}

/* table_variety(+Table, +Column, -Share): see column_variety(). */
PREDICATE(table_variety, 3) {
  const table *data = get_table(argument, scratch);
  return PL_unify_float(argument + 2,
                        column_variety(data, get_index(argument + 1, data->width), scratch));
}

/* table_counter(+Table, +Column) succeeds if the column numbers the rows. */
PREDICATE(table_counter, 2) {
  const table *data = get_table(argument, scratch);
  return column_counts_rows(data, get_index(argument + 1, data->width), scratch);
}
