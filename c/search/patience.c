#include "search/patience.h"

#include <math.h>

/* Sizes are in genes, and idleness in generations or in work. */
enum {
  EPOCH_IDLENESS = 2,
  LARGE_SIZE = 14, /* beyond which an epoch's patience grows with the square of the size */
  SIZE_PER_CONFIRMATION = 4,
  IDLENESS = 6,
  IDLENESS_PER_GENE = 8,
  MOST_DOUBTS = 3, /* an epoch that did not confirm the best calls for one more that does */
  LEAST_IDLE_WORK = 300000,   /* for each pair of genes, */
  AMPLE_IDLE_WORK = 30000000, /* up to this */
  MOST_IDLE_WORK = 400000000
};

patience patience_start(void) {
  return (patience){.overall.fitness = -INFINITY, .of_epoch.fitness = -INFINITY};
}

bool patience_note(patience *course, effort spent, double fitness) {
  course->spent = spent;
  if (fitness > course->of_epoch.fitness)
    course->of_epoch = (peak){fitness, spent};
  if (fitness <= course->overall.fitness)
    return false;
  course->overall = course->of_epoch;
  course->confirmations = 0;
  return true;
}

/* 1, 1, 2, 1, 1, 2, 4, 1, ... from index 1. */
static int64_t luby(uint32_t index) {
  while (index & (index + 1))
    index -= (1U << (31 - __builtin_clz(index))) - 1;
  return (index + 1) / 2;
}

static bool epoch_over(const patience *course, size_t size) {
  int64_t climb = course->of_epoch.spent.generations - course->epoch_start;
  return course->spent.generations - course->of_epoch.spent.generations >=
         EPOCH_IDLENESS * luby(course->epochs + 1) + climb / 2 +
             (int64_t)(size * size) / LARGE_SIZE / LARGE_SIZE;
}

static bool at_overall_peak(const patience *course) {
  return course->of_epoch.fitness >= course->overall.fitness;
}

bool patience_renew(patience *course, size_t size) {
  if (!epoch_over(course, size))
    return false;
  course->confirmations += at_overall_peak(course);
  course->epochs++;
  course->epoch_start = course->spent.generations;
  course->of_epoch.fitness = -INFINITY;
  return true;
}

bool patience_stalled(const patience *course, size_t size, bool hard) {
  effort then = course->overall.spent;
  int64_t idle = course->spent.generations - then.generations,
          idle_work = course->spent.work - then.work;
  if (idle_work < AMPLE_IDLE_WORK && (hard || idle_work / LEAST_IDLE_WORK < (int64_t)(size * size)))
    return false;
  bool confirming = at_overall_peak(course) && (course->confirmations || epoch_over(course, size));
  return course->confirmations + confirming >
             size / SIZE_PER_CONFIRMATION +
                 MIN(course->epochs - course->confirmations, MOST_DOUBTS) ||
         idle >= IDLENESS + IDLENESS_PER_GENE * (int64_t)size + 2 * then.generations ||
         idle_work >= MOST_IDLE_WORK + then.work / 2;
}
