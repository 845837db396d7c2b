#include "table/convert.h"

#include <math.h>
#include <string.h>

#include "table/instant.h"

enum { NEEDS_EITHER = NEEDS_POINT | NEEDS_COMMA, DOUBTFUL = DOUBTFUL_POINT | DOUBTFUL_COMMA };

static unsigned marks_of(const amount *read) {
  double point = read->value[DECIMAL_POINT], comma = read->value[DECIMAL_COMMA];
  return isnan(comma)                ? NEEDS_POINT
         : isnan(point)              ? NEEDS_COMMA
         : fabs(point) < fabs(comma) ? DOUBTFUL_POINT
         : fabs(point) > fabs(comma) ? DOUBTFUL_COMMA
                                     : 0;
}

unsigned amount_marks(const word_set *words) {
  unsigned marks = 0;
  for (uint32_t i = 0; i < words_count(words); i++) {
    amount read;
    if (!amount_read(reader_word(words, i), &read))
      return 0;
    marks |= marks_of(&read);
  }
  return marks;
}

/* With nothing else to go by. Where decimals have commas, spreadsheets separate by semicolons. */
static decimal_mark customary_mark(const reader *from, unsigned marks, uint32_t unit) {
  char separator = from->input.separator;
  bool english =
      unit == UNIT_DOLLAR || unit == UNIT_POUND ||
      (unit != UNIT_EURO && (marks & DOUBTFUL_COMMA ? separator == ',' : separator != ';'));
  return english && (marks & DOUBTFUL) != DOUBTFUL ? DECIMAL_POINT : DECIMAL_MARKS;
}

static decimal_mark needed_mark(unsigned marks) {
  marks &= NEEDS_EITHER;
  return marks == NEEDS_POINT   ? DECIMAL_POINT
         : marks == NEEDS_COMMA ? DECIMAL_COMMA
                                : DECIMAL_MARKS;
}

/* The column has the first say, then the option, then the other columns. */
decimal_mark settle_decimals(const reader *from, unsigned marks, uint32_t unit) {
  if (from->input.arff && unit == UNIT_NONE && marks & DOUBTFUL_POINT)
    marks |= NEEDS_POINT;
  if (marks & NEEDS_EITHER)
    return needed_mark(marks);
  if (!marks)
    return DECIMAL_POINT;
  if (from->format->comma != COMMA_UNSTATED)
    return from->format->comma == COMMA_DECIMAL ? DECIMAL_COMMA : DECIMAL_POINT;
  return from->marks & NEEDS_EITHER ? needed_mark(from->marks) : customary_mark(from, marks, unit);
}

/* Names a word, and the line of another that it disagrees with, unless that is NO_WORD. */
_Noreturn static void reject_word(const reader *from, uint32_t index, const char *cause,
                                  uint32_t word, uint32_t other) {
  reader_reject(from,
                (table_flaw){.cause = cause,
                             .line = reader_line_of(from, index, word),
                             .column = words_at(&from->data->names, index),
                             .value = words_at(&from->data->columns[index].words, word),
                             .found = other == NO_WORD ? 0 : reader_line_of(from, index, other)});
}

/* Word i has its value at values[i * stride]. */
static void replace_words(const reader *from, uint32_t index, const double *values, size_t stride) {
  column *of = &from->data->columns[index];
  for (double *cell = of->cells; cell < of->cells + from->data->rows; cell++)
    if (!isnan(*cell))
      *cell = values[(size_t)*cell * stride];
  words_release(&of->words);
  of->nominal = false;
}

