#include "rules/refine.h"

#include "base/tuning.h"
#include "rules/choice.h"

typedef struct {
  condition best;
  int64_t gain, word_price;
} net_choice;

static inline void weigh_net(void *context, condition split, tally meeting, tally opposed) {
  net_choice *choice = context;
  if (__builtin_expect(net(meeting) > choice->gain, 0)) {
    choice->best = split;
    choice->gain = net(meeting);
  }
  if (__builtin_expect(net(opposed) > choice->gain, 0)) {
    choice->best = opposite(split);
    choice->gain = net(opposed);
  }
}

static inline void weigh_group(void *context, condition group, tally meeting) {
  net_choice *choice = context;
  int64_t gain = net(meeting) - group.extra_words * choice->word_price;
  if (gain > choice->gain) {
    choice->best = group;
    choice->gain = gain;
  }
}

/* Whether some condition nets more than `bar` of what the histogram has counted, when it has paid
   for its extra words. */
static bool beats(coverage *coverage, const tally *histogram, int64_t bar, int64_t price,
                  condition *best) {
  net_choice choice = {.gain = bar, .word_price = word_price(price)};
  word_test pays = {0.5, (double)choice.word_price / 2};
  each_split(coverage->data->terms, histogram, weigh_net, &choice);
  each_group(coverage->data->terms, histogram, &pays, weigh_group, &choice);
  *best = with_words(coverage, choice.best, histogram, pays);
  return choice.gain > bar;
}

/* Finds what the rule covers, and for each condition the examples that fail it alone. */
static tally find_misses(coverage *coverage, const rule *of) {
  const examples *data = coverage->data;
  size_t limbs = data->limbs;
  limb *restrict covered = coverage->covered, *restrict nearly = coverage->nearly;
  bits_copy(covered, data->all, limbs);
  bits_clear(nearly, limbs);
  for (uint32_t index = 0; index < of->size; index++) {
    limb *restrict meeting = coverage_set(coverage, coverage->meeting, index);
    examples_meeting(data, of->conditions[index], data->all, meeting);
    for (size_t i = 0; i < limbs; i++) {
      nearly[i] = (nearly[i] & meeting[i]) | (covered[i] & ~meeting[i]);
      covered[i] &= meeting[i];
    }
  }
  for (uint32_t index = 0; index < of->size; index++) {
    limb *set = coverage_set(coverage, coverage->meeting, index);
    mpn_andn_n(set, nearly, set, (mp_size_t)limbs);
  }
  return coverage_tally(coverage, covered);
}

/* Drops the condition that is of least use, if it does not earn its price. */
static bool drop_one(coverage *coverage, rule *from, int64_t price, tally *misses) {
  uint32_t weakest = 0;
  int64_t most = INT64_MIN;
  for (uint32_t i = 0; i < from->size; i++) {
    misses[i] = coverage_tally(coverage, coverage_set(coverage, coverage->meeting, i));
    int64_t saved = net(misses[i]) + condition_price(from->conditions[i], price);
    weakest = saved > most ? i : weakest;
    most = MAX(saved, most);
  }
  if (from->size < 2 || most < 0)
    return false;
  rule_drop(from, weakest);
  return true;
}

/* A swap moves its condition to the end, so the others have their turn before it comes again. */
static bool swap_or_add(coverage *coverage, rule *in, int64_t price, tally inside,
                        const tally *misses, bool settled_last) {
  const scheme *terms = coverage->data->terms;
  condition best;
  coverage_count(coverage, coverage->covered, NULL, 0, coverage->histogram);
  for (uint32_t i = 0; i + settled_last < in->size; i++) {
    int64_t words = condition_price(in->conditions[i], price) - price;
    if (!positive(misses[i]) && !negative(inside) && !words)
      continue;
    coverage_count(coverage, coverage_set(coverage, coverage->meeting, i), coverage->histogram, 0,
                   coverage->wider);
    if (beats(coverage, coverage->wider, net(inside) - words, price, &best)) {
      rule_drop(in, i);
      rule_add(in, terms, best);
      return true;
    }
  }
  if (in->size >= coverage->settings->max_conditions || negative(inside) <= price ||
      !beats(coverage, coverage->histogram, net(inside) + price, price, &best))
    return false;
  rule_add(in, terms, best);
  return true;
}

int64_t refine_rule(coverage *coverage, rule *refined, int64_t price) {
  for (bool settled_last = false;;) {
    tally misses[INDUCE_MAX_CONDITIONS], inside = find_misses(coverage, refined);
    if (drop_one(coverage, refined, price, misses))
      settled_last = false;
    else if (tuning.hopeless_ratio * net(inside) > rule_price(refined, price) &&
             swap_or_add(coverage, refined, price, inside, misses, settled_last))
      settled_last = true;
    else
      return net(inside) - rule_price(refined, price);
  }
}
