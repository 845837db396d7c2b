#include "rules/sample.h"

#include <math.h>

/* Floyd's algorithm. */
limb *random_subset(pool *owner, size_t limbs, uint32_t count, uint32_t wanted, rng *random) {
  limb *chosen = NEW(owner, limb, limbs);
  for (uint32_t last = count - MIN(count, wanted); last < count; last++) {
    uint32_t drawn = rng_below(random, last + 1);
    bits_set(chosen, bits_get(chosen, drawn) ? last : drawn);
  }
  return chosen;
}

/* The fold of each row of the source. Classes take their turns in the order in which the shuffled
   rows bring them up. */
static uint32_t *deal(pool *owner, const table *source, const u32_vector *rows,
                      fold_choice choice) {
  const column *classes = &source->columns[source->class_column];
  uint32_t count = (uint32_t)rows->size, *order = NEW(owner, uint32_t, count);
  uint32_t *unplaced = NEW(owner, uint32_t, words_count(&classes->words));
  uint32_t *turns = NEW(owner, uint32_t, words_count(&classes->words));
  for (uint32_t i = 0; i < count; i++)
    unplaced[(size_t)classes->cells[order[i] = rows->at[i]]]++;
  rng random = rng_stream(choice.seed, UINT64_MAX);
  rng_sample(&random, order, count, count);
  uint32_t *folds = NEW(owner, uint32_t, source->rows);
  for (uint32_t i = 0, next = choice.first; i < count; i++) {
    size_t class = (size_t)classes->cells[order[i]];
    turns[class] = unplaced[class] ? next : turns[class] + 1;
    next += unplaced[class];
    unplaced[class] = 0;
    folds[order[i]] = turns[class] % choice.folds;
  }
  return folds;
}

u32_vector fold_rows(pool *owner, const table *source, fold_choice choice, bool inside) {
  u32_vector rows = {NEW(owner, uint32_t, source->rows), 0, source->rows};
  for (uint32_t row = 0; row < source->rows; row++)
    if (!isnan(source->columns[source->class_column].cells[row]) && table_weight(source, row) > 0)
      rows.at[rows.size++] = row;
  const uint32_t *folds = choice.folds ? deal(owner, source, &rows, choice) : NULL;
  size_t kept = 0;
  for (size_t i = 0; i < rows.size; i++)
    if ((folds && folds[rows.at[i]] == choice.fold) == inside)
      rows.at[kept++] = rows.at[i];
  rows.size = kept;
  return rows;
}
