/* Applying finished rules to a table. */
#include <math.h>

#include "base/job.h"
#include "rules/induce.h"

/* A test as a closed range of cells, which a cell must be inside or outside. */
typedef struct {
  double low, high;
  bool outside;
} range;

static range range_of(const column *of, const test *asked) {
  double value = of->nominal ? words_find(&of->words, asked->word) : asked->number;
  relation is = asked->relation;
  return (range){is == AT_MOST || is == ABOVE ? -INFINITY : value,
                 is == AT_LEAST || is == BELOW ? INFINITY : value,
                 is == IS_NOT || is == ABOVE || is == BELOW};
}

void test_rows(const table *source, const test *asked, const u32_vector *rows, limb *passed) {
  const column *of = &source->columns[asked->column];
  range wanted = range_of(of, asked);
  for (size_t start = 0; start < rows->size; start += 64) {
    limb word = 0;
    for (size_t i = MIN(rows->size, start + 64); i-- > start;) {
      double cell = of->cells[rows->at[i]];
      word = 2 * word + (limb)(wanted.outside ? (cell < wanted.low) | (cell > wanted.high)
                                              : (cell >= wanted.low) & (cell <= wanted.high));
    }
    passed[start / 64] = word;
  }
}

/* Keeps the rows that pass. */
static void narrow(const table *source, const test *asked, u32_vector *rows, limb *passed) {
  test_rows(source, asked, rows, passed);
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
      narrow(source, &list[rule].tests[i], &matching, passed);
    for (size_t i = 0, next = 0; i < rows->size; i++)
      if (next < matching.size && matching.at[next] == rows->at[i])
        next++;
      else
        deciders[i] += deciders[i] == rule;
  }
  return deciders;
}
