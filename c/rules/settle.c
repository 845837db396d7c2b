/* A cut between bins is only roughly where a threshold belongs. Each is placed again among the
   values of the examples whose fate it decides, one after another. */
#include "rules/settle.h"

#include <math.h>
#include <stdlib.h>

#include "base/tuning.h"
#include "rules/gather.h"
#include "rules/points.h"
#include "rules/threshold.h"

typedef VECTOR(point) point_vector;

typedef struct {
  double low, high;
} interval;

/* The examples of a set that matter, as points marked with the gain of having them below the
   threshold. Of those outside the window, only the nearest on each side is taken. */
static point_vector nearby_points(pool *scratch, coverage *coverage, const limb *set,
                                  const test *placed, interval window) {
  const examples *data = coverage->data;
  const double *cells = data->terms->source->columns[placed->column].cells;
  point_vector points = {0};
  interval beyond = {-INFINITY, INFINITY};
  mpn_ior_n(coverage->spare, coverage->positives, coverage->negatives, (mp_size_t)data->limbs);
  mpn_and_n(coverage->spare, coverage->spare, set, (mp_size_t)data->limbs);
  EACH_BIT (example, coverage->spare, data->limbs) {
    double cell = cells[data->rows.at[example]];
    int64_t weight = example_weight(data, example);
    bool wanted_below = bits_get(coverage->positives, example) == (placed->relation == AT_MOST);
    if (cell <= window.low)
      beyond.low = MAX(beyond.low, cell);
    else if (cell > window.high)
      beyond.high = MIN(beyond.high, cell);
    else if (!isnan(cell))
      PUSH(scratch, points, (point){cell, wanted_below ? weight : -weight});
  }
  if (isfinite(beyond.low))
    PUSH(scratch, points, (point){beyond.low, 0});
  if (isfinite(beyond.high))
    PUSH(scratch, points, (point){beyond.high, 0});
  points.at = gather(scratch, coverage->link, points.at, &points.size, sizeof(point));
  points_sort(points.at, points.size);
  for (; points.size > 1 && points.at[1].value <= window.low; points.size--)
    points.at++;
  while (points.size > 1 && points.at[points.size - 2].value > window.high)
    points.size--;
  return points;
}

/* Finds the gap between neighbouring values that gains most, or the middle one of several, and
   widens it while that loses no more than `slack`. There is none unless points lie on both sides of
   the present cut. Changes each mark into the gain of a threshold just above its point. */
static bool best_gap(pool *scratch, point_vector *points, double cut, int64_t slack,
                     interval *gap) {
  if (!points->size || cut < points->at[0].value || cut >= points->at[points->size - 1].value)
    return false;
  point *at = points->at;
  size_t gaps = 0;
  for (size_t i = 1; i < points->size; i++) {
    point next = {at[i].value, at[gaps].mark + at[i].mark};
    gaps += next.value > at[gaps].value;
    at[gaps] = next;
  }
  VECTOR(size_t) ties = {0};
  for (size_t i = 0; i < gaps; i++) {
    if (ties.size && at[i].mark > at[ties.at[0]].mark)
      ties.size = 0;
    if (!ties.size || at[i].mark == at[ties.at[0]].mark)
      PUSH(scratch, ties, i);
  }
  if (!ties.size)
    return false;
  size_t low = ties.at[ties.size / 2], high = low + 1;
  int64_t enough = at[low].mark - slack;
  while (low > 0 && at[low - 1].mark >= enough)
    low--;
  while (high < gaps && at[high].mark >= enough)
    high++;
  *gap = (interval){at[low].value, at[high].value};
  return true;
}

static scale scale_of(const coverage *coverage, const test *asked) {
  return coverage->data->terms->source->columns[asked->column].scale;
}

static void place_threshold(pool *scratch, coverage *coverage, condition binned, const limb *others,
                            int64_t slack, test *placed) {
  const feature *by = &coverage->data->terms->features[binned.feature];
  interval window = {
      binned.bin >= tuning.threshold_reach ? by->cuts[binned.bin - tuning.threshold_reach]
                                           : -INFINITY,
      binned.bin + tuning.threshold_reach < by->bins ? by->cuts[binned.bin + tuning.threshold_reach]
                                                     : INFINITY};
  point_vector points = nearby_points(scratch, coverage, others, placed, window);
  interval gap;
  if (best_gap(scratch, &points, placed->number, slack, &gap))
    placed->number = round_cut(scale_of(coverage, placed), gap.low, gap.high);
  pool_clear(scratch);
}

