#include "rules/improve.h"

#include <string.h>

#include "base/job.h"
#include "rules/choice.h"
#include "rules/grow.h"
#include "rules/refine.h"

/* Sets coverage->reaching to the examples that come to the rule at this index. */
static void reach(coverage *coverage, size_t index) {
  bits_copy(coverage->reaching, coverage->data->all, coverage->data->limbs);
  for (size_t i = 0; i < index; i++)
    coverage_remove(coverage, coverage->reaching, coverage_set(coverage, coverage->covers.at, i));
}

static void choose_fallback(coverage *coverage, rule_list *list) {
  reach(coverage, list->rules.size);
  uint32_t heaviest = coverage_weigh_classes(coverage, coverage->reaching);
  if (coverage->class_weights[heaviest] > coverage->class_weights[list->fallback])
    list->fallback = heaviest;
}

int64_t assess_list(coverage *coverage, rule_list *list) {
  coverage_cover(coverage, list);
  choose_fallback(coverage, list);
  return coverage_errors(coverage, list);
}

int64_t list_cost(coverage *coverage, rule_list *list, int64_t price) {
  return assess_list(coverage, list) + list_price(list, price);
}

/* The functions below keep coverage->covers in step with the list. */
static void remove_rule(coverage *coverage, rule_list *list, size_t index) {
  list_remove(list, index);
  limb *cover = coverage_set(coverage, coverage->covers.at, index);
  memmove(cover, cover + coverage->data->limbs,
          (list->rules.size - index) * coverage->data->limbs * sizeof(limb));
}

static void insert_rule(coverage *coverage, rule_list *list, size_t index, rule added) {
  size_t limbs = coverage->data->limbs;
  RESERVE(coverage->memory, coverage->covers, (list->rules.size + 1) * limbs);
  limb *cover = coverage_set(coverage, coverage->covers.at, index);
  memmove(cover + limbs, cover, (list->rules.size - index) * limbs * sizeof(limb));
  examples_covered(coverage->data, &added, coverage->data->all, cover);
  list_insert(coverage->memory, list, index, added);
}

/* Refines each rule in turn, given all the others, and drops it if it is worth nothing. */
static void refine_rules(coverage *coverage, rule_list *list, int64_t price) {
  coverage_errors(coverage, list);
  reach(coverage, 0);
  for (size_t index = 0, later = 1; index < list->rules.size && !coverage_expired(coverage);
       later++) {
    rule *each = &list->rules.at[index];
    coverage_stake(coverage, each->class, coverage->reaching,
                   coverage_set(coverage, coverage->right_from.at, later));
    if (refine_rule(coverage, each, price) <= 0) {
      remove_rule(coverage, list, index);
      continue;
    }
    bits_copy(coverage_set(coverage, coverage->covers.at, index++), coverage->covered,
              coverage->data->limbs);
    coverage_remove(coverage, coverage->reaching, coverage->covered);
  }
}

static void drop_weakest(coverage *coverage, rule_list *list) {
  size_t weakest = 0;
  int64_t least = INT64_MAX;
  coverage_errors(coverage, list);
  reach(coverage, 0);
  for (size_t i = 0; i < list->rules.size; i++) {
    const limb *cover = coverage_set(coverage, coverage->covers.at, i);
    coverage_stake(coverage, list->rules.at[i].class, coverage->reaching,
                   coverage_set(coverage, coverage->right_from.at, i + 1));
    int64_t use = net(coverage_tally(coverage, cover));
    weakest = use < least ? i : weakest;
    least = MIN(use, least);
    coverage_remove(coverage, coverage->reaching, cover);
  }
  remove_rule(coverage, list, weakest);
}

static void enforce_limit(coverage *coverage, rule_list *list) {
  while (list->rules.size > coverage->settings->max_rules) {
    job_poll();
    drop_weakest(coverage, list);
  }
}

void shorten_list(coverage *coverage, rule_list *list) {
  coverage_cover(coverage, list);
  enforce_limit(coverage, list);
}

/* coverage->right must hold what the list gets right, and is kept so. */
static bool add_rule(coverage *coverage, rule_list *list, uint32_t class, size_t index,
                     int64_t price, rng *random) {
  rule fresh = {.class = class};
  reach(coverage, index);
  coverage_stake(coverage, class, coverage->reaching, coverage->right);
  int64_t worth = grow_rule(coverage, &fresh, price, random);
  if (!fresh.size || worth < -price || refine_rule(coverage, &fresh, price) <= 0)
    return false;
  for (size_t i = 0; i < coverage->data->limbs; i++)
    coverage->right[i] ^= coverage->covered[i] & (coverage->positives[i] | coverage->negatives[i]);
  insert_rule(coverage, list, index, fresh);
  return true;
}

