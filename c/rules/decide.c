/* Applying finished rules to a table. */
#include <math.h>
#include <string.h>

#include "base/job.h"
#include "rules/induce.h"

/* For each word of the column, whether it passes. */
static bool *passing_words(pool *owner, const column *of, const test *asked) {
  bool *passes = NEW(owner, bool, words_count(&of->words));
  memset(passes, asked->relation == IS_NOT, words_count(&of->words));
  for (uint32_t i = 0; i < words_count(&asked->words); i++) {
    uint32_t word = words_find(&of->words, words_at(&asked->words, i));
    if (word != NO_WORD)
      passes[word] = asked->relation == IS;
  }
  return passes;
}

static inline bool passes_test(const test *asked, const bool *words, double cell) {
  switch (asked->relation) {
  case AT_MOST:
    return cell <= asked->number;
  case ABOVE:
    return cell > asked->number;
  case BELOW:
    return cell < asked->number;
  case AT_LEAST:
    return cell >= asked->number;
  case IS_MISSING:
    return isnan(cell);
  default:
    return !isnan(cell) && (words ? words[(size_t)cell]
                                  : (words_find(&asked->words, number_key(&cell)) != NO_WORD) ==
                                        (asked->relation == IS));
  }
}

void test_rows(pool *scratch, const table *source, const test *asked, const u32_vector *rows,
               limb *passed) {
  const column *of = &source->columns[asked->column];
  bool *words = of->nominal ? passing_words(scratch, of, asked) : NULL;
  for (size_t start = 0; start < rows->size; start += 64) {
    limb some = 0;
    for (size_t i = MIN(rows->size, start + 64); i-- > start;)
      some = 2 * some + passes_test(asked, words, of->cells[rows->at[i]]);
    passed[start / 64] = some;
  }
  pool_release(words);
}

/* Keeps the rows that pass. */
static void narrow(pool *scratch, const table *source, const test *asked, u32_vector *rows,
                   limb *passed) {
  test_rows(scratch, source, asked, rows, passed);
  size_t kept = 0;
  for (size_t i = 0; i < rows->size; i++) {
    rows->at[kept] = rows->at[i];
    kept += bits_get(passed, i);
  }
  rows->size = kept;
}

uint32_t *decide_rows(pool *owner, const table *source, const decision *list, uint32_t count,
                      const u32_vector *rows) {
  uint32_t *deciders = NEW(owner, uint32_t, rows->size);
  u32_vector matching = {NEW(owner, uint32_t, rows->size), 0, rows->size};
  limb *passed = NEW(owner, limb, bits_limbs(rows->size));
  for (uint32_t rule = 0; rule < count; rule++) {
    job_poll();
    matching.size = 0;
    for (size_t i = 0; i < rows->size; i++) {
      matching.at[matching.size] = rows->at[i];
      matching.size += deciders[i] == rule;
    }
    for (uint32_t i = 0; i < list[rule].size; i++)
      narrow(owner, source, &list[rule].tests[i], &matching, passed);
    for (size_t i = 0, next = 0; i < rows->size; i++)
      if (next < matching.size && matching.at[next] == rows->at[i])
        next++;
      else
        deciders[i] += deciders[i] == rule;
  }
  return deciders;
}