/* Of two words, "not the one" reads better as "the other". */
static test test_of(pool *owner, const scheme *terms, condition binned) {
  const feature *by = &terms->features[binned.feature];
  bool outside = binned.form == FORM_OUTSIDE;
  if (binned.form == FORM_MISSING)
    return (test){by->column, .relation = IS_MISSING};
  if (!by->nominal)
    return (test){by->column, outside ? ABOVE : AT_MOST, .number = by->cuts[binned.bin]};
  bool others = outside && by->bins == 2;
  test made = {by->column, .relation = outside && !others ? IS_NOT : IS};
  for (uint32_t bin = 0; bin < by->bins; bin++)
    if (binned.set ? bits_get(binned.set, bin) : (bin == binned.bin) != others)
      words_add(owner, &made.words, words_at(&by->words, bin));
  return made;
}

/* Sets coverage->covered to the examples that come to the rule and meet its conditions, bar one. */
static void cover_without(coverage *coverage, uint32_t size, uint32_t barred) {
  bits_copy(coverage->covered, coverage->reaching, coverage->data->limbs);
  for (uint32_t i = 0; i < size; i++)
    if (i != barred)
      mpn_and_n(coverage->covered, coverage->covered, coverage_set(coverage, coverage->meeting, i),
                (mp_size_t)coverage->data->limbs);
}

static int by_column(const void *first, const void *second) {
  const test *one = first, *other = second;
  if (one->column != other->column)
    return one->column < other->column ? -1 : 1;
  if (one->relation != other->relation)
    return (int)other->relation - (int)one->relation;
  return words_count(&one->words) ? span_order(words_at(&one->words, 0), words_at(&other->words, 0))
                                  : 0;
}

/* By the table's own weights, whatever the classes cost. */
static void count_decided(pool *scratch, const coverage *coverage, decision *made) {
  const examples *data = coverage->data;
  double sums[2] = {0};
  for (size_t i = 0; i < data->limbs; i++) {
    limb sets[2] = {coverage->covered[i],
                    coverage->covered[i] & examples_of_class(data, made->class)[i]};
    for (size_t which = 0; which < 2; which++)
      if (!data->terms->source->weights)
        sums[which] += __builtin_popcountll(sets[which]);
      else
        for (limb rest = sets[which]; rest; rest &= rest - 1)
          sums[which] += table_weight(data->terms->source,
                                      data->rows.at[64 * i + (size_t)__builtin_ctzll(rest)]);
  }
  gather_sums(scratch, coverage->link, sums, 2);
  made->covered = sums[0];
  made->correct = sums[1];
}

static decision settle_rule(pool *owner, coverage *coverage, const rule *binned, int64_t slack) {
  const examples *data = coverage->data;
  pool *scratch = pool_child(coverage->memory);
  decision made = {binned->class, binned->size, NEW(owner, test, binned->size), 0, 0};
  for (uint32_t i = 0; i < made.size; i++) {
    made.tests[i] = test_of(owner, data->terms, binned->conditions[i]);
    examples_meeting(data, binned->conditions[i], data->all,
                     coverage_set(coverage, coverage->meeting, i));
  }
  for (uint32_t i = 0; i < made.size; i++)
    if (made.tests[i].relation == AT_MOST || made.tests[i].relation == ABOVE) {
      job_poll();
      cover_without(coverage, made.size, i);
      place_threshold(scratch, coverage, binned->conditions[i], coverage->covered, slack,
                      &made.tests[i]);
      test_rows(scratch, data->terms->source, &made.tests[i], &data->rows,
                coverage_set(coverage, coverage->meeting, i));
    }
  qsort(made.tests, made.size, sizeof(test), by_column);
  for (test *each = made.tests; each < made.tests + made.size; each++)
    if (scale_of(coverage, each) != SCALE_NUMBER && each->relation != IS_MISSING) {
      each->relation = each->relation == AT_MOST ? BELOW : AT_LEAST;
      each->number = nextafter(each->number, INFINITY);
    }
  cover_without(coverage, made.size, made.size);
  coverage_remove(coverage, coverage->reaching, coverage->covered);
  count_decided(scratch, coverage, &made);
  return made;
}

void settle_list(pool *owner, coverage *coverage, const rule_list *list, int64_t price,
                 induction *outcome) {
  coverage_cover(coverage, list);
  coverage_errors(coverage, list);
  int64_t slack = price / tuning.rounding_divisor;
  bits_copy(coverage->reaching, coverage->data->all, coverage->data->limbs);
  for (size_t i = 0; i < list->rules.size; i++) {
    const rule *each = &list->rules.at[i];
    coverage_stake(coverage, each->class, coverage->reaching,
                   coverage_set(coverage, coverage->right_from.at, i + 1));
    decision made = settle_rule(owner, coverage, each, slack);
    if (made.covered > 0)
      PUSH(owner, outcome->list, made);
  }
  decision last = settle_rule(owner, coverage, &(rule){.class = list->fallback}, slack);
  PUSH(owner, outcome->list, last);
}
