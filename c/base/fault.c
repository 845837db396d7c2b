#include "base/fault.h"

#include <assert.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>

typedef struct frame {
  sigjmp_buf landing;
  watch *job;
  bool owner;
  struct frame *outer;
} frame;

static _Thread_local frame *innermost;

static void record(watch *job, fault cause) {
  int none = FAULT_NONE;
  atomic_compare_exchange_strong(&job->stop, &none, (int)cause);
}

fault fault_guard(watch *job, bool owner, void (*body)(void *), void *argument) {
  frame here;
  here.job = job;
  here.owner = owner;
  here.outer = innermost;
  innermost = &here;
  if (sigsetjmp(here.landing, 0) == 0)
    body(argument);
  innermost = here.outer;
  return (fault)atomic_load(&here.job->stop);
}

void fault_raise(fault cause) {
  assert(innermost && cause != FAULT_NONE);
  record(innermost->job, cause);
  siglongjmp(innermost->landing, 1);
}

void fault_limit(const char *name) {
  atomic_store(&innermost->job->limit, name);
  fault_raise(FAULT_LIMIT);
}

watch *watch_current(void) {
  return innermost->job;
}

bool watch_is_owner(void) {
  return innermost->owner;
}

bool watch_run_strictly(void (*body)(void *), void *argument) {
  watch *job = innermost->job;
  job->strict = true;
  fault outcome = fault_guard(job, innermost->owner, body, argument);
  job->strict = false;
  if (outcome == FAULT_OVERDUE)
    atomic_store(&job->stop, FAULT_NONE);
  else if (outcome != FAULT_NONE)
    fault_raise(outcome);
  return outcome == FAULT_NONE;
}

bool watch_abandoned(watch *job) {
  if (job->strict && job->deadline > 0 && watch_now() >= job->deadline + GRACE_PERIOD)
    record(job, FAULT_OVERDUE);
  return atomic_load_explicit(&job->stop, memory_order_relaxed) != FAULT_NONE;
}

bool watch_stopped(void) {
  watch *job = innermost->job;
  if (watch_abandoned(job))
    return true;
  if (!innermost->owner || !job->interrupted || !job->interrupted())
    return false;
  record(job, FAULT_HOST);
  return true;
}

void watch_poll(void) {
  if (watch_stopped())
    siglongjmp(innermost->landing, 1);
}

bool watch_expired(void) {
  double deadline = innermost->job->deadline;
  return deadline > 0 && watch_now() >= deadline;
}

void watch_report(const char *format, ...) {
  assert(innermost->owner);
  va_list values;
  va_start(values, format);
  (void)vsnprintf(innermost->job->progress, PROGRESS_SIZE, format, values);
  va_end(values);
}

double watch_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
