#include "table/words.h"

#include <string.h>

/* Most words are too short for memcmp() to pay. */
bool span_equal(span one, span other) {
  size_t same = 0;
  while (same < one.size && same < other.size && one.at[same] == other.at[same])
    same++;
  return same == one.size && same == other.size;
}

bool span_spells(span word, const char *lower_case) {
  if (word.size != strlen(lower_case))
    return false;
  for (size_t i = 0; i < word.size; i++) {
    char letter = word.at[i];
    if ((letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter) != lower_case[i])
      return false;
  }
  return true;
}

span words_at(const word_set *set, uint32_t number) {
  size_t start = number ? set->ends.at[number - 1] : 0;
  return (span){set->letters.at + start, set->ends.at[number] - start};
}

/* The slot that holds the word, or the free one where it belongs. */
static uint32_t *slot_of(const word_set *set, span word) {
  uint64_t hash = 0;
  for (size_t i = 0; i < word.size; i++)
    hash = hash * 1099511628211U + (unsigned char)word.at[i];
  for (hash = hash * 0x9e3779b97f4a7c15U >> 32;; hash++) {
    uint32_t *slot = &set->slots[hash & (set->slot_count - 1)];
    if (!*slot || span_equal(words_at(set, *slot - 1), word))
      return slot;
  }
}

uint32_t words_find(const word_set *set, span word) {
  return set->slots ? *slot_of(set, word) - 1 : NO_WORD;
}

static void grow(pool *owner, word_set *set) {
  pool_release(set->slots);
  set->slot_count = MAX(64, 2 * set->slot_count);
  set->slots = NEW(owner, uint32_t, set->slot_count);
  for (uint32_t i = 0; i < words_count(set); i++)
    *slot_of(set, words_at(set, i)) = i + 1;
}

uint32_t words_add(pool *owner, word_set *set, span word) {
  if (4 * set->ends.size >= set->slot_count)
    grow(owner, set);
  uint32_t *slot = slot_of(set, word);
  if (!*slot) {
    RESERVE(owner, set->letters, set->letters.size + word.size + 1);
    memcpy(set->letters.at + set->letters.size, word.at, word.size);
    set->letters.size += word.size;
    PUSH(owner, set->ends, set->letters.size);
    *slot = words_count(set);
  }
  return *slot - 1;
}
