/* Rendell's PLS1, as reconstructed from accounts of it.

   A region is a conjunct. Its utility u is its share of positives, known to within a factor e. A
   region is split where |ln u1 - ln u2| - t ln(e1 e2) is greatest, while that is positive; t is
   the significance level. For p positives in n examples, u = (p + 1/2) / (n + 1) and
   ln e = sqrt((1 - u) / ((n + 1) u)). Each class in turn is the positive one. */
#include <math.h>

#include "rules/propose.h"

typedef struct {
  coverage *coverage;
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

static bool find_split(coverage *coverage, const limb *region, condition *best) {
  const scheme *terms = coverage->data->terms;
  split_choice choice = {.significance = (float)coverage->settings->significance,
                         .per_row = (float)(1 / terms->unit)};
  coverage_count(coverage, region, NULL, 0, coverage->histogram);
  each_split(terms, coverage->histogram, weigh_split, &choice);
  *best = choice.best;
  return choice.distance > 0;
}

enum { DEEPEST = 2 * INDUCE_MAX_CONDITIONS };

static void divide(partition *work, const rule *conjunct, uint32_t depth) {
  coverage *coverage = work->coverage;
  limb *region = coverage_set(coverage, work->regions, depth),
       *part = region + coverage->data->limbs;
  tally inside = coverage_tally(coverage, region);
  condition split;
  if (positive(inside) && negative(inside) && conjunct->size < coverage->settings->max_conditions &&
      depth < DEEPEST && !coverage_expired(coverage) && find_split(coverage, region, &split))
    for (int side = 0; side < 2; side++, split = opposite(split)) {
      rule narrower = *conjunct;
      rule_add(&narrower, coverage->data->terms, split);
      examples_meeting(coverage->data, split, region, part);
      divide(work, &narrower, depth + 1);
    }
  else if (net(inside) > 0 && conjunct->size)
    PUSH(coverage->memory, *work->found, *conjunct);
}

void propose_regions(coverage *coverage, const limb *sample, uint32_t fallback,
                     rule_vector *found) {
  const examples *data = coverage->data;
  partition work = {coverage, found, examples_sets(coverage->memory, data, DEEPEST + 1)};
  bits_copy(work.regions, sample, data->limbs);
  for (uint32_t class = 0; class < data->terms->class_count; class ++) {
    if (class == fallback)
      continue;
    coverage_contrast(coverage, class, sample);
    divide(&work, &(rule){.class = class}, 0);
  }
  pool_release(work.regions);
}
