#include "rules/price.h"

#include <math.h>
#include <string.h>

#include "base/tuning.h"
#include "rules/gather.h"
#include "rules/improve.h"

enum { FOLD_STREAMS = 1 << 21 };

typedef struct {
  coverage *training, *testing;
  rng random;
  rule_list list;
  double *tested; /* what the list made of the tested examples, laid out as below */
} fold;

/* Sums of weights of tested examples: those that a list gets wrong; each times the conditions of
   its list; those whose list has a rule; and, for each class, those that are given it. */
enum { WRONG, TIMES_SIZE, WITH_RULES, PREDICTED };

typedef struct {
  double price;
  double errors, size; /* as a share of the tested weight; the mean number of conditions */
  bool has_rules;      /* in most folds */
  bool predicts;       /* more rows than the heaviest class has, and not by luck */
  rule_list list;      /* of the first fold, if there is one rank */
} rung;

typedef struct {
  coverage *joint;
  thread_pool *threads;
  VECTOR(fold) folds;
  VECTOR(rung) ladder;
  double price;          /* of the rung that the folds are at */
  double rows;           /* how many independent examples the tested ones are worth */
  double tested_weight;  /* of all folds */
  double *class_shares;  /* of that weight */
  double heaviest_share; /* the largest of those */
} validation;

static void add_fold(pool *owner, validation *run, limb *tested) {
  const coverage *joint = run->joint;
  const examples *data = joint->data;
  limb *rest = examples_sets(owner, data, 1);
  mpn_andn_n(rest, data->all, tested, (mp_size_t)data->limbs);
  fold made = {
      coverage_create(owner, examples_part(owner, data, rest), joint->settings, &thread_transport),
      coverage_create(owner, examples_part(owner, data, tested), joint->settings,
                      &thread_transport),
      rng_stream(joint->settings->seed, FOLD_STREAMS + 1 + run->folds.size),
      .tested = NEW(owner, double, PREDICTED + data->terms->class_count)};
  coverage_weigh_classes(made.testing, tested);
  for (uint32_t class = 0; class < data->terms->class_count; class ++)
    run->class_shares[class] += (double)made.testing->class_weights[class];
  PUSH(owner, run->folds, made);
}

/* Deals the examples into folds, class by class. A small table is dealt several times. */
static void deal_folds(pool *owner, validation *run, double rows) {
  const examples *data = run->joint->data;
  uint32_t own = (uint32_t)data->rows.size, classes = data->terms->class_count;
  uint32_t *order = NEW(owner, uint32_t, own), *turns = NEW(owner, uint32_t, classes);
  for (uint32_t i = 0; i < own; i++)
    order[i] = i;
  for (uint32_t class = 0; class < classes; class ++)
    turns[class] = class;
  double wanted = ceil(tuning.tested_rows * (double)tuning.folds / rows);
  size_t count = (size_t)fmax(tuning.fewest_trials, fmin(tuning.most_trials, wanted));
  rng random = rng_stream(run->joint->settings->seed, FOLD_STREAMS);
  run->class_shares = NEW(owner, double, classes);
  while (run->folds.size < count) {
    limb *sets = examples_sets(owner, data, tuning.folds);
    rng_sample(&random, order, own, own);
    for (uint32_t i = 0; i < own; i++)
      bits_set(sets + turns[data->classes[order[i]]]++ % tuning.folds * data->limbs, order[i]);
    for (uint32_t i = 0; i < tuning.folds && run->folds.size < count; i++)
      add_fold(owner, run, sets + i * data->limbs);
  }
  gather_sums(owner, run->joint->link, run->class_shares, classes);
  for (uint32_t class = 0; class < classes; class ++)
    run->tested_weight += run->class_shares[class];
  for (uint32_t class = 0; class < classes; class ++) {
    run->class_shares[class] /= run->tested_weight;
    run->heaviest_share = fmax(run->heaviest_share, run->class_shares[class]);
  }
  run->rows = fmin(run->tested_weight, (double)run->joint->total_weight) / data->terms->unit;
}

static void test_list(fold *each) {
  enum { FINE_PRICE = 1000 };
  coverage *testing = each->testing;
  const examples *data = testing->data;
  const rule_list *list = &each->list;
  double *sums = each->tested, left = (double)testing->total_weight;
  coverage_cover(testing, list);
  memset(sums, 0, (PREDICTED + data->terms->class_count) * sizeof *sums);
  sums[WRONG] = (double)coverage_errors(testing, list);
  sums[TIMES_SIZE] = left * (double)list_price(list, FINE_PRICE) / FINE_PRICE;
  sums[WITH_RULES] = list->rules.size ? left : 0;
  bits_copy(testing->reaching, data->all, data->limbs);
  for (size_t i = 0; i < list->rules.size; i++) {
    coverage_remove(testing, testing->reaching, coverage_set(testing, testing->covers.at, i));
    double decided = left - (double)coverage_weigh(testing, testing->reaching);
    sums[PREDICTED + list->rules.at[i].class] += decided;
    left -= decided;
  }
  sums[PREDICTED + list->fallback] += left;
}

static void descend(void *context, uint32_t index) {
  validation *run = context;
  fold *each = &run->folds.at[index];
  extend_list(each->training, &each->list, (int64_t)run->price, &each->random);
  test_list(each);
}

/* Whether predictions agree with the classes more often than they would if they were shuffled: the
   test of Cohen's kappa, with the variance of Fleiss, Cohen and Everitt (1969). Accuracy alone
   cannot tell a weak rule from luck, since both are about as accurate as no rule. */
