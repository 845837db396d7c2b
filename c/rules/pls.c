/* Rendell's PLS1, as reconstructed from accounts of it.

   A region is a conjunct. Its utility u is its share of positives, known to within a factor e. A
   region is split where |ln u1 - ln u2| - t ln(e1 e2) is greatest, while that is positive; t is
   the significance level. For p positives in n examples, u = (p + 1/2) / (n + 1) and
   ln e = sqrt((1 - u) / ((n + 1) u)). Each class in turn is the positive one. */
#include <math.h>

#include "rules/propose.h"

typedef struct {
  bench *at;
  rule_vector *found;
  limb *regions; /* a set for each depth */
} partition;

typedef struct {
  condition best;
  float distance, significance, per_row;
  tally last;
} split_choice;

static inline void weigh_split(void *context, condition split, tally meeting, tally opposed) {
  split_choice *choice = context;
  if (!meeting || !opposed || meeting == choice->last)
    return;
  choice->last = meeting;
  float utility[2], doubt = 0;
  tally sides[2] = {meeting, opposed};
  for (int i = 0; i < 2; i++) {
    float good = (float)positive(sides[i]) * choice->per_row + 0.5F;
    float bad = (float)negative(sides[i]) * choice->per_row + 0.5F;
    utility[i] = good / (good + bad);
    doubt += __builtin_sqrtf(bad / ((good + bad) * good));
  }
  float ratio = MAX(utility[0], utility[1]) / MIN(utility[0], utility[1]);
  float bar = choice->distance + choice->significance * doubt;
  /* The series of exp(bar) spares most of the logarithms. */
  if (ratio > 1 + bar * (1 + bar * (0.5F + bar / 6)) && logf(ratio) > bar) {
    choice->best = split;
    choice->distance = logf(ratio) - choice->significance * doubt;
  }
}

static bool find_split(bench *at, const limb *region, condition *best) {
  const scheme *terms = at->data->terms;
  split_choice choice = {.significance = (float)at->settings->significance,
                         .per_row = (float)(1 / terms->unit)};
  bench_count(at, region, NULL, 0, at->histogram);
  each_split(terms, at->histogram, weigh_split, &choice);
  *best = choice.best;
  return choice.distance > 0;
}

enum { DEEPEST = 2 * INDUCE_MAX_CONDITIONS };

static void divide(partition *work, const rule *conjunct, uint32_t depth) {
  bench *at = work->at;
  limb *region = bench_set(at, work->regions, depth), *part = region + at->data->limbs;
  tally inside = bench_tally(at, region);
  condition split;
  if (positive(inside) && negative(inside) && conjunct->size < at->settings->max_conditions &&
      depth < DEEPEST && !bench_expired(at) && find_split(at, region, &split))
    for (int side = 0; side < 2; side++, split = opposite(split)) {
      rule narrower = *conjunct;
      rule_add(&narrower, at->data->terms, split);
      examples_meeting(at->data, split, region, part);
      divide(work, &narrower, depth + 1);
    }
  else if (net(inside) > 0 && conjunct->size)
    PUSH(at->memory, *work->found, *conjunct);
}

void propose_regions(bench *at, const limb *sample, uint32_t fallback, rule_vector *found) {
  const examples *data = at->data;
  partition work = {at, found, examples_sets(at->memory, data, DEEPEST + 1)};
  bits_copy(work.regions, sample, data->limbs);
  for (uint32_t class = 0; class < data->terms->class_count; class ++) {
    if (class == fallback)
      continue;
    bench_contrast(at, class, sample);
    divide(&work, &(rule){.class = class}, 0);
  }
  pool_release(work.regions);
}
