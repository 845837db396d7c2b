#include "table/cell.h"

#include <float.h>
#include <string.h>

#include "table/numeral.h"

enum { LONGEST_NUMERAL = 64 };

/* Whether the comma could just as well set off thousands, as in 1,234. */
static bool could_group(span text, const char *comma) {
  const char *digits = text.at + !is_digit(text.at[0]);
  return text.at + text.size - comma == 4 && comma > digits && comma - digits <= 3 &&
         *digits != '0';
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

bool cell_number(span text, uint32_t line, evidence *seen, double *value) {
  if (text.size == 0 || text.at[0] > '9')
    return false;
  if (plain_decimal(text, value) || numeral_value(text.at, text.size, value)) {
    if (!seen->point_line && memchr(text.at, '.', text.size))
      seen->point_line = line;
    return seen->has_numbers = true;
  }
  const char *comma = memchr(text.at, ',', text.size);
  if (!comma || text.size > LONGEST_NUMERAL)
    return false;
  char pointed[LONGEST_NUMERAL];
  memcpy(pointed, text.at, text.size);
  pointed[comma - text.at] = '.';
  if (!numeral_value(pointed, text.size, value))
    return false;
  seen->comma_line = seen->comma_line ? seen->comma_line : line;
  seen->has_sure_comma |= !could_group(text, comma);
  return seen->has_numbers = true;
}