static bool beats_chance(const validation *run, double errors, const double *weights) {
  double chance = 0, skew = 0;
  for (uint32_t class = 0; class < run->joint->data->terms->class_count; class ++) {
    double actual = run->class_shares[class], predicted = weights[class] / run->tested_weight;
    chance += actual * predicted;
    skew += actual * predicted * (actual + predicted);
  }
  double variance = fmax(0, chance + chance * chance - skew) / run->rows;
  return 1 - errors - chance > tuning.luck * sqrt(variance);
}

static rung try_price(pool *owner, validation *run, double price) {
  run->price = price;
  thread_pool_run(run->threads, (uint32_t)run->folds.size, descend, run);
  size_t count = PREDICTED + run->joint->data->terms->class_count;
  double *sums = NEW(owner, double, count), all = run->tested_weight;
  for (const fold *each = run->folds.at; each < run->folds.at + run->folds.size; each++)
    for (size_t i = 0; i < count; i++)
      sums[i] += each->tested[i];
  gather_sums(owner, run->joint->link, sums, count);
  rung made = {price, sums[WRONG] / all, sums[TIMES_SIZE] / all,
               .has_rules = 2 * sums[WITH_RULES] > all};
  double mended = (1 - run->heaviest_share) * all - sums[WRONG];
  made.predicts = mended > 0.5 && beats_chance(run, made.errors, sums + PREDICTED);
  if (run->joint->link->ranks == 1)
    list_copy(owner, &made.list, &run->folds.at[0].list);
  return made;
}

static double score(const rung *of) {
  return sqrt(of->errors) + tuning.brevity * log(2 + of->size);
}

/* From a price that hardly any condition is worth, until lists have grown well past the best. */
static void climb_down(pool *owner, validation *run, uint32_t words) {
  double lowest = tuning.lowest_price * run->joint->data->terms->mean_weight;
  double errors = (1 - run->heaviest_share) * (double)run->joint->total_weight;
  int steps = (int)(log(fmax(1, tuning.highest_price * errors / lowest)) / log(tuning.price_step));
  double best = INFINITY, enough = INFINITY;
  double of_rank = (double)run->joint->total_weight / run->joint->link->ranks;
  double reach = words ? tuning.word_reach * of_rank / words : INFINITY;
  for (;; steps--) {
    rung now = try_price(owner, run, lowest * pow(tuning.price_step, steps));
    PUSH(owner, run->ladder, now);
    if (score(&now) < best) {
      best = score(&now);
      enough = tuning.overshoot * now.size + tuning.least_overshoot;
    }
    if (steps <= 0 || (now.size > enough && now.price <= reach) || coverage_expired(run->joint))
      return;
  }
}

/* If rules predict, a list without any is no candidate, however short it is. */
static pricing weigh_rungs(const validation *run) {
  const rung *first = run->ladder.at, *end = first + run->ladder.size;
  while (!first->has_rules && !first->predicts)
    first++;
  double best = INFINITY, logarithms = 0, total = 0;
  for (const rung *each = first; each < end; each++)
    best = fmin(best, score(each));
  double doubt = tuning.price_doubt / (2 * sqrt(run->rows));
  for (const rung *each = first; each < end; each++) {
    double weight = exp((best - score(each)) / doubt);
    logarithms += weight * log(each->price);
    total += weight;
  }
  double price = exp(logarithms / total);
  while (first + 1 < end && first->price > price)
    first++;
  return (pricing){price, FINDING_BETTER, first->list};
}

/* A fold learns from a part of one rank's rows. */
static double for_all_rows(const validation *run, double price) {
  return price_for_more(price, run->joint->link->ranks * tuning.folds / (tuning.folds - 1.0));
}

pricing choose_price(pool *owner, coverage *joint, thread_pool *threads, uint32_t words) {
  const scheme *terms = joint->data->terms;
  /* Too few rows to leave any out have the benefit of the doubt: they may be a truth table. So do
     more, if a few of them have most of the weight. */
  if (round((double)joint->total_weight / terms->unit) < tuning.tiny_table ||
      terms->class_count == 1)
    return (pricing){.price = (double)joint->total_weight / tuning.tiny_table};
  int64_t rows = (int64_t)joint->data->rows.size;
  joint->link->sum(&rows, 1);
  validation run = {joint, .threads = threads};
  deal_folds(owner, &run, (double)rows);
  climb_down(owner, &run, words);
  const rung *end = run.ladder.at + run.ladder.size, *lucky = run.ladder.at;
  for (const rung *each = run.ladder.at; each < end; each++)
    if (each->predicts) {
      pricing chosen = weigh_rungs(&run);
      chosen.price = for_all_rows(&run, chosen.price);
      return chosen;
    }
  /* All that the folds found was luck, so a condition must do much better than they did. */
  while (lucky + 1 < end && lucky->size == 0)
    lucky++;
  return (pricing){for_all_rows(&run, tuning.lucky_margin * lucky->price),
                   .finding = FINDING_NO_BETTER};
}

/* Chance does better with more conditions to choose from, and worse with more classes. */
double chance_price(const coverage *joint) {
  const scheme *terms = joint->data->terms;
  double rows = (double)joint->total_weight / terms->unit;
  double choice =
      log(terms->slots + 2.0) / pow(MAX(terms->class_count - 1, 1), tuning.class_exponent);
  return terms->unit * tuning.chance_errors * choice * rows / (rows + tuning.tiny_table);
}
