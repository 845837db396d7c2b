/* Giving up on a job: out of memory, past a limit, or interrupted.

   An abort unwinds to the nearest guard on its thread. Memory belongs to pools (pool.h), which the
   owner of the guard clears, so the code in between needs no error paths. */
#ifndef LAMARCK_BASE_JOB_H
#define LAMARCK_BASE_JOB_H

#include <stdatomic.h>
#include <stdbool.h>

typedef enum {
  ABORT_NONE,
  ABORT_MEMORY,
  ABORT_LIMIT,   /* the job_control names the limit */
  ABORT_OVERDUE, /* the grace period after the deadline has ended */
  ABORT_HOST     /* Prolog has an exception pending, or the call fails */
} abort_cause;

enum { PROGRESS_SIZE = 72 };

/* Seconds past its deadline in which a job may still tidy up its answer. */
#define GRACE_PERIOD 0.04

/* What the threads of one job share, so that any of them can stop all. */
typedef struct {
  atomic_int stop;              /* the first cause, of any thread */
  _Atomic(const char *) limit;  /* the name that goes with ABORT_LIMIT */
  _Atomic(void *) exception;    /* the host's record of a worker's exception */
  double deadline;              /* on the clock of job_now(); 0 for none */
  bool strict;                  /* whether it is abandoned once the grace period has ended */
  bool (*interrupted)(void);    /* asks the host; called on the job's own thread only */
  void (*worker_ends)(void);    /* lets the host release what a worker attached */
  void (*trace)(const char *);  /* shows a line of the trace; NULL if none is wanted */
  char progress[PROGRESS_SIZE]; /* for the host to show if the job is long */
} job_control;

/* Runs body(argument) as part of a job. `owner` is false on the job's worker threads. */
abort_cause job_guard(job_control *job, bool owner, void (*body)(void *), void *argument);

_Noreturn void job_abort(abort_cause cause);

/* Raises ABORT_LIMIT. The name is a string constant, and becomes resource_error(Name). */
_Noreturn void job_abort_at_limit(const char *name);

/* The job of the innermost guard on this thread. */
job_control *job_current(void);
bool job_is_owner(void);

/* Runs body(argument) strictly. Returns false if it became overdue; the job can then go on. */
bool job_run_strictly(void (*body)(void *), void *argument);

/* Whether a job has been stopped or is overdue. Any thread may ask. */
bool job_abandoned(job_control *job);

/* Whether the job must be abandoned, for code that cannot unwind. */
bool job_stopped(void);

/* Unwinds if the job must be abandoned. Long loops call it every few milliseconds at least. */
void job_poll(void);

/* Whether the time limit has struck. Nothing unwinds: the job returns the best that it has. */
bool job_expired(void);

/* Says how far the job has come. Only its own thread calls this. */
__attribute__((format(printf, 1, 2))) void job_report(const char *format, ...);

/* A line for whoever debugs the search. Only the job's own thread calls this. */
__attribute__((format(printf, 1, 2))) void job_trace(const char *format, ...);

double job_now(void);

#endif
