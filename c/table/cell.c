#include "table/cell.h"

#include <float.h>
#include <string.h>

#include "table/numeral.h"
#include "table/text.h"

enum { LONGEST_NUMERAL = 64 };

/* Whether the mark could just as well set off thousands, as in 1,234. */
static bool could_group(span text, const char *mark) {
  const char *digits = text.at + !is_digit(text.at[0]);
  return text.at + text.size - mark == 4 && mark > digits && mark - digits <= 3 && *digits != '0' &&
         is_digit(mark[1]) && is_digit(mark[2]);
}

/* Most cells are a few digits with perhaps a sign and a point. Both the digits and the power of ten
   are then exact, so one division rounds correctly, in a third of the general method's time. */
static bool plain_decimal(span text, double *value) {
  static const double powers[DBL_DIG] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                         1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
  const char *at = text.at + (text.at[0] == '-'), *end = text.at + text.size, *point = end - 1;
  if (text.size > DBL_DIG || !is_digit(*point))
    return false;
  int64_t digits = 0;
  for (; at < end; at++)
    if (is_digit(*at))
      digits = 10 * digits + (*at - '0');
    else if (*at == '.' && point == end - 1)
      point = at;
    else
      return false;
  *value = (double)(text.at[0] == '-' ? -digits : digits) / powers[end - 1 - point];
  return true;
}

bool cell_number(span text, evidence *seen, double *value) {
  if (text.size == 0 || text.at[0] > '9')
    return false;
  if (plain_decimal(text, value) || numeral_value(text.at, text.size, value)) {
    const char *point = seen->marks & NEEDS_POINT ? NULL : memchr(text.at, '.', text.size);
    if (point)
      seen->marks |= could_group(text, point) ? DOUBTFUL_POINT : NEEDS_POINT;
    return seen->has_numbers = true;
  }
  const char *comma = memchr(text.at, ',', text.size);
  if (!comma || text.size > LONGEST_NUMERAL || seen->holds == HOLDS_NUMBERS)
    return false;
  char pointed[LONGEST_NUMERAL];
  memcpy(pointed, text.at, text.size);
  pointed[comma - text.at] = '.';
  if (!numeral_value(pointed, text.size, value))
    return false;
  seen->marks |= could_group(text, comma) ? DOUBTFUL_COMMA : NEEDS_COMMA;
  return seen->has_numbers = true;
}
