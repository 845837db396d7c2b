/* Taking short texts apart. */
#ifndef LAMARCK_TABLE_TEXT_H
#define LAMARCK_TABLE_TEXT_H

#include "table/words.h"

static inline bool is_digit(char byte) {
  return byte >= '0' && byte <= '9';
}

/* Of ASCII. */
static inline bool is_letter(char byte) {
  return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
}

/* Removes a prefix, if the text has it. */
bool span_take(span *text, const char *prefix);

/* Without spaces, tabs, line ends and no-break spaces around it. */
span span_trimmed(span text);

#endif
