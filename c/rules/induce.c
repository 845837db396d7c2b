#include <math.h>

#include "base/tuning.h"
#include "rules/improve.h"
#include "rules/price.h"
#include "rules/sample.h"
#include "rules/settle.h"
#include "rules/synthesis.h"
#include "rules/telling.h"

/* The agents of a large table search on a part of its rows, in which rare classes and the
   words that matter still show. */
static const examples *searched_part(pool *owner, const examples *all, uint32_t words, rng random) {
  size_t rare = all->rows.size - bits_count(examples_of_class(all, 0), all->limbs);
  size_t wanted =
      MAX(tuning.searched_rows, tuning.searched_rows_per_class * all->terms->class_count);
  wanted = MAX(wanted, tuning.searched_rows_per_word * words);
  if (rare)
    wanted = MAX(wanted, tuning.searched_rare_rows * all->rows.size / rare);
  if (all->rows.size <= 2 * wanted)
    return all;
  const limb *chosen =
      random_subset(owner, all->limbs, (uint32_t)all->rows.size, (uint32_t)wanted, &random);
  u32_vector rows = {0};
  EACH_BIT (i, chosen, all->limbs) {
    PUSH(owner, rows, all->rows.at[i]);
  }
  return examples_create(owner, all->terms, rows);
}

static rule_list synthesize(group *all) {
  induce_synthesis method = all->settings->synthesis;
  return method == SYNTHESIS_LISTS       ? synthesize_lists(all)
         : method == SYNTHESIS_CONJUNCTS ? synthesize_conjuncts(all)
                                         : synthesize_union(all);
}

static int64_t as_weight(double price) {
  return (int64_t)fmin(price, INT32_MAX);
}

/* The list from cross-validation is the better one if time ran out. */
static rule_list cheaper(coverage *joint, int64_t price, rule_list bred, rule_list validated) {
  return list_cost(joint, &validated, price) < list_cost(joint, &bred, price) ? validated : bred;
}

/* A price that was low because each word had few rows in the sample can rise with those rows. */
static double price_for_all(double price, const coverage *sample, const coverage *whole,
                            uint32_t words) {
  double all = (double)whole->total_weight, times = all / (double)sample->total_weight;
  double affordable = words ? tuning.word_reach * all / words : 0;
  return fmax(price_for_more(price, times), fmin(price * times, affordable));
}

/* Rounds over all the rows are dear, so they end when one has gained little. */
static void fit(coverage *whole, rule_list *list, int64_t price, uint32_t rounds, rng *random) {
  for (int64_t before = list_cost(whole, list, price); rounds > 1; rounds--) {
    extend_list(whole, list, price, random);
    int64_t after = list_cost(whole, list, price);
    if ((double)(before - after) <= tuning.little_gain * (double)before) {
      rounds = 0;
      break;
    }
    before = after;
  }
  improve_list(whole, list, price, 1, rounds, random);
}

/* Where the folds found rules that predict, some must be found. */
static double insist(coverage *whole, rule_list *list, double price, rng *random) {
  double lowest = tuning.lowest_price * whole->data->terms->mean_weight;
  while (!list->rules.size && price > lowest && !coverage_expired(whole)) {
    price /= tuning.price_step;
    fit(whole, list, as_weight(price), tuning.fitting_rounds, random);
  }
  return price;
}

/* Learn has the last word: it fits the best list to all the rows of all ranks. */
induction *induce(pool *owner, const table *source, const u32_vector *rows,
                  const induce_settings *settings, const transport *link) {
  induction *outcome = NEW(owner, induction, 1);
  const scheme *terms = scheme_create(owner, source, rows, settings, link);
  outcome->classes = terms->classes;
  rng random = rng_stream(settings->seed, UINT32_MAX);
  bool learns = settings->synthesis == SYNTHESIS_LISTS && settings->lamarck > 0;
  const examples *data = examples_create(owner, terms, *rows);
  coverage *whole = coverage_create(owner, data, settings, link);
  uint32_t words = learns ? telling_words(whole) : 0;
  const examples *searched = learns ? searched_part(owner, data, words, random) : data;
  coverage *joint = coverage_create(owner, searched, settings, link);
  thread_pool *threads = thread_pool_create(owner, settings->threads);
  pricing chosen =
      learns ? choose_price(owner, joint, threads, words) : (pricing){.price = chance_price(joint)};
  double price = settings->parsimony * chosen.price;
  rule_list found = synthesize(group_create(owner, joint, threads, as_weight(price), outcome));
  if (learns)
    found = cheaper(joint, as_weight(price), found, chosen.list);
  rule_list list = {0};
  list_copy(whole->memory, &list, &found);
  price = price_for_all(price, joint, whole, words);
  bool unseen_rows = searched != data || link->ranks > 1;
  if (learns)
    fit(whole, &list, as_weight(price), unseen_rows ? tuning.fitting_rounds : 1, &random);
  if (chosen.finding == FINDING_BETTER && settings->parsimony <= 1)
    price = insist(whole, &list, price, &random);
  outcome->price = price / terms->mean_weight;
  outcome->finding = coverage_expired(whole) ? FINDING_LATE : chosen.finding;
  settle_list(owner, whole, &list, as_weight(price), outcome);
  return outcome;
}
