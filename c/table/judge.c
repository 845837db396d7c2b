/* Telling numbers from words, where a silent guess would change the rules. */
#include <math.h>
#include <string.h>

#include "base/job.h"
#include "table/judge.h"
#include "table/numeral.h"

enum { FEW_LABELS = 12, RAREST_LABELS = 20 /* one cell in */ };

static bool matters(const reader *from, uint32_t index) {
  span name = words_at(&from->data->names, index);
  return (words_find(&from->format->singled_out, name) != NO_WORD) ==
         from->format->only_those_matter;
}

void judge_decimals(const reader *from) {
  table_flaw point = {.cause = "mixed_decimals"}, comma = {.cause = "ambiguous_comma"};
  bool sure = from->format->decimal_comma;
  for (uint32_t i = from->data->width; i-- > 0;) {
    const evidence *seen = &from->seen.at[i];
    sure |= seen->has_sure_comma;
    if (!matters(from, i))
      continue;
    if (seen->point_line) {
      point.line = seen->point_line;
      point.column = words_at(&from->data->names, i);
    }
    if (seen->comma_line) {
      comma.line = seen->comma_line;
      comma.column = words_at(&from->data->names, i);
    }
  }
  point.found = comma.line;
  if (comma.line && point.line)
    reader_reject(from, point);
  if (comma.line && !sure)
    reader_reject(from, comma);
}

/* Whether a word is a number in dress, such as $1,200.50, (3.5), 12% or 7-. Dates are not. */
static bool is_dressed_number(span word) {
  static const char *const dress[] = {",", " ",      "'",      "%",      "$",      "(",      ")",
                                      "+", "\u00A0", "\u202F", "\u2212", "\u20AC", "\u00A3", "."};
  size_t digits = 0, points = 0, commas = 0;
  for (size_t at = 0, step; at < word.size; at += step) {
    digits += step = is_digit(word.at[at]);
    step |= word.at[at] == '-' && (at == 0 || at + 1 == word.size);
    points += word.at[at] == '.';
    commas += word.at[at] == ',';
    for (size_t i = 0; !step && i < sizeof dress / sizeof *dress; i++)
      if (strncmp(word.at + at, dress[i], MIN(strlen(dress[i]), word.size - at)) == 0)
        step = strlen(dress[i]);
    if (!step)
      return false;
  }
  return digits > 0 && (points <= 1 || commas == 1);
}

typedef enum { NUMERAL, DRESSED, PLAIN, SPELLINGS } spelling;

typedef struct {
  size_t words[SPELLINGS], cells[SPELLINGS];
  uint32_t first_word_row;
} census;

static census take_census(const reader *from, const column *of) {
  census count = {.first_word_row = UINT32_MAX};
  uint8_t *spellings = NEW(from->scratch, uint8_t, words_count(&of->words));
  for (uint32_t i = 0; i < words_count(&of->words); i++) {
    span word = words_at(&of->words, i);
    double value;
    if (i % 4096 == 0)
      job_poll();
    spellings[i] = cell_number(word, 0, &(evidence){0}, &value) ? NUMERAL
                   : is_dressed_number(word)                    ? DRESSED
                                                                : PLAIN;
    count.words[spellings[i]]++;
  }
  for (uint32_t row = from->data->rows; row-- > 0;)
    if (!isnan(of->cells[row])) {
      spelling kind = spellings[(size_t)of->cells[row]];
      count.cells[kind]++;
      count.first_word_row = kind == NUMERAL ? count.first_word_row : row;
    }
  pool_release(spellings);
  return count;
}

/* The words must not be rare. Then either the numbers are few and used again and again, as in 2, 3,
   4 and 5more, or the words are many, as in the codes 250, 414, V57 and E885. */
static bool are_labels(const census *count) {
  size_t numerals = count->words[NUMERAL] + count->words[DRESSED];
  size_t numbers = count->cells[NUMERAL] + count->cells[DRESSED];
  size_t words = count->cells[DRESSED] + count->cells[PLAIN];
  bool few_numbers = numerals <= FEW_LABELS && 2 * numerals <= numbers;
  return words > 1 && RAREST_LABELS * words >= numbers &&
         (few_numbers || count->words[PLAIN] > FEW_LABELS);
}

void judge_words(const reader *from, uint32_t index) {
  column *of = &from->data->columns[index];
  holding holds = from->seen.at[index].holds;
  if (!of->nominal || !matters(from, index) || (holds != HOLDS_MIXTURE && holds != HOLDS_UNKNOWN))
    return;
  census count = take_census(from, of);
  if (count.first_word_row == UINT32_MAX)
    return;
  uint32_t line = from->data->lines[count.first_word_row];
  span word = words_at(&of->words, (uint32_t)of->cells[count.first_word_row]);
  if (count.cells[PLAIN] <= count.cells[NUMERAL] + count.cells[DRESSED] && !are_labels(&count))
    reader_reject(from,
                  (table_flaw){.cause = is_dressed_number(word) ? "dressed_number" : "stray_word",
                               .line = line,
                               .column = words_at(&from->data->names, index),
                               .value = word});
  if (holds == HOLDS_MIXTURE)
    of->mixed_line = line;
}
