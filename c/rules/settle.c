/* A cut between bins is only roughly where a threshold belongs. Each is placed again among the
   values of the examples whose fate it decides, one after another. */
#include "rules/settle.h"

#include <math.h>
#include <stdlib.h>

#include "rules/gather.h"
#include "rules/points.h"
#include "rules/threshold.h"

enum { REACH = 2 /* bins that a threshold may move */ };

typedef VECTOR(point) point_vector;

typedef struct {
  double low, high;
} interval;

/* The examples of a set that matter, as points marked with the gain of having them below the
   threshold. Of those outside the window, only the nearest on each side is taken. */
static point_vector nearby_points(pool *scratch, bench *at, const limb *set, const test *placed,
                                  interval window) {
  const examples *data = at->data;
  const double *cells = data->terms->source->columns[placed->column].cells;
  point_vector points = {0};
  interval beyond = {-INFINITY, INFINITY};
  mpn_ior_n(at->spare, at->positives, at->negatives, (mp_size_t)data->limbs);
  mpn_and_n(at->spare, at->spare, set, (mp_size_t)data->limbs);
  EACH_BIT (example, at->spare, data->limbs) {
    double cell = cells[data->rows.at[example]];
    int64_t weight = data->terms->weights[data->classes[example]];
    bool wanted_below = bits_get(at->positives, example) == (placed->relation == AT_MOST);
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
  points.at = gather(scratch, at->link, points.at, &points.size, sizeof(point));
  points_sort(points.at, points.size);
  for (; points.size > 1 && points.at[1].value <= window.low; points.size--)
    points.at++;
  while (points.size > 1 && points.at[points.size - 2].value > window.high)
    points.size--;
  return points;
}

/* The gap between neighbouring values that gains most; of several, the middle one. There is none
   unless points lie on both sides of the present cut. */
static bool best_gap(pool *scratch, const point_vector *points, double cut, interval *gap) {
  if (!points->size || cut < points->at[0].value || cut >= points->at[points->size - 1].value)
    return false;
  VECTOR(interval) ties = {0};
  int64_t gain = 0, best = INT64_MIN;
  for (const point *each = points->at; each + 1 < points->at + points->size; each++) {
    gain += each->mark;
    if (gain < best || each[0].value == each[1].value)
      continue;
    ties.size = gain > best ? 0 : ties.size;
    best = gain;
    PUSH(scratch, ties, (interval){each[0].value, each[1].value});
  }
  if (ties.size)
    *gap = ties.at[ties.size / 2];
  return ties.size;
}

static void place_threshold(pool *scratch, bench *at, condition binned, const limb *others,
                            test *placed) {
  const feature *by = &at->data->terms->features[binned.feature];
  interval window = {binned.bin >= REACH ? by->cuts[binned.bin - REACH] : -INFINITY,
                     (uint32_t)binned.bin + REACH < by->bins ? by->cuts[binned.bin + REACH]
                                                             : INFINITY};
  point_vector points = nearby_points(scratch, at, others, placed, window);
  interval gap;
  if (best_gap(scratch, &points, placed->number, &gap))
    placed->number = short_number(gap.low, gap.high);
  pool_clear(scratch);
}

static test test_of(const scheme *terms, condition binned) {
  const feature *by = &terms->features[binned.feature];
  if (by->nominal)
    return (test){by->column, binned.negated ? IS_NOT : IS, 0, words_at(&by->words, binned.bin)};
  return (test){by->column, binned.negated ? ABOVE : AT_MOST, by->cuts[binned.bin], {0}};
}

/* Sets at->covered to the examples that come to the rule and meet its conditions, bar one. */
static void cover_without(bench *at, uint32_t size, uint32_t barred) {
  bits_copy(at->covered, at->reaching, at->data->limbs);
  for (uint32_t i = 0; i < size; i++)
    if (i != barred)
      mpn_and_n(at->covered, at->covered, bench_set(at, at->meeting, i),
                (mp_size_t)at->data->limbs);
}

static int by_column(const void *first, const void *second) {
  const test *one = first, *other = second;
  if (one->column != other->column)
    return one->column < other->column ? -1 : 1;
  return (int)other->relation - (int)one->relation;
}

static decision settle_rule(pool *owner, bench *at, const rule *binned) {
  const examples *data = at->data;
  pool *scratch = pool_child(at->memory);
  decision made = {binned->class, binned->size, NEW(owner, test, binned->size), 0, 0};
  for (uint32_t i = 0; i < made.size; i++) {
    made.tests[i] = test_of(data->terms, binned->conditions[i]);
    examples_meeting(data, binned->conditions[i], data->all, bench_set(at, at->meeting, i));
  }
  for (uint32_t i = 0; i < made.size; i++)
    if (!data->terms->features[binned->conditions[i].feature].nominal) {
      watch_poll();
      cover_without(at, made.size, i);
      place_threshold(scratch, at, binned->conditions[i], at->covered, &made.tests[i]);
      test_rows(data->terms->source, &made.tests[i], &data->rows, bench_set(at, at->meeting, i));
    }
  qsort(made.tests, made.size, sizeof(test), by_column);
  cover_without(at, made.size, made.size);
  bench_remove(at, at->reaching, at->covered);
  bench_weigh_classes(at, at->covered);
  for (uint32_t class = 0; class < data->terms->class_count; class ++)
    made.covered += at->class_weights[class] / data->terms->weights[class];
  made.correct = at->class_weights[made.class] / data->terms->weights[made.class];
  return made;
}

void settle_list(pool *owner, bench *at, const rule_list *list, induction *outcome) {
  bench_cover(at, list);
  bench_survey(at, list);
  bits_copy(at->reaching, at->data->all, at->data->limbs);
  for (size_t i = 0; i < list->rules.size; i++) {
    const rule *each = &list->rules.at[i];
    bench_stake(at, each->class, at->reaching, bench_set(at, at->right_from.at, i + 1));
    decision made = settle_rule(owner, at, each);
    if (made.covered)
      PUSH(owner, outcome->list, made);
  }
  decision last = settle_rule(owner, at, &(rule){.class = list->fallback});
  PUSH(owner, outcome->list, last);
}
