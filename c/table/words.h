/* Sets of texts, each numbered in the order of its arrival. */
#ifndef LAMARCK_TABLE_WORDS_H
#define LAMARCK_TABLE_WORDS_H

#include <stdbool.h>

#include "base/hash_index.h"

typedef struct {
  const char *at;
  size_t size;
} span;

/* Zeroed, it is empty. */
typedef struct {
  VECTOR(char) letters;
  VECTOR(size_t) ends; /* word i ends here in `letters`, and the next begins */
  hash_index index;
} word_set;

#define NO_WORD NO_ITEM

/* The word's number. The text is copied if it is new. */
uint32_t words_add(pool *owner, word_set *set, span word);

/* Leaves the set empty. */
void words_release(word_set *set);

uint32_t words_find(const word_set *set, span word);

/* Valid until the next word is added. */
span words_at(const word_set *set, uint32_t number);

static inline uint32_t words_count(const word_set *set) {
  return (uint32_t)set->ends.size;
}

bool span_equal(span one, span other);

/* By their bytes, as strcmp() does. */
int span_order(span one, span other);

/* Compares with ASCII text, in any letter case. */
bool span_spells(span word, const char *lower_case);

#endif
