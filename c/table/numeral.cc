// C has only strtod(), which follows the locale and takes five times as long.
#include "table/numeral.h"

#include <charconv>
#include <cmath>

bool numeral_value(const char *text, size_t size, double *value) {
  const char *end = text + size;
  if (size > 1 && text[0] == '+' && text[1] != '-')
    text++;
  std::from_chars_result outcome = std::from_chars(text, end, *value);
  return outcome.ec == std::errc() && outcome.ptr == end && std::isfinite(*value);
}
