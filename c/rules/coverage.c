#include "rules/coverage.h"

#include <string.h>

#include "base/job.h"

enum { BATCH = 256 };

coverage *coverage_create(pool *owner, const examples *data, const induce_settings *settings,
                          const transport *link) {
  coverage *made = NEW(owner, coverage, 1);
  pool *memory = pool_child(owner);
  *made = (coverage){.data = data, .settings = settings, .link = link, .memory = memory};
  limb **sets[] = {&made->positives, &made->negatives, &made->covered, &made->nearly,
                   &made->spare,     &made->reaching,  &made->right};
  for (size_t i = 0; i < sizeof sets / sizeof *sets; i++)
    *sets[i] = examples_sets(memory, data, 1);
  made->meeting = examples_sets(memory, data, INDUCE_MAX_CONDITIONS);
  made->histogram = NEW(memory, tally, data->terms->slots + 1 + SLOT_GROUP);
  made->wider = NEW(memory, tally, data->terms->slots + 1 + SLOT_GROUP);
  made->class_weights = NEW(memory, int64_t, data->terms->class_count);
  made->words = NEW(memory, limb, bits_limbs(data->terms->slots));
  made->total_weight = coverage_weigh(made, data->all);
  return made;
}

const limb *coverage_keep_words(coverage *coverage, const feature *of) {
  size_t limbs = bits_limbs(of->bins);
  span key = {(const char *)coverage->words, limbs * sizeof(limb)};
  uint32_t number = words_add(coverage->memory, &coverage->set_keys, key);
  if (number == coverage->sets.size) {
    limb *kept = NEW(coverage->memory, limb, limbs);
    bits_copy(kept, coverage->words, limbs);
    PUSH(coverage->memory, coverage->sets, kept);
  }
  return coverage->sets.at[number];
}

/* How many examples two sets share in every so many limbs. */
VECTORISED static int64_t count_common(const limb *one, const limb *other, size_t limbs,
                                       size_t stride) {
  int64_t count = 0;
  for (size_t i = 0; i < limbs; i += stride)
    count += __builtin_popcountll(one[i] & other[i]);
  return count;
}

static int64_t weigh_common(const examples *data, const limb *one, const limb *other) {
  if (data->terms->even)
    return count_common(one, other, data->limbs, 1) * example_weight(data, 0);
  int64_t weight = 0;
  for (size_t i = 0; i < data->limbs; i++)
    weight += examples_weigh_limb(data, i, one[i] & other[i]);
  return weight;
}

int64_t coverage_weigh(const coverage *coverage, const limb *set) {
  int64_t weight = weigh_common(coverage->data, set, set);
  coverage->link->sum(&weight, 1);
  return weight;
}

tally coverage_tally(const coverage *coverage, const limb *set) {
  tally found = (weigh_common(coverage->data, set, coverage->positives) << 32) +
                weigh_common(coverage->data, set, coverage->negatives);
  coverage->link->sum(&found, 1);
  return found;
}

uint32_t coverage_weigh_classes(coverage *coverage, const limb *set) {
  const examples *data = coverage->data;
  uint32_t count = data->terms->class_count, heaviest = 0;
  for (uint32_t class = 0; class < count; class ++)
    coverage->class_weights[class] = weigh_common(data, set, examples_of_class(data, class));
  coverage->link->sum(coverage->class_weights, count);
  for (uint32_t class = 1; class < count; class ++)
    heaviest =
        coverage->class_weights[class] > coverage->class_weights[heaviest] ? class : heaviest;
  return heaviest;
}

/* A sample is every so many limbs, unless those are far from typical. Scaled up it then weighs at
   most one and a half times the whole, and so fits its half of a tally. */
static size_t sampling_stride(const examples *data, const limb *set, const limb *side,
                              size_t enough) {
  if (!enough || !data->terms->even)
    return 1;
  size_t size = (size_t)count_common(set, side, data->limbs, 1), stride = MAX(1, size / enough);
  size_t estimate = stride * (size_t)count_common(set, side, data->limbs, stride);
  return 2 * estimate < size || 2 * estimate > 3 * size ? 1 : stride;
}

__attribute__((always_inline)) static inline void
count_examples(const examples *data, size_t slot_size, const uint32_t *listed, size_t count,
               tally scale, tally *restrict histogram) {
  const uint16_t *narrow = data->slots;
  const uint32_t *wide = data->slots;
  tally total = 0;
  for (size_t i = 0; i < count; i++) {
    tally weight = scale * example_weight(data, listed[i]);
    for (size_t at = data->starts[listed[i]], end = data->starts[listed[i] + 1]; at < end;
         at += SLOT_GROUP)
#pragma GCC unroll 4
      for (size_t j = 0; j < SLOT_GROUP; j++)
        histogram[slot_size == sizeof *narrow ? narrow[at + j] : wide[at + j]] += weight;
    total += weight;
  }
  histogram[data->terms->slots] += total;
}