void convert_amounts(const reader *from, uint32_t index) {
  const word_set *words = &from->data->columns[index].words;
  double(*values)[DECIMAL_MARKS] = pool_alloc(from->scratch, words_count(words), sizeof *values);
  uint32_t unit = UNIT_NONE, with_unit = 0, first_marked = NO_WORD;
  unsigned marks = 0;
  for (uint32_t i = 0; i < words_count(words); i++) {
    amount read;
    amount_read(reader_word(words, i), &read);
    memcpy(values[i], read.value, sizeof *values);
    /* A sign may be left off an amount of money, but 0.5 could be 0.5% or 50%. */
    if (i && read.unit != unit &&
        (unit == UNIT_PERCENT || read.unit == UNIT_PERCENT || (unit && read.unit)))
      reject_word(from, index, "mixed_units", i, with_unit);
    if (read.unit && !unit) {
      unit = read.unit;
      with_unit = i;
    }
    unsigned own = marks_of(&read);
    if (((marks | own) & NEEDS_EITHER) == NEEDS_EITHER)
      reject_word(from, index, "mixed_decimals", i, first_marked);
    if (own && (!marks || (own & NEEDS_EITHER && !(marks & NEEDS_EITHER))))
      first_marked = i;
    marks |= own;
  }
  decimal_mark mark = settle_decimals(from, marks, unit);
  if (mark == DECIMAL_MARKS)
    reject_word(from, index, "ambiguous_number", first_marked, NO_WORD);
  from->data->columns[index].has_unit = unit != UNIT_NONE;
  replace_words(from, index, &values[0][mark], DECIMAL_MARKS);
  pool_release(values);
}

/* What the dates of a column come to if they are in one order. */
typedef struct {
  uint32_t misfit; /* the first that cannot be, or NO_WORD */
  double earliest, latest;
} reading;

static double extent(const reading *of) {
  return of->latest - of->earliest;
}

/* Nearly any date with a year of two digits could also have its year first. That is rare, so it is
   a rival only where it puts the dates closer together. */
static date_order settle_order(const reading *readings, date_order stated, bool orders_differ) {
  bool day = readings[DAY_FIRST].misfit == NO_WORD, month = readings[MONTH_FIRST].misfit == NO_WORD;
  if (stated != ANY_ORDER && readings[stated].misfit == NO_WORD)
    return stated;
  if (!day && !month)
    return YEAR_FIRST;
  date_order likely = day ? DAY_FIRST : MONTH_FIRST;
  bool rival = readings[YEAR_FIRST].misfit == NO_WORD &&
               extent(&readings[YEAR_FIRST]) < extent(&readings[likely]);
  return rival || (day && month && orders_differ) ? ANY_ORDER : likely;
}

void convert_instants(const reader *from, uint32_t index) {
  column *of = &from->data->columns[index];
  double(*values)[DATE_ORDERS] = pool_alloc(from->scratch, words_count(&of->words), sizeof *values);
  reading readings[DATE_ORDERS];
  for (date_order order = 0; order < DATE_ORDERS; order++)
    readings[order] = (reading){NO_WORD, INFINITY, -INFINITY};
  uint32_t doubtful = NO_WORD;
  for (uint32_t i = 0; i < words_count(&of->words); i++) {
    instant read;
    instant_read(reader_word(&of->words, i), &read);
    memcpy(values[i], read.value, sizeof *values);
    of->scale = read.scale;
    uint32_t last_misfit = 0;
    for (date_order order = 0; order < DATE_ORDERS; order++) {
      reading *each = &readings[order];
      *each =
          (reading){isnan(read.value[order]) ? MIN(i, each->misfit) : each->misfit,
                    fmin(each->earliest, read.value[order]), fmax(each->latest, read.value[order])};
      last_misfit = MAX(last_misfit, each->misfit);
    }
    if (last_misfit != NO_WORD)
      reject_word(from, index, "mixed_dates", i,
                  MIN(readings[DAY_FIRST].misfit, readings[MONTH_FIRST].misfit));
    if (doubtful == NO_WORD && read.value[DAY_FIRST] != read.value[MONTH_FIRST])
      doubtful = i;
  }
  date_order order = settle_order(readings, from->seen.at[index].date_order, doubtful != NO_WORD);
  if (order == ANY_ORDER)
    reject_word(from, index, "ambiguous_date", doubtful == NO_WORD ? 0 : doubtful, NO_WORD);
  replace_words(from, index, &values[0][order], DATE_ORDERS);
  pool_release(values);
}
