#include <stdio.h>

#include "table/words.h"
#include "unit.h"

TEST(words_are_numbered_by_their_first_arrival, 3) {
  enum { KINDS = 500 };
  word_set set = {0};
  uint32_t arrival[KINDS] = {0}, arrived = 0;
  for (int i = 0; i < 3 * KINDS; i++) {
    char text[16];
    uint32_t kind = rng_below(random, KINDS);
    span word = {text, (size_t)snprintf(text, sizeof text, "%u", kind)};
    CHECK(words_find(&set, word) == (arrival[kind] ? arrival[kind] - 1 : NO_WORD));
    if (!arrival[kind])
      arrival[kind] = ++arrived;
    CHECK(words_add(memory, &set, word) == arrival[kind] - 1);
    CHECK(span_equal(words_at(&set, arrival[kind] - 1), word));
  }
}
