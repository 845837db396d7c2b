#include "search/patience.h"

#include <math.h>

#include "search/tune.h"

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
         luby(course->epochs + 1) * (int64_t)TUNE(EPOCH, 2) + (int64_t)(TUNE(EPG, 0.5) * (double)climb) + (int64_t)(size * size / (size_t)TUNE(EPK, 200));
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

bool patience_stalled(const patience *course, size_t size, int64_t least_work) {
  effort then = course->overall.spent;
  int64_t idle_work = course->spent.work - then.work;
  bool confirming = at_overall_peak(course) && (course->confirmations || epoch_over(course, size));
  if (idle_work < MAX(least_work, MIN((int64_t)(size * size) * (int64_t)TUNE(SQ, 3e5), (int64_t)3e7)))
    return false;
  return course->confirmations + confirming > floor((double)size / TUNE(CONF, 4)) + (TUNE(CONF, 4) < 1)*1e9 ||
         (double)(course->spent.generations - then.generations) >= TUNE(PAT, 6) + TUNE(PATK, 3) * (double)size + TUNE(PATG, 2) * (double)then.generations ||
         (double)idle_work >= TUNE(PATW, 4e8) + (double)then.work / 2;
}