/* Listing a batch of examples first lets their slots be fetched ahead. */
static void count_side(const examples *data, const limb *set, const limb *side, tally scale,
                       size_t enough, tally *histogram) {
  size_t stride = sampling_stride(data, set, side, enough);
  uint32_t listed[BATCH + 64];
  for (size_t i = 0, count; i < data->limbs;) {
    job_poll();
    for (count = 0; i < data->limbs && count < BATCH; i += stride)
      for (limb rest = set[i] & side[i]; rest; rest &= rest - 1) {
        listed[count] = (uint32_t)(64 * i + (size_t)__builtin_ctzll(rest));
        __builtin_prefetch((char *)data->slots + data->slot_size * data->starts[listed[count++]]);
      }
    if (data->slot_size == sizeof(uint16_t))
      count_examples(data, sizeof(uint16_t), listed, count, scale * (tally)stride, histogram);
    else
      count_examples(data, sizeof(uint32_t), listed, count, scale * (tally)stride, histogram);
  }
}

void coverage_count(coverage *coverage, const limb *set, const tally *base, size_t enough,
                    tally *histogram) {
  const scheme *terms = coverage->data->terms;
  memset(histogram, 0, (terms->slots + 1 + SLOT_GROUP) * sizeof(tally));
  count_side(coverage->data, set, coverage->positives, (tally)1 << 32, enough, histogram);
  count_side(coverage->data, set, coverage->negatives, 1, enough, histogram);
  for (uint32_t i = 0; i < terms->feature_count; i++) {
    const feature *each = &terms->features[i];
    tally usual = histogram[terms->slots];
    for (size_t slot = each->first_slot, last = slot + each->bins; slot <= last; slot++)
      usual -= histogram[slot];
    histogram[coverage->data->columns[i].usual_slot] = usual;
  }
  coverage->link->sum(histogram, terms->slots + 1);
  if (base)
    mpn_add_n((limb *)histogram, (limb *)histogram, (const limb *)base, terms->slots + 1);
}

void coverage_cover(coverage *coverage, const rule_list *list) {
  RESERVE(coverage->memory, coverage->covers, (list->rules.size + 1) * coverage->data->limbs);
  for (size_t i = 0; i < list->rules.size; i++) {
    job_poll();
    examples_covered(coverage->data, &list->rules.at[i], coverage->data->all,
                     coverage_set(coverage, coverage->covers.at, i));
  }
}

int64_t coverage_errors(coverage *coverage, const rule_list *list) {
  const examples *data = coverage->data;
  size_t limbs = data->limbs, count = list->rules.size;
  RESERVE(coverage->memory, coverage->right_from, (count + 1) * limbs);
  limb *right = coverage_set(coverage, coverage->right_from.at, count);
  bits_copy(right, examples_of_class(data, list->fallback), limbs);
  for (size_t index = count; index-- > 0;) {
    const limb *cover = coverage_set(coverage, coverage->covers.at, index), *later = right;
    const limb *own = examples_of_class(data, list->rules.at[index].class);
    right -= limbs;
    for (size_t i = 0; i < limbs; i += BLOCK_LIMBS)
      BLOCK(right, i) = (BLOCK(cover, i) & BLOCK(own, i)) | (~BLOCK(cover, i) & BLOCK(later, i));
  }
  mpn_andn_n(coverage->spare, data->all, right, (mp_size_t)limbs);
  return coverage_weigh(coverage, coverage->spare);
}

void coverage_stake(coverage *coverage, uint32_t class, const limb *reaching, const limb *right) {
  const limb *own = examples_of_class(coverage->data, class);
  for (size_t i = 0, limbs = coverage->data->limbs; i < limbs; i++) {
    coverage->positives[i] = reaching[i] & own[i] & ~right[i];
    coverage->negatives[i] = reaching[i] & ~own[i] & right[i];
  }
}

void coverage_contrast(coverage *coverage, uint32_t class, const limb *set) {
  const limb *own = examples_of_class(coverage->data, class);
  mpn_and_n(coverage->positives, set, own, (mp_size_t)coverage->data->limbs);
  mpn_andn_n(coverage->negatives, set, own, (mp_size_t)coverage->data->limbs);
}
