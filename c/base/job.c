#include "base/job.h"

#include <assert.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>

enum { TRACE_SIZE = 160 };

typedef struct frame {
  sigjmp_buf landing;
  job_control *job;
  bool owner;
  struct frame *outer;
} frame;

static _Thread_local frame *innermost;

static void record(job_control *job, abort_cause cause) {
  int none = ABORT_NONE;
  atomic_compare_exchange_strong(&job->stop, &none, (int)cause);
}

abort_cause job_guard(job_control *job, bool owner, void (*body)(void *), void *argument) {
  frame here;
  here.job = job;
  here.owner = owner;
  here.outer = innermost;
  innermost = &here;
  if (sigsetjmp(here.landing, 0) == 0)
    body(argument);
  innermost = here.outer;
  return (abort_cause)atomic_load(&here.job->stop);
}

void job_abort(abort_cause cause) {
  assert(innermost && cause != ABORT_NONE);
  record(innermost->job, cause);
  siglongjmp(innermost->landing, 1);
}

void job_abort_at_limit(const char *name) {
  atomic_store(&innermost->job->limit, name);
  job_abort(ABORT_LIMIT);
}

job_control *job_current(void) {
  return innermost->job;
}

bool job_is_owner(void) {
  return innermost->owner;
}

bool job_run_strictly(void (*body)(void *), void *argument) {
  job_control *job = innermost->job;
  job->strict = true;
  abort_cause outcome = job_guard(job, innermost->owner, body, argument);
  job->strict = false;
  if (outcome == ABORT_OVERDUE)
    atomic_store(&job->stop, ABORT_NONE);
  else if (outcome != ABORT_NONE)
    job_abort(outcome);
  return outcome == ABORT_NONE;
}

bool job_abandoned(job_control *job) {
  if (job->strict && job->deadline > 0 && job_now() >= job->deadline + GRACE_PERIOD)
    record(job, ABORT_OVERDUE);
  return atomic_load_explicit(&job->stop, memory_order_relaxed) != ABORT_NONE;
}

bool job_stopped(void) {
  job_control *job = innermost->job;
  if (job_abandoned(job))
    return true;
  if (!innermost->owner || !job->interrupted || !job->interrupted())
    return false;
  record(job, ABORT_HOST);
  return true;
}

void job_poll(void) {
  if (job_stopped())
    siglongjmp(innermost->landing, 1);
}

bool job_expired(void) {
  double deadline = innermost->job->deadline;
  return deadline > 0 && job_now() >= deadline;
}

void job_report(const char *format, ...) {
  assert(innermost->owner);
  va_list values;
  va_start(values, format);
  (void)vsnprintf(innermost->job->progress, PROGRESS_SIZE, format, values);
  va_end(values);
}

void job_trace(const char *format, ...) {
  assert(innermost->owner);
  if (!innermost->job->trace)
    return;
  char line[TRACE_SIZE];
  va_list values;
  va_start(values, format);
  (void)vsnprintf(line, sizeof line, format, values);
  va_end(values);
  innermost->job->trace(line);
}

double job_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
