#include "rules/examples.h"

#include <math.h>
#include <string.h>

#include "base/job.h"

enum { ROWS_BETWEEN_POLLS = 1 << 14, FEW_WORDS = 32 };

limb *examples_sets(pool *owner, const examples *of, size_t count) {
  return NEW(owner, limb, count * of->limbs);
}

examples *examples_part(pool *owner, const examples *of, limb *set) {
  examples *part = NEW(owner, examples, 1);
  *part = *of;
  part->all = set;
  return part;
}

/* The bins of a feature are kept as bytes, a layer of them for each eight planes. */
typedef struct {
  uint8_t *bytes;
  uint32_t layers;
} digits;

static size_t layer_size(const examples *of) {
  return 64 * of->limbs + 64;
}

static inline uint32_t digits_at(digits of, size_t stride, size_t example) {
  uint32_t bin = of.bytes[example];
  for (uint32_t layer = 1; __builtin_expect(layer < of.layers, 0); layer++)
    bin |= (uint32_t)of.bytes[layer * stride + example] << 8 * layer;
  return bin;
}

/* Several searches go side by side, since each step of one waits for the step before. */
static void bin_numbers(const examples *of, const feature *by, uint32_t planes, uint8_t *bins) {
  enum { LANES = 8 };
  const double *cells = of->terms->source->columns[by->column].cells, *cuts = by->cuts;
  for (size_t first = 0, count = of->rows.size; first < count; first += LANES) {
    double cell[LANES];
    size_t bin[LANES] = {0};
#pragma GCC unroll 8
    for (size_t i = 0; i < LANES; i++)
      cell[i] = cells[of->rows.at[MIN(first + i, count - 1)]];
    for (size_t step = ((size_t)1 << planes) / 2; step; step /= 2) {
#pragma GCC unroll 8
      for (size_t i = 0; i < LANES; i++)
        bin[i] += step & -(size_t)(cell[i] > cuts[bin[i] + step - 1]);
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < LANES; i++)
      bins[first + i] = (uint8_t)(isnan(cell[i]) ? by->bins : bin[i]);
  }
}

static void bin_words(const examples *of, const feature *by, digits bins) {
  const double *cells = of->terms->source->columns[by->column].cells;
  for (uint32_t layer = 0; layer < bins.layers; layer++) {
    uint8_t *bytes = bins.bytes + layer * layer_size(of);
    for (size_t i = 0; i < of->rows.size; i++) {
      double cell = cells[of->rows.at[i]];
      bytes[i] = (uint8_t)((isnan(cell) ? by->bins : by->bin_of[(uint32_t)cell]) >> 8 * layer);
    }
  }
}

/* The set of the examples whose byte has a given bit. The product collects eight at a time. */
static void slice(const examples *of, const uint8_t *bytes, uint32_t bit, limb *set) {
  for (size_t i = 0; i < of->limbs; i++) {
    limb found = 0;
#pragma GCC unroll 8
    for (size_t part = 0; part < 8; part++) {
      uint64_t eight;
      memcpy(&eight, bytes + 64 * i + 8 * part, sizeof eight);
      if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
        eight = __builtin_bswap64(eight);
      found |= ((eight >> bit & 0x0101010101010101U) * 0x0102040810204080U) >> 56 << 8 * part;
    }
    set[i] = found;
  }
}

/* Returns how many examples are not in the usual slot. */
static size_t store_column(pool *owner, examples *of, uint32_t index, digits bins) {
  const feature *by = &of->terms->features[index];
  binned_column *made = &of->columns[index];
  size_t stride = layer_size(of);
  made->plane_count = bit_length(by->bins - 1);
  if (by->nominal)
    bin_words(of, by, bins);
  else
    bin_numbers(of, by, made->plane_count, bins.bytes);
  made->planes = examples_sets(owner, of, made->plane_count);
  for (uint32_t plane = 0; plane < made->plane_count; plane++)
    slice(of, bins.bytes + plane / 8 * stride, plane % 8, made->planes + plane * of->limbs);
  uint32_t *sizes = NEW(owner, uint32_t, by->bins + 1), usual = 0;
  for (size_t i = 0; i < of->rows.size; i++)
    sizes[digits_at(bins, stride, i)]++;
  made->present = of->all;
  if (sizes[by->bins]) {
    made->present = examples_sets(owner, of, 1);
    for (size_t start = 0; start < of->rows.size; start += 64) {
      limb found = 0;
      for (size_t i = MIN(of->rows.size, start + 64); i-- > start;)
        found = 2 * found + (digits_at(bins, stride, i) != by->bins);
      made->present[start / 64] = found;
    }
  }
  for (uint32_t bin = 1; bin <= by->bins; bin++)
    usual = sizes[bin] > sizes[usual] ? bin : usual;
  made->usual_slot = by->first_slot + usual;
  size_t unusual = of->rows.size - sizes[usual];
  pool_release(sizes);
  return unusual;
}

