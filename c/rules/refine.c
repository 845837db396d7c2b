#include "rules/refine.h"

/* A rule whose conditions cost this many times what it nets is not worth a search. */
enum { HOPELESS = 3 };

typedef struct {
  condition best;
  int64_t gain;
} net_choice;

static inline void weigh_net(void *context, condition split, tally meeting, tally opposed) {
  net_choice *choice = context;
  if (__builtin_expect(net(meeting) > choice->gain, 0))
    *choice = (net_choice){split, net(meeting)};
  if (__builtin_expect(net(opposed) > choice->gain, 0))
    *choice = (net_choice){opposite(split), net(opposed)};
}

/* Whether some condition nets more than `bar` of what the histogram has counted. */
static bool beats(const bench *at, const tally *histogram, int64_t bar, condition *best) {
  net_choice choice = {.gain = bar};
  each_split(at->data->terms, histogram, weigh_net, &choice);
  *best = choice.best;
  return choice.gain > bar;
}

/* Finds what the rule covers, and for each condition the examples that fail it alone. */
static tally find_misses(bench *at, const rule *of) {
  const examples *data = at->data;
  size_t limbs = data->limbs;
  limb *restrict covered = at->covered, *restrict nearly = at->nearly;
  bits_copy(covered, data->all, limbs);
  bits_clear(nearly, limbs);
  for (uint32_t index = 0; index < of->size; index++) {
    limb *restrict meeting = bench_set(at, at->meeting, index);
    examples_meeting(data, of->conditions[index], data->all, meeting);
    for (size_t i = 0; i < limbs; i++) {
      nearly[i] = (nearly[i] & meeting[i]) | (covered[i] & ~meeting[i]);
      covered[i] &= meeting[i];
    }
  }
  for (uint32_t index = 0; index < of->size; index++) {
    limb *set = bench_set(at, at->meeting, index);
    mpn_andn_n(set, nearly, set, (mp_size_t)limbs);
  }
  return bench_tally(at, covered);
}

/* Drops the condition that is of least use, if it does not earn its price. */
static bool drop_one(bench *at, rule *from, int64_t price, tally *misses) {
  uint32_t weakest = 0;
  for (uint32_t i = 0; i < from->size; i++) {
    misses[i] = bench_tally(at, bench_set(at, at->meeting, i));
    weakest = net(misses[i]) > net(misses[weakest]) ? i : weakest;
  }
  if (from->size < 2 || net(misses[weakest]) + price < 0)
    return false;
  rule_drop(from, weakest);
  return true;
}

/* A swap moves its condition to the end, so the others have their turn before it comes again. */
static bool swap_or_add(bench *at, rule *in, int64_t price, tally inside, const tally *misses,
                        bool settled_last) {
  const scheme *terms = at->data->terms;
  condition best;
  bench_count(at, at->covered, NULL, 0, at->histogram);
  for (uint32_t i = 0; i + settled_last < in->size; i++) {
    if (!positive(misses[i]) && !negative(inside))
      continue;
    bench_count(at, bench_set(at, at->meeting, i), at->histogram, 0, at->wider);
    if (beats(at, at->wider, net(inside), &best)) {
      rule_drop(in, i);
      rule_add(in, terms, best);
      return true;
    }
  }
  if (in->size >= at->settings->max_conditions || negative(inside) <= price ||
      !beats(at, at->histogram, net(inside) + price, &best))
    return false;
  rule_add(in, terms, best);
  return true;
}

int64_t refine_rule(bench *at, rule *refined, int64_t price) {
  for (bool settled_last = false;;) {
    tally misses[INDUCE_MAX_CONDITIONS], inside = find_misses(at, refined);
    if (drop_one(at, refined, price, misses))
      settled_last = false;
    else if (HOPELESS * net(inside) > price * refined->size &&
             swap_or_add(at, refined, price, inside, misses, settled_last))
      settled_last = true;
    else
      return net(inside) - price * refined->size;
  }
}
