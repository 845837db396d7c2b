#include "rules/improve.h"

#include <string.h>

#include "base/fault.h"
#include "rules/cost.h"
#include "rules/grow.h"
#include "rules/refine.h"

/* Sets at->reaching to the examples that come to the rule at this index. */
static void reach(bench *at, size_t index) {
  bits_copy(at->reaching, at->data->all, at->data->limbs);
  for (size_t i = 0; i < index; i++)
    bench_remove(at, at->reaching, bench_set(at, at->covers.at, i));
}

static void choose_fallback(bench *at, rule_list *list) {
  reach(at, list->rules.size);
  uint32_t heaviest = bench_weigh_classes(at, at->reaching);
  if (at->class_weights[heaviest] > at->class_weights[list->fallback])
    list->fallback = heaviest;
}

int64_t assess_list(bench *at, rule_list *list) {
  bench_cover(at, list);
  choose_fallback(at, list);
  return bench_survey(at, list);
}

/* The functions below keep at->covers in step with the list. */
static void remove_rule(bench *at, rule_list *list, size_t index) {
  list_remove(list, index);
  limb *cover = bench_set(at, at->covers.at, index);
  memmove(cover, cover + at->data->limbs,
          (list->rules.size - index) * at->data->limbs * sizeof(limb));
}

static void insert_rule(bench *at, rule_list *list, size_t index, rule added) {
  size_t limbs = at->data->limbs;
  RESERVE(at->memory, at->covers, (list->rules.size + 1) * limbs);
  limb *cover = bench_set(at, at->covers.at, index);
  memmove(cover + limbs, cover, (list->rules.size - index) * limbs * sizeof(limb));
  examples_covered(at->data, &added, at->data->all, cover);
  list_insert(at->memory, list, index, added);
}

/* Refines each rule in turn, given all the others, and drops it if it is worth nothing. */
static void refine_rules(bench *at, rule_list *list, int64_t price) {
  bench_survey(at, list);
  reach(at, 0);
  for (size_t index = 0, later = 1; index < list->rules.size && !bench_expired(at); later++) {
    rule *each = &list->rules.at[index];
    bench_stake(at, each->class, at->reaching, bench_set(at, at->right_from.at, later));
    if (refine_rule(at, each, price) <= 0) {
      remove_rule(at, list, index);
      continue;
    }
    bits_copy(bench_set(at, at->covers.at, index++), at->covered, at->data->limbs);
    bench_remove(at, at->reaching, at->covered);
  }
}

static void drop_weakest(bench *at, rule_list *list) {
  size_t weakest = 0;
  int64_t least = INT64_MAX;
  bench_survey(at, list);
  reach(at, 0);
  for (size_t i = 0; i < list->rules.size; i++) {
    const limb *cover = bench_set(at, at->covers.at, i);
    bench_stake(at, list->rules.at[i].class, at->reaching, bench_set(at, at->right_from.at, i + 1));
    int64_t use = net(bench_tally(at, cover));
    weakest = use < least ? i : weakest;
    least = MIN(use, least);
    bench_remove(at, at->reaching, cover);
  }
  remove_rule(at, list, weakest);
}

static void enforce_limit(bench *at, rule_list *list) {
  while (list->rules.size > at->settings->max_rules) {
    watch_poll();
    drop_weakest(at, list);
  }
}

void shorten_list(bench *at, rule_list *list) {
  bench_cover(at, list);
  enforce_limit(at, list);
}

/* at->right must hold what the list gets right, and is kept so. */
static bool add_rule(bench *at, rule_list *list, uint32_t class, size_t index, int64_t price,
                     rng *random) {
  rule fresh = {.class = class};
  reach(at, index);
  bench_stake(at, class, at->reaching, at->right);
  int64_t worth = grow_rule(at, &fresh, price, random);
  if (!fresh.size || worth < -price || refine_rule(at, &fresh, price) <= 0)
    return false;
  for (size_t i = 0; i < at->data->limbs; i++)
    at->right[i] ^= at->covered[i] & (at->positives[i] | at->negatives[i]);
  insert_rule(at, list, index, fresh);
  return true;
}

static void add_rules(bench *at, rule_list *list, int64_t price, rng *random) {
  uint32_t classes = at->data->terms->class_count, first = rng_below(random, classes);
  size_t room = MAX(list->rules.size, at->settings->max_rules) + classes;
  bench_survey(at, list);
  bits_copy(at->right, at->right_from.at, at->data->limbs);
  for (bool added = true; added;) {
    added = false;
    for (uint32_t i = 0; i < classes && list->rules.size < room && !bench_expired(at); i++) {
      uint32_t class = (first + i) % classes, size = (uint32_t)list->rules.size;
      added |= (class != list->fallback && add_rule(at, list, class, size, price, random)) ||
               (size && add_rule(at, list, class, rng_below(random, size), price, random));
    }
  }
}

static int64_t weigh_in_limb(const examples *data, size_t index, limb some, uint32_t class) {
  return (int64_t)__builtin_popcountll(some & examples_of_class(data, class)[index]) *
         data->terms->weights[class];
}

/* Of the examples that one rule covers, takes those that each other rule, or the fallback, would
   decide without it, and finds what is gained if it decides them instead. */
static void weigh_rivals(const bench *at, const rule_list *list, size_t moved, int64_t *gains) {
  const examples *data = at->data;
  size_t count = list->rules.size;
  memset(gains, 0, (count + 1) * sizeof *gains);
  for (size_t i = 0; i < data->limbs; i++) {
    limb left = bench_set(at, at->covers.at, moved)[i];
    for (size_t rival = 0; left; rival++) {
      limb decided = rival == count ? left : left & bench_set(at, at->covers.at, rival)[i];
      if (!decided || rival == moved)
        continue;
      left ^= decided;
      uint32_t class = rival == count ? list->fallback : list->rules.at[rival].class;
      gains[rival] += weigh_in_limb(data, i, decided, list->rules.at[moved].class) -
                      weigh_in_limb(data, i, decided, class);
    }
  }
  at->link->sum(gains, count + 1);
}

/* Moves each rule to where it does most good: there it gains on all the rivals below it. */
static void move_rules(bench *at, rule_list *list) {
  size_t count = list->rules.size;
  int64_t *gains = NEW(at->memory, int64_t, count + 1);
  for (size_t moved = 0; moved < count; moved++) {
    watch_poll();
    weigh_rivals(at, list, moved, gains);
    for (size_t i = count; i-- > 0;)
      gains[i] += gains[i + 1];
    size_t best = moved;
    for (size_t i = 0; i <= count; i++)
      best = gains[i] > gains[best] ? i : best;
    if (best != moved) {
      rule each = list->rules.at[moved];
      remove_rule(at, list, moved);
      insert_rule(at, list, best - (best > moved), each);
    }
  }
  pool_release(gains);
}

static int64_t current_price(bench *at, const rule_list *list, double thrift) {
  return (int64_t)(thrift *
                   (double)condition_price(at, bench_survey(at, list), list_conditions(list)));
}

void improve_list(bench *at, rule_list *list, double thrift, uint32_t rounds, rng *random) {
  bench_cover(at, list);
  for (uint32_t round = 0; round < rounds; round++) {
    refine_rules(at, list, current_price(at, list, thrift));
    add_rules(at, list, current_price(at, list, thrift), random);
    choose_fallback(at, list);
    move_rules(at, list);
    enforce_limit(at, list);
    thrift = 1;
  }
  refine_rules(at, list, current_price(at, list, 1));
  choose_fallback(at, list);
}