static inline void put_slot(const examples *of, size_t size, size_t index, uint32_t slot) {
  if (size == sizeof(uint16_t))
    ((uint16_t *)of->slots)[index] = (uint16_t)slot;
  else
    ((uint32_t *)of->slots)[index] = slot;
}

__attribute__((always_inline)) static inline void list_slots(examples *of, const digits *bins,
                                                             size_t size) {
  const scheme *terms = of->terms;
  size_t next = 0, stride = layer_size(of);
  for (size_t i = 0; i < of->rows.size; i++) {
    if (i % ROWS_BETWEEN_POLLS == 0)
      job_poll();
    for (uint32_t j = 0, count = terms->feature_count; j < count; j++) {
      uint32_t slot = terms->features[j].first_slot + digits_at(bins[j], stride, i);
      put_slot(of, size, next, slot);
      next += slot != of->columns[j].usual_slot;
    }
    for (uint32_t idle = 0; idle < SLOT_GROUP; idle++)
      put_slot(of, size, next + idle, terms->slots + 1 + idle);
    of->starts[i + 1] = next += -next % SLOT_GROUP;
  }
}

static void store_rows(pool *owner, examples *of, const digits *bins, size_t entries) {
  of->slot_size = of->terms->slots + SLOT_GROUP <= UINT16_MAX ? sizeof(uint16_t) : sizeof(uint32_t);
  of->starts = NEW(owner, size_t, of->rows.size + 1);
  of->slots = pool_resize(owner, NULL, entries + SLOT_GROUP * (of->rows.size + 1), of->slot_size);
  if (of->slot_size == sizeof(uint16_t))
    list_slots(of, bins, sizeof(uint16_t));
  else
    list_slots(of, bins, sizeof(uint32_t));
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
  made->even_weight = (uint32_t)terms->mean_weight;
  made->weights = terms->even ? NULL : NEW(owner, uint32_t, rows.size);
  for (size_t i = 0; made->weights && i < rows.size; i++)
    made->weights[i] = scheme_weight(terms, rows.at[i]);
  pool *scratch = pool_child(owner);
  size_t entries = 0;
  digits *bins = NEW(scratch, digits, terms->feature_count);
  made->columns = NEW(owner, binned_column, terms->feature_count);
  for (uint32_t i = 0; i < terms->feature_count; i++) {
    job_poll();
    bins[i].layers = (bit_length(terms->features[i].bins) + 7) / 8;
    bins[i].bytes = pool_alloc(scratch, bins[i].layers, layer_size(made));
    entries += store_column(owner, made, i, bins[i]);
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
    meets ^= -(limb)(met.form == FORM_OUTSIDE);
    BLOCK(to, i) = meets & BLOCK(from->present, i) & BLOCK(among, i);
  }
}

VECTORISED static void match_words(const binned_column *from, const uint32_t *bins, size_t count,
                                   const limb *among, limb *to, size_t limbs) {
  for (size_t i = 0; i < limbs; i += BLOCK_LIMBS) {
    block any = {0};
    for (const uint32_t *bin = bins; bin < bins + count; bin++) {
      block meets = BLOCK(from->present, i);
      for (uint32_t bit = 0; bit < from->plane_count; bit++)
        meets &= BLOCK(from->planes, bit * limbs + i) ^ ((limb)(*bin >> bit & 1) - 1);
      any |= meets;
    }
    BLOCK(to, i) = any & BLOCK(among, i);
  }
}

/* A few words are compared with the planes. For more, each example looks its word up. */
static void meet_set(const examples *of, condition met, const limb *among, limb *to) {
  const feature *by = &of->terms->features[met.feature];
  const binned_column *from = &of->columns[met.feature];
  if (met.extra_words < FEW_WORDS) {
    uint32_t bins[FEW_WORDS], count = 0;
    EACH_BIT (bin, met.set, bits_limbs(by->bins)) {
      bins[count++] = (uint32_t)bin;
    }
    match_words(from, bins, count, among, to, of->limbs);
    return;
  }
  const double *cells = of->terms->source->columns[by->column].cells;
  for (size_t i = 0; i < of->limbs; i++) {
    limb found = 0;
    for (limb rest = among[i] & from->present[i]; rest; rest &= rest - 1) {
      size_t bit = (size_t)__builtin_ctzll(rest), word = (size_t)cells[of->rows.at[64 * i + bit]];
      found |= (limb)bits_get(met.set, by->bin_of[word]) << bit;
    }
    to[i] = found;
  }
}

void examples_meeting(const examples *of, condition met, const limb *among, limb *to) {
  const binned_column *from = &of->columns[met.feature];
  if (met.form == FORM_AMONG)
    meet_set(of, met, among, to);
  else if (met.form == FORM_MISSING)
    mpn_andn_n(to, among, from->present, (mp_size_t)of->limbs);
  else
    compare(from, met, of->terms->features[met.feature].nominal, among, to, of->limbs);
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
  return bits_get(from->present, example) ? met.form == (inside ? FORM_INSIDE : FORM_OUTSIDE)
                                          : met.form == FORM_MISSING;
}
