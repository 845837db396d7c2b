#include "rules/examples.h"

#include <math.h>
#include <string.h>

#include "base/job.h"

enum { ROWS_BETWEEN_POLLS = 1 << 14 };

limb *examples_sets(pool *owner, const examples *of, size_t count) {
  return NEW(owner, limb, count * of->limbs);
}

static void bin_numbers(const examples *of, const feature *by, uint32_t planes, uint8_t *bins) {
  const double *cells = of->terms->source->columns[by->column].cells;
  for (size_t i = 0; i < of->rows.size; i++) {
    double cell = cells[of->rows.at[i]];
    size_t bin = 0;
    for (size_t step = (size_t)1 << (planes - 1); step; step /= 2)
      bin += step & -(size_t)(cell > by->cuts[bin + step - 1]);
    bins[i] = (uint8_t)(isnan(cell) ? by->bins : bin);
  }
}

static void bin_words(pool *scratch, const examples *of, const feature *by, uint8_t *bins) {
  const column *from = &of->terms->source->columns[by->column];
  uint8_t *bin_of = NEW(scratch, uint8_t, words_count(&from->words));
  for (uint32_t i = 0; i < words_count(&from->words); i++)
    bin_of[i] = (uint8_t)MIN(words_find(&by->words, words_at(&from->words, i)), by->bins - 1);
  for (size_t i = 0; i < of->rows.size; i++) {
    double cell = from->cells[of->rows.at[i]];
    bins[i] = isnan(cell) ? (uint8_t)by->bins : bin_of[(uint32_t)cell];
  }
}

/* The set of the examples whose byte has a given bit. The product collects eight at a time. */
static void slice(const examples *of, const uint8_t *bytes, uint32_t bit, limb *set) {
  for (size_t i = 0; i < of->limbs; i++)
    for (size_t part = 0; part < 8; part++) {
      uint64_t eight;
      memcpy(&eight, bytes + 64 * i + 8 * part, sizeof eight);
      if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
        eight = __builtin_bswap64(eight);
      set[i] |= ((eight >> bit & 0x0101010101010101U) * 0x0102040810204080U) >> 56 << 8 * part;
    }
}

/* Returns how many examples are not in the usual slot. */
static size_t store_column(pool *owner, pool *scratch, examples *of, uint32_t index,
                           uint8_t *bins) {
  const feature *by = &of->terms->features[index];
  binned_column *made = &of->columns[index];
  made->plane_count = 32 - (uint32_t)__builtin_clz(by->bins - 1);
  if (by->nominal)
    bin_words(scratch, of, by, bins);
  else
    bin_numbers(of, by, made->plane_count, bins);
  made->planes = examples_sets(owner, of, made->plane_count);
  for (uint32_t plane = 0; plane < made->plane_count; plane++)
    slice(of, bins, plane, made->planes + plane * of->limbs);
  uint32_t sizes[256] = {0}, usual = 0;
  for (size_t i = 0; i < of->rows.size; i++)
    sizes[bins[i]]++;
  made->present = of->all;
  if (sizes[by->bins]) {
    made->present = examples_sets(owner, of, 1);
    for (size_t i = 0; i < of->rows.size; i++)
      made->present[i / 64] |= (limb)(bins[i] != by->bins) << i % 64;
  }
  for (uint32_t bin = 1; bin <= by->bins; bin++)
    usual = sizes[bin] > sizes[usual] ? bin : usual;
  made->usual_slot = by->first_slot + usual;
  return of->rows.size - sizes[usual];
}

static void store_rows(pool *owner, examples *of, const uint8_t *bins, size_t entries) {
  const scheme *terms = of->terms;
  size_t next = 0, stride = 64 * of->limbs + 64;
  of->starts = NEW(owner, size_t, of->rows.size + 1);
  of->slots =
      pool_resize(owner, NULL, entries + SLOT_GROUP * (of->rows.size + 1), sizeof(uint32_t));
  for (size_t i = 0; i < of->rows.size; i++) {
    if (i % ROWS_BETWEEN_POLLS == 0)
      job_poll();
    for (uint32_t j = 0, count = terms->feature_count; j < count; j++) {
      uint32_t slot = terms->features[j].first_slot + bins[j * stride + i];
      of->slots[next] = slot;
      next += slot != of->columns[j].usual_slot;
    }
    for (uint32_t idle = 0; idle < SLOT_GROUP; idle++)
      of->slots[next + idle] = terms->slots + 1 + idle;
    of->starts[i + 1] = next += -next % SLOT_GROUP;
  }
}

examples *examples_create(pool *owner, const scheme *terms, u32_vector rows) {
  examples *made = NEW(owner, examples, 1);
  size_t limbs = (bits_limbs(rows.size) + BLOCK_LIMBS - 1) / BLOCK_LIMBS * BLOCK_LIMBS;
  *made = (examples){.terms = terms, .rows = rows, .limbs = limbs};
  made->all = examples_sets(owner, made, 1);
  made->by_class = examples_sets(owner, made, terms->class_count);
  made->classes = NEW(owner, uint16_t, rows.size);
  for (size_t i = 0; i < rows.size; i++) {
    made->classes[i] = (uint16_t)scheme_class(terms, rows.at[i]);
    bits_set(made->all, i);
    bits_set(made->by_class + made->classes[i] * limbs, i);
  }
  pool *scratch = pool_child(owner);
  size_t entries = 0, stride = 64 * limbs + 64;
  uint8_t *bins = pool_alloc(scratch, terms->feature_count, stride);
  made->columns = NEW(owner, binned_column, terms->feature_count);
  for (uint32_t i = 0; i < terms->feature_count; i++) {
    job_poll();
    entries += store_column(owner, scratch, made, i, bins + i * stride);
  }
  store_rows(owner, made, bins, entries);
  pool_clear(scratch);
  return made;
}

/* Compares with the condition's bin, from the lowest bit up. */
VECTORISED static void compare(const binned_column *from, condition met, bool nominal,
                               const limb *among, limb *to, size_t limbs) {
  for (size_t i = 0; i < limbs; i += BLOCK_LIMBS) {
    block meets = ~(block){0};
    for (uint32_t bit = 0; bit < from->plane_count; bit++) {
      block plane = BLOCK(from->planes, bit * limbs + i);
      meets = !(met.bin >> bit & 1) ? meets & ~plane : nominal ? meets & plane : meets | ~plane;
    }
    BLOCK(to, i) = (meets ^ -(limb)met.negated) & BLOCK(from->present, i) & BLOCK(among, i);
  }
}

void examples_meeting(const examples *of, condition met, const limb *among, limb *to) {
  compare(&of->columns[met.feature], met, of->terms->features[met.feature].nominal, among, to,
          of->limbs);
}

void examples_covered(const examples *of, const rule *by, const limb *among, limb *to) {
  if (!by->size)
    bits_copy(to, among, of->limbs);
  for (uint32_t i = 0; i < by->size; i++)
    examples_meeting(of, by->conditions[i], i ? to : among, to);
}

bool example_meets(const examples *of, uint32_t example, condition met) {
  const binned_column *from = &of->columns[met.feature];
  uint32_t bin = 0;
  for (uint32_t bit = 0; bit < from->plane_count; bit++)
    bin |= (uint32_t)bits_get(from->planes + bit * of->limbs, example) << bit;
  bool inside = of->terms->features[met.feature].nominal ? bin == met.bin : bin <= met.bin;
  return bits_get(from->present, example) && inside != met.negated;
}
