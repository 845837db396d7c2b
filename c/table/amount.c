#include "table/amount.h"

#include <math.h>
#include <string.h>

#include "table/numeral.h"
#include "table/text.h"

enum { LONGEST_AMOUNT = 64, MOST_SPELLINGS = 4 };

/* U+0080 is the euro sign of a Windows file that is read as Latin-1. */
static const char *const units[][MOST_SPELLINGS] = {[UNIT_PERCENT] = {"%"},
                                                    [UNIT_EURO] = {"\u20AC", "EUR", "\xC2\x80"},
                                                    [UNIT_DOLLAR] = {"US$", "$", "USD"},
                                                    [UNIT_POUND] = {"\u00A3", "GBP"},
                                                    {"\u00A5", "\uFFE5", "JPY", "CNY"},
                                                    {"\u20B9", "INR"},
                                                    {"R$", "BRL"},
                                                    {"A$", "AUD"},
                                                    {"CA$", "C$", "CAD"},
                                                    {"CHF"},
                                                    {"kr"},
                                                    {"z\u0142"},
                                                    {"\u20A9"},
                                                    {"\u20AA"},
                                                    {"\u20B1"},
                                                    {"\u20BA"},
                                                    {"\u20BD"}};

static const char *const minus_signs[] = {"-", "\u2212", NULL};
static const char *const group_marks[] = {" ", "'", "\u00A0", "\u202F", "\u2019", NULL};

static bool take_any(span *text, const char *const *choices) {
  while (*choices && !span_take(text, *choices))
    choices++;
  return *choices;
}

static bool take_last(span *text, const char *ending) {
  size_t size = strlen(ending);
  if (text->size < size || memcmp(text->at + text->size - size, ending, size) != 0)
    return false;
  text->size -= size;
  return true;
}

/* Letters need a blank between them and the number, or EUR1 and kr2 could not be labels. */
static bool take_spelling(span *text, const char *spelling, bool in_front) {
  span rest = *text;
  if (!(in_front ? span_take(&rest, spelling) : take_last(&rest, spelling)))
    return false;
  span bare = span_trimmed(rest);
  if (is_letter(spelling[0]) && !strchr(spelling, '$') && bare.size == rest.size)
    return false;
  *text = bare;
  return true;
}

static uint32_t take_unit(span *text, bool in_front) {
  if (!text->size || is_digit(text->at[in_front ? 0 : text->size - 1]))
    return UNIT_NONE;
  for (uint32_t unit = 0; unit < sizeof units / sizeof *units; unit++)
    for (size_t i = 0; i < MOST_SPELLINGS && units[unit][i]; i++)
      if (take_spelling(text, units[unit][i], in_front))
        return unit;
  return UNIT_NONE;
}

/* A minus in front or behind, or an accountant's brackets. */
static bool take_minus(span *text) {
  span inner = *text;
  if (!(span_take(&inner, "(") ? take_last(&inner, ")")
                               : take_any(&inner, minus_signs) || take_last(&inner, "-")))
    return false;
  *text = span_trimmed(inner);
  return true;
}

static size_t take_digits(span *text, char *to, size_t *size) {
  size_t count = 0;
  for (; text->size && is_digit(*text->at); text->at++, text->size--, count++)
    to[(*size)++] = *text->at;
  return count;
}

/* The last group has three digits. Those before may have two, as in India. */
static double unsigned_value(span text, decimal_mark mark) {
  char plain[LONGEST_AMOUNT];
  size_t size = 0, group = take_digits(&text, plain, &size);
  if (group >= 1 && group <= 3 && plain[0] != '0') {
    bool grouped = false;
    while (span_take(&text, mark == DECIMAL_POINT ? "," : ".") || take_any(&text, group_marks)) {
      grouped = true;
      group = take_digits(&text, plain, &size);
      if (group != 2 && group != 3)
        return NAN;
    }
    if (grouped && group != 3)
      return NAN;
  }
  if (span_take(&text, mark == DECIMAL_POINT ? "." : ",")) {
    plain[size++] = '.';
    take_digits(&text, plain, &size);
  }
  if (text.size && *text.at != 'e' && *text.at != 'E')
    return NAN;
  memcpy(plain + size, text.at, text.size);
  double value;
  return numeral_value(plain, size + text.size, &value) ? value : NAN;
}

bool amount_read(span text, amount *found) {
  if (text.size > LONGEST_AMOUNT)
    return false;
  bool negative = !span_take(&text, "+") && take_minus(&text);
  found->unit = take_unit(&text, true);
  if (found->unit == UNIT_NONE)
    found->unit = take_unit(&text, false);
  if (found->unit != UNIT_NONE && !negative)
    negative = take_minus(&text);
  bool dash = negative && !text.size && found->unit > UNIT_PERCENT; /* an accountant's zero */
  for (decimal_mark mark = DECIMAL_POINT; mark < DECIMAL_MARKS; mark++)
    found->value[mark] = dash ? 0 : (negative ? -1 : 1) * unsigned_value(text, mark);
  return !isnan(found->value[DECIMAL_POINT]) || !isnan(found->value[DECIMAL_COMMA]);
}
