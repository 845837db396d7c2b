/* The atom's bytes are 32-bit words: for each set its size, its multiplier as a float, its genes.
 */
#include "swipl/kept_pool.h"

#include <string.h>

typedef union {
  uint32_t whole;
  float real;
} word;

bool unify_kept_pool(term_t term, const support_pool *supports, pool *scratch) {
  VECTOR(word) words = {0};
  RESERVE(scratch, words, 1);
  for (uint32_t set = 0; supports && set < lists_count(&supports->sets); set++) {
    if (supports->program->plain || supports->multipliers.at[set] <= 0)
      continue;
    PUSH(scratch, words, (word){lists_size(&supports->sets, set)});
    PUSH(scratch, words, (word){.real = (float)supports->multipliers.at[set]});
    EACH_ITEM (gene, &supports->sets, set)
      PUSH(scratch, words, (word){*gene});
  }
  return PL_unify_atom_nchars(term, words.size * sizeof(word), (const char *)words.at);
}

const support_pool *get_kept_pool(pool *owner, term_t term, uint32_t genes) {
  char *bytes = NULL;
  size_t length = 0;
  must(PL_get_nchars(term, &length, &bytes, CVT_ATOM | CVT_EXCEPTION));
  size_t count = length / sizeof(word);
  if (!count)
    return NULL;
  word *words = memcpy(NEW(owner, word, count), bytes, count * sizeof(word));
  support_pool *kept = NEW(owner, support_pool, 1);
  for (size_t at = 0, end; at + 2 <= count; at = end) {
    end = MIN(count, at + 2 + words[at].whole);
    PUSH(owner, kept->multipliers, words[at + 1].real);
    for (size_t i = at + 2; i < end; i++) {
      must(words[i].whole < genes || PL_domain_error("support_pool", term));
      PUSH(owner, kept->sets.items, words[i].whole);
    }
    lists_close(owner, &kept->sets);
  }
  return kept;
}
