#include "rules/grow.h"

#include <math.h>

/* To choose a condition that refinement will look at again. */
enum { ENOUGH_EXAMPLES = 200 };

typedef struct {
  const examples *data;
  uint64_t shunned;
  const uint32_t *example; /* that the condition must cover, or NULL */
  condition best;
  float information;
  float precision, surprise; /* before the condition: the share of positives, and -ln of it */
} choice;

static bool is_allowed(const choice *so_far, condition side) {
  return !(so_far->shunned >> side.feature % 64 & 1) &&
         (!so_far->example || example_meets(so_far->data, *so_far->example, side));
}

static inline void weigh_side(choice *so_far, condition side, tally found) {
  float good = (float)positive(found),
        expected = (good + (float)negative(found)) * so_far->precision;
  /* Two bounds spare most of the logarithms: precision is at most 1, and ln x <= x - 1. */
  if (good * so_far->surprise <= so_far->information ||
      good * (good - expected) <= so_far->information * expected)
    return;
  float information = good * logf(good / expected);
  if (information > so_far->information && is_allowed(so_far, side)) {
    so_far->best = side;
    so_far->information = information;
  }
}

static inline void weigh_split(void *context, condition split, tally meeting, tally opposed) {
  weigh_side(context, split, meeting);
  weigh_side(context, opposite(split), opposed);
}

/* Narrows the rule, at->covered and their tally by one condition, if one helps. */
static bool narrow(bench *at, rule *grown, tally *inside, choice next, size_t enough) {
  const scheme *terms = at->data->terms;
  if (grown->size >= at->settings->max_conditions || !negative(*inside) || !positive(*inside))
    return false;
  bench_count(at, at->covered, NULL, enough, at->histogram);
  tally total = at->histogram[terms->slots], before = *inside;
  next.data = at->data;
  next.precision = (float)positive(total) / (float)(positive(total) + negative(total));
  next.surprise = -logf(next.precision);
  each_split(terms, at->histogram, weigh_split, &next);
  if (next.information <= 0)
    return false;
  rule_add(grown, terms, next.best);
  examples_meeting(at->data, next.best, at->covered, at->covered);
  *inside = bench_tally(at, at->covered);
  return *inside != before;
}

static tally cover_all(bench *at) {
  bits_copy(at->covered, at->data->all, at->data->limbs);
  return bench_tally(at, at->covered);
}

int64_t grow_rule(bench *at, rule *grown, int64_t price, rng *random) {
  rule longer = *grown;
  int64_t best = INT64_MIN;
  tally inside = cover_all(at);
  uint64_t shunned = rng_word(random);
  shunned &= rng_word(random);
  for (; positive(inside) - price * (longer.size + 1) > MAX(best, -price) &&
         narrow(at, &longer, &inside, (choice){.shunned = shunned}, ENOUGH_EXAMPLES);
       shunned = 0)
    if (net(inside) - price * longer.size > best) {
      best = net(inside) - price * longer.size;
      *grown = longer;
    }
  return best;
}

void grow_around(bench *at, rule *grown, uint32_t example, uint64_t shunned) {
  tally inside = cover_all(at);
  while (narrow(at, grown, &inside, (choice){.example = &example, .shunned = shunned}, 0) ||
         narrow(at, grown, &inside, (choice){.example = &example}, 0))
    continue;
}
