#include "table/text.h"

bool span_take(span *text, const char *prefix) {
  size_t size = 0;
  for (; prefix[size]; size++)
    if (size == text->size || text->at[size] != prefix[size])
      return false;
  *text = (span){text->at + size, text->size - size};
  return true;
}

static bool is_space(char byte) {
  return byte == ' ' || byte == '\t' || byte == '\n' || byte == '\r';
}

static bool is_no_break_space(const char *at) {
  return at[0] == '\xC2' && at[1] == '\xA0';
}

span span_trimmed(span text) {
  for (;;)
    if (text.size && is_space(*text.at))
      text = (span){text.at + 1, text.size - 1};
    else if (text.size > 1 && is_no_break_space(text.at))
      text = (span){text.at + 2, text.size - 2};
    else if (text.size && is_space(text.at[text.size - 1]))
      text.size--;
    else if (text.size > 1 && is_no_break_space(text.at + text.size - 2))
      text.size -= 2;
    else
      return text;
}
