#include "rules/grow.h"

#include <math.h>

#include "base/tuning.h"
#include "rules/choice.h"

typedef struct {
  const examples *data;
  uint64_t shunned;
  const uint32_t *example; /* that the condition must cover, or NULL */
  int64_t word_price;
  condition best;
  float information;
  float precision, surprise; /* before the condition: the share of positives, and -ln of it */
} choice;

static bool is_allowed(const choice *so_far, condition side) {
  return !(so_far->shunned >> side.feature % 64 & 1) &&
         (!so_far->example || example_meets(so_far->data, *so_far->example, side));
}

static inline void weigh_side(void *context, condition side, tally found) {
  choice *so_far = context;
  float good = (float)positive(found),
        expected = (good + (float)negative(found)) * so_far->precision;
  /* Two bounds spare most of the logarithms: precision is at most 1, and ln x <= x - 1. */
  if (good * so_far->surprise <= so_far->information ||
      good * (good - expected) <= so_far->information * expected)
    return;
  float information = good * logf(good / expected) - (float)(side.extra_words * so_far->word_price);
  if (information > so_far->information && is_allowed(so_far, side)) {
    so_far->best = side;
    so_far->information = information;
  }
}

static inline void weigh_split(void *context, condition split, tally meeting, tally opposed) {
  weigh_side(context, split, meeting);
  weigh_side(context, opposite(split), opposed);
}

/* Narrows the rule, coverage->covered and their tally by one condition, if one helps. */
static bool narrow(coverage *coverage, rule *grown, tally *inside, choice next, size_t enough) {
  const scheme *terms = coverage->data->terms;
  if (grown->size >= coverage->settings->max_conditions || !negative(*inside) || !positive(*inside))
    return false;
  coverage_count(coverage, coverage->covered, NULL, enough, coverage->histogram);
  tally total = coverage->histogram[terms->slots], before = *inside;
  next.data = coverage->data;
  next.precision = (float)positive(total) / (float)(positive(total) + negative(total));
  next.surprise = -logf(next.precision);
  each_split(terms, coverage->histogram, weigh_split, &next);
  word_test enriched = {next.precision, (double)next.word_price};
  each_group(terms, coverage->histogram, next.example ? NULL : &enriched, weigh_side, &next);
  if (next.information <= 0)
    return false;
  next.best = with_words(coverage, next.best, coverage->histogram, enriched);
  rule_add(grown, terms, next.best);
  examples_meeting(coverage->data, next.best, coverage->covered, coverage->covered);
  *inside = coverage_tally(coverage, coverage->covered);
  return *inside != before;
}

static tally cover_all(coverage *coverage) {
  bits_copy(coverage->covered, coverage->data->all, coverage->data->limbs);
  return coverage_tally(coverage, coverage->covered);
}

int64_t grow_rule(coverage *coverage, rule *grown, int64_t price, rng *random) {
  rule longer = *grown;
  int64_t best = INT64_MIN;
  tally inside = cover_all(coverage);
  choice next = {.shunned = rng_word(random), .word_price = word_price(price)};
  next.shunned &= rng_word(random);
  for (; positive(inside) - rule_price(&longer, price) - price > MAX(best, -price) &&
         narrow(coverage, &longer, &inside, next, tuning.growing_examples);
       next.shunned = 0)
    if (net(inside) - rule_price(&longer, price) > best) {
      best = net(inside) - rule_price(&longer, price);
      *grown = longer;
    }
  return best;
}

void grow_around(coverage *coverage, rule *grown, uint32_t example, uint64_t shunned) {
  tally inside = cover_all(coverage);
  while (narrow(coverage, grown, &inside, (choice){.example = &example, .shunned = shunned}, 0) ||
         narrow(coverage, grown, &inside, (choice){.example = &example}, 0))
    continue;
}
