#include "table/words.h"

#include <assert.h>
#include <string.h>

/* Most words are too short for memcmp() to pay. */
bool span_equal(span one, span other) {
  size_t same = 0;
  while (same < one.size && same < other.size && one.at[same] == other.at[same])
    same++;
  return same == one.size && same == other.size;
}

int span_order(span one, span other) {
  int order = memcmp(one.at, other.at, MIN(one.size, other.size));
  return order ? order : (one.size > other.size) - (one.size < other.size);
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
  assert(number < words_count(set));
  size_t start = number ? set->ends.at[number - 1] : 0;
  return (span){set->letters.at + start, set->ends.at[number] - start};
}

typedef struct {
  const word_set *set;
  span word;
} word_key;

static bool is_word(const void *wanted, uint32_t number) {
  const word_key *key = wanted;
  return span_equal(words_at(key->set, number), key->word);
}

static uint32_t hash_of(span word) {
  uint64_t hash = 0;
  for (size_t i = 0; i < word.size; i++)
    hash = hash * 1099511628211U + (unsigned char)word.at[i];
  return (uint32_t)(hash_step(0, hash) >> 32);
}

uint32_t words_find(const word_set *set, span word) {
  return index_find(&set->index, hash_of(word), is_word, &(word_key){set, word});
}

uint32_t words_add(pool *owner, word_set *set, span word) {
  uint32_t number = words_find(set, word);
  if (number != NO_WORD)
    return number;
  number = words_count(set);
  RESERVE(owner, set->letters, set->letters.size + word.size + 1);
  memcpy(set->letters.at + set->letters.size, word.at, word.size);
  set->letters.size += word.size;
  PUSH(owner, set->ends, set->letters.size);
  index_add(owner, &set->index, hash_of(word), number);
  return number;
}

void words_release(word_set *set) {
  pool_release(set->letters.at);
  pool_release(set->ends.at);
  pool_release(set->index.slots);
  *set = (word_set){0};
}