static void add_rules(coverage *coverage, rule_list *list, int64_t price, rng *random) {
  uint32_t classes = coverage->data->terms->class_count, first = rng_below(random, classes);
  size_t room = MAX(list->rules.size, coverage->settings->max_rules) + classes;
  coverage_errors(coverage, list);
  bits_copy(coverage->right, coverage->right_from.at, coverage->data->limbs);
  for (bool added = true; added;) {
    added = false;
    for (uint32_t i = 0; i < classes && list->rules.size < room && !coverage_expired(coverage);
         i++) {
      uint32_t class = (first + i) % classes, size = (uint32_t)list->rules.size;
      added |= (class != list->fallback && add_rule(coverage, list, class, size, price, random)) ||
               (size && add_rule(coverage, list, class, rng_below(random, size), price, random));
    }
  }
}

static int64_t weigh_in_limb(const examples *data, size_t index, limb some, uint32_t class) {
  return examples_weigh_limb(data, index, some & examples_of_class(data, class)[index]);
}

/* Of the examples that one rule covers, takes those that each other rule, or the fallback, would
   decide without it, and finds what is gained if it decides them instead. */
static void weigh_rivals(const coverage *coverage, const rule_list *list, size_t moved,
                         int64_t *gains) {
  const examples *data = coverage->data;
  size_t count = list->rules.size;
  memset(gains, 0, (count + 1) * sizeof *gains);
  for (size_t i = 0; i < data->limbs; i++) {
    limb left = coverage_set(coverage, coverage->covers.at, moved)[i];
    for (size_t rival = 0; left; rival++) {
      limb decided =
          rival == count ? left : left & coverage_set(coverage, coverage->covers.at, rival)[i];
      if (!decided || rival == moved)
        continue;
      left ^= decided;
      uint32_t class = rival == count ? list->fallback : list->rules.at[rival].class;
      gains[rival] += weigh_in_limb(data, i, decided, list->rules.at[moved].class) -
                      weigh_in_limb(data, i, decided, class);
    }
  }
  coverage->link->sum(gains, count + 1);
}

/* Moves each rule to where it does most good: there it gains on all the rivals below it. */
static void move_rules(coverage *coverage, rule_list *list) {
  size_t count = list->rules.size;
  int64_t *gains = NEW(coverage->memory, int64_t, count + 1);
  for (size_t moved = 0; moved < count; moved++) {
    job_poll();
    weigh_rivals(coverage, list, moved, gains);
    for (size_t i = count; i-- > 0;)
      gains[i] += gains[i + 1];
    size_t best = moved;
    for (size_t i = 0; i <= count; i++)
      best = gains[i] > gains[best] ? i : best;
    if (best != moved) {
      rule each = list->rules.at[moved];
      remove_rule(coverage, list, moved);
      insert_rule(coverage, list, best - (best > moved), each);
    }
  }
  pool_release(gains);
}

/* Lets a rule take over the words of a later one, if the list is then cheaper. */
static bool merge_pair(coverage *coverage, rule_list *list, size_t first, size_t later,
                       int64_t price) {
  rule kept = list->rules.at[first], gone = list->rules.at[later], *wider = &list->rules.at[first];
  uint32_t theirs = 0, own = rules_differ_in_words(coverage->data->terms, &kept, &gone, &theirs);
  if (own == NO_CONDITION)
    return false;
  int64_t before = coverage_errors(coverage, list) + list_price(list, price);
  limb *cover = coverage_set(coverage, coverage->covers.at, first);
  wider->conditions[own] = united(coverage, kept.conditions[own], gone.conditions[theirs]);
  examples_covered(coverage->data, wider, coverage->data->all, cover);
  remove_rule(coverage, list, later);
  if (coverage_errors(coverage, list) + list_price(list, price) < before)
    return true;
  *wider = kept;
  examples_covered(coverage->data, wider, coverage->data->all, cover);
  insert_rule(coverage, list, later, gone);
  list->rules.at[later].place = gone.place;
  return false;
}

/* Refining alone never does this: while the later rule is there, its words gain nothing. */
static void merge_rules(coverage *coverage, rule_list *list, int64_t price) {
  for (size_t first = 0; first < list->rules.size; first++) {
    job_poll();
    for (size_t later = first + 1; later < list->rules.size;)
      later += !merge_pair(coverage, list, first, later, price);
  }
}

static void improve_once(coverage *coverage, rule_list *list, int64_t price, rng *random) {
  refine_rules(coverage, list, price);
  add_rules(coverage, list, price, random);
  merge_rules(coverage, list, price);
  choose_fallback(coverage, list);
  move_rules(coverage, list);
  enforce_limit(coverage, list);
}

void extend_list(coverage *coverage, rule_list *list, int64_t price, rng *random) {
  coverage_cover(coverage, list);
  improve_once(coverage, list, price, random);
}

void improve_list(coverage *coverage, rule_list *list, int64_t price, double thrift,
                  uint32_t rounds, rng *random) {
  coverage_cover(coverage, list);
  for (uint32_t round = 0; round < rounds; round++)
    improve_once(coverage, list, round ? price : (int64_t)(thrift * (double)price), random);
  refine_rules(coverage, list, price);
  choose_fallback(coverage, list);
}
