/* Telling numbers and dates from words, where a silent guess would change the rules. */
#include "table/judge.h"

#include <math.h>

#include "table/convert.h"
#include "table/instant.h"

enum { FEW_LABELS = 12, RAREST_LABELS = 20 /* one cell in */ };

static bool matters(const reader *from, uint32_t index) {
  span name = words_at(&from->data->names, index);
  return index == from->data->class_column || (words_find(&from->format->singled_out, name) !=
                                               NO_WORD) == from->format->only_those_matter;
}

/* The first reading takes every point and every comma for a decimal mark. */
static bool was_misread(const reader *from, unsigned marks) {
  decimal_mark mark = settle_decimals(from, marks, UNIT_NONE);
  return mark == DECIMAL_MARKS || marks & (mark == DECIMAL_POINT ? NEEDS_COMMA | DOUBTFUL_COMMA
                                                                 : NEEDS_POINT | DOUBTFUL_POINT);
}

bool judge_numbers(reader *from) {
  const table *data = from->data;
  for (uint32_t i = 0; i < data->width; i++)
    if (from->seen.at[i].holds == HOLDS_UNKNOWN) {
      const word_set *words = &data->columns[i].words;
      unsigned marks = amount_marks(words);
      if (marks || !words_count(words))
        from->marks |= marks | from->seen.at[i].marks;
    }
  bool found = false;
  for (uint32_t i = 0; i < data->width; i++) {
    evidence *seen = &from->seen.at[i];
    if (seen->has_numbers && (words_count(&data->columns[i].words) ||
                              (matters(from, i) && was_misread(from, seen->marks)))) {
      words_release(&data->columns[i].words);
      *seen = (evidence){.holds = HOLDS_MIXTURE, .date_order = seen->date_order};
      found = true;
    }
  }
  return found;
}

typedef enum { AMOUNT, DATE, TIME, PLAIN, SPELLINGS } spelling;

static spelling spelling_of(span word) {
  instant when;
  return amount_read(word, &(amount){0}) ? AMOUNT
         : !instant_read(word, &when)    ? PLAIN
         : when.scale == SCALE_DATE      ? DATE
                                         : TIME;
}

typedef struct {
  spelling usual;      /* the commonest that is not plain */
  size_t words, cells; /* that are spelt so */
  size_t other_words, other_cells;
  uint32_t first_other;
} census;

static census take_census(const reader *from, const column *of) {
  uint32_t count = words_count(&of->words);
  size_t words[SPELLINGS] = {0}, cells[SPELLINGS] = {0}, present = 0;
  uint8_t *spellings = NEW(from->scratch, uint8_t, count);
  for (uint32_t i = 0; i < count; i++)
    words[spellings[i] = (uint8_t)spelling_of(reader_word(&of->words, i))]++;
  for (uint32_t row = 0; words[PLAIN] < count && row < from->data->rows; row++)
    if (!isnan(of->cells[row])) {
      cells[spellings[(size_t)of->cells[row]]]++;
      present++;
    }
  spelling usual = cells[DATE] > cells[AMOUNT] ? DATE : AMOUNT;
  usual = cells[TIME] > cells[usual] ? TIME : usual;
  census made = {usual, words[usual], cells[usual], count - words[usual], present - cells[usual],
                 0};
  while (made.first_other < count && spellings[made.first_other] == usual)
    made.first_other++;
  pool_release(spellings);
  return made;
}

/* The words must not be rare. Then either the numbers are few and used again and again, as in 2, 3,
   4 and 5more, or the words are many, as in the codes 250, 414, V57 and E885. */
static bool are_labels(const census *count) {
  bool few_numbers = count->words <= FEW_LABELS && 2 * count->words <= count->cells;
  return count->other_cells > 1 && RAREST_LABELS * count->other_cells >= count->cells &&
         (few_numbers || count->other_words > FEW_LABELS);
}

void judge_words(const reader *from, uint32_t index) {
  column *of = &from->data->columns[index];
  holding holds = from->seen.at[index].holds;
  if (!of->nominal || !matters(from, index) || (holds != HOLDS_MIXTURE && holds != HOLDS_UNKNOWN))
    return;
  census count = take_census(from, of);
  if (!count.cells)
    return;
  if (!count.other_cells) {
    (count.usual == AMOUNT ? convert_amounts : convert_instants)(from, index);
    return;
  }
  uint32_t line = reader_line_of(from, index, count.first_other);
  bool outnumbered = count.other_cells <= count.cells;
  if (outnumbered && !are_labels(&count))
    reader_reject(from, (table_flaw){.cause = count.usual == AMOUNT ? "stray_word" : "stray_date",
                                     .line = line,
                                     .column = words_at(&from->data->names, index),
                                     .value = words_at(&of->words, count.first_other)});
  if (holds == HOLDS_MIXTURE || outnumbered)
    of->mixed_line = line;
}
