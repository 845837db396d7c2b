#include "search/restart_policy.h"

#include <assert.h>
#include <math.h>

#include "base/pool.h"
#include "base/tuning.h"

restart_policy restart_policy_start(uint32_t patience) {
  return (restart_policy){
      .patience = patience, .overall.fitness = -INFINITY, .of_epoch.fitness = -INFINITY};
}

bool restart_policy_note(restart_policy *policy, const statistics *spent, double fitness) {
  assert(spent->work >= policy->spent.work && spent->generations >= policy->spent.generations);
  policy->spent = *spent;
  if (fitness > policy->of_epoch.fitness)
    policy->of_epoch = (peak){fitness, spent->generations, spent->work};
  if (fitness <= policy->overall.fitness)
    return false;
  policy->overall = policy->of_epoch;
  policy->confirmations = 0;
  return true;
}

/* 1, 1, 2, 1, 1, 2, 4, 1, ... from index 1. */
static int64_t luby(uint32_t index) {
  assert(index > 0);
  while (index & (index + 1))
    index -= (1U << (31 - __builtin_clz(index))) - 1;
  return (index + 1) / 2;
}

/* An epoch that climbed for long is given half as long again. */
static bool epoch_is_over(const restart_policy *policy, size_t size) {
  int64_t climb = policy->of_epoch.generation - policy->epoch_start;
  return policy->spent.generations - policy->of_epoch.generation >=
         tuning.epoch_idleness * luby(policy->epochs + 1) + climb / 2 +
             (int64_t)(size * size) / tuning.large_size / tuning.large_size;
}

static bool at_overall_peak(const restart_policy *policy) {
  return policy->of_epoch.fitness >= policy->overall.fitness;
}

bool restart_policy_renew(restart_policy *policy, size_t size) {
  if (!epoch_is_over(policy, size))
    return false;
  policy->confirmations += at_overall_peak(policy);
  policy->epochs++;
  policy->epoch_start = policy->spent.generations;
  policy->of_epoch.fitness = -INFINITY;
  return true;
}

/* Generations of a small model are so cheap that counting them alone would stop too soon. */
static bool idle_work_is_scant(int64_t idle_work, size_t size, bool hard) {
  return idle_work < tuning.ample_idle_work &&
         (hard || idle_work / tuning.least_idle_work < (int64_t)(size * size));
}

/* The running epoch counts as soon as it reaches the peak, unless it is the one that set it. */
static bool peak_is_confirmed(const restart_policy *policy, size_t size) {
  assert(policy->confirmations <= policy->epochs);
  bool confirming =
      at_overall_peak(policy) && (policy->confirmations || epoch_is_over(policy, size));
  uint32_t doubts = MIN(policy->epochs - policy->confirmations, tuning.most_doubts);
  return policy->confirmations + confirming >
         policy->patience * size / tuning.size_per_confirmation + doubts;
}

bool restart_policy_stalled(const restart_policy *policy, size_t size, bool hard) {
  peak best = policy->overall;
  int64_t idle = policy->spent.generations - best.generation;
  int64_t idle_work = policy->spent.work - best.work;
  if (idle_work_is_scant(idle_work, size, hard))
    return false;
  return peak_is_confirmed(policy, size) ||
         idle >= tuning.idleness + tuning.idleness_per_gene * (int64_t)size + 2 * best.generation ||
         idle_work >= policy->patience * tuning.most_idle_work + best.work / 2;
}
