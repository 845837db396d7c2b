/* Signs that a column identifies its rows rather than describes them. */
#include <math.h>

#include "base/bits.h"
#include "table/table.h"

enum { VARIETY_SAMPLE = 1000, SHORTEST_RUN = 6, SHORTEST_SHUFFLED_RUN = 20 };

static double word_variety(const table *data, const column *of, pool *scratch) {
  size_t limbs = bits_limbs(words_count(&of->words)), present = 0;
  limb *used = NEW(scratch, limb, limbs);
  for (uint32_t row = 0; row < data->rows; row++)
    if (!isnan(of->cells[row])) {
      bits_set(used, (size_t)of->cells[row]);
      present++;
    }
  return present ? (double)bits_count(used, limbs) / (double)present : 0;
}

double column_variety(const table *data, uint32_t index, pool *scratch) {
  if (data->columns[index].nominal)
    return word_variety(data, &data->columns[index], scratch);
  const double *cells = data->columns[index].cells;
  word_set distinct = {0};
  uint32_t present = 0;
  for (uint32_t row = 0; row < data->rows && present < VARIETY_SAMPLE; row++) {
    if (isnan(cells[row]))
      continue;
    if (cells[row] != floor(cells[row]))
      return 0;
    words_add(scratch, &distinct, (span){(const char *)&cells[row], sizeof(double)});
    present++;
  }
  return present ? (double)words_count(&distinct) / present : 0;
}

static bool steps_evenly(const double *cells, uint32_t rows) {
  double step = cells[1] - cells[0];
  for (uint32_t row = 2; row < rows; row++)
    if (cells[row] - cells[row - 1] != step)
      return false;
  return step != 0 && step == floor(step) && cells[0] == floor(cells[0]);
}

/* Distinct whole numbers that all lie within twice the number of rows of the first. */
static bool fills_a_range(const double *cells, uint32_t rows, pool *scratch) {
  double reach = 2.0 * rows, low = cells[0], high = cells[0];
  limb *taken = NEW(scratch, limb, bits_limbs(4 * (size_t)rows + 1));
  for (uint32_t row = 0; row < rows; row++) {
    low = fmin(low, cells[row]);
    high = fmax(high, cells[row]);
    if (cells[row] != floor(cells[row]) || !(high - low <= reach))
      return false;
    size_t offset = (size_t)(cells[row] - cells[0] + reach);
    if (bits_get(taken, offset))
      return false;
    bits_set(taken, offset);
  }
  return true;
}

bool column_counts_rows(const table *data, uint32_t index, pool *scratch) {
  const column *of = &data->columns[index];
  return !of->nominal && of->scale == SCALE_NUMBER && !of->has_unit && data->rows >= SHORTEST_RUN &&
         (steps_evenly(of->cells, data->rows) ||
          (data->rows >= SHORTEST_SHUFFLED_RUN && fills_a_range(of->cells, data->rows, scratch)));
}
