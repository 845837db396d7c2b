/* Giving up on a job: out of memory, past a limit, or interrupted.

   A fault unwinds to the nearest guard on its thread. Memory belongs to pools (pool.h), which the
   owner of the guard clears, so the code in between needs no error paths. */
#ifndef LAMARCK_FAULT_H
#define LAMARCK_FAULT_H

#include <stdatomic.h>
#include <stdbool.h>

typedef enum {
  FAULT_NONE,
  FAULT_MEMORY,
  FAULT_LIMIT,   /* the watch names the limit */
  FAULT_OVERDUE, /* the grace period after the deadline has ended */
  FAULT_HOST     /* Prolog has an exception pending, or the call fails */
} fault;

enum { PROGRESS_SIZE = 72 };

/* Seconds past its deadline in which a job may still tidy up its answer. */
#define GRACE_PERIOD 0.04

/* What the threads of one job share, so that any of them can stop all. */
typedef struct {
  atomic_int stop;              /* the first fault of any thread */
  _Atomic(const char *) limit;  /* the name that goes with FAULT_LIMIT */
  _Atomic(void *) exception;    /* the host's record of a worker's exception */
  double deadline;              /* on the clock of watch_now(); 0 for none */
  bool strict;                  /* whether it is abandoned once the grace period has ended */
  bool (*interrupted)(void);    /* asks the host; called on the job's own thread only */
  void (*worker_ends)(void);    /* lets the host release what a worker attached */
  char progress[PROGRESS_SIZE]; /* for the host to show if the job is long */
} watch;

/* Runs body(argument) under a watch. `owner` is false on the job's worker threads. */
fault fault_guard(watch *job, bool owner, void (*body)(void *), void *argument);

_Noreturn void fault_raise(fault cause);

/* Raises FAULT_LIMIT. The name is a string constant, and becomes resource_error(Name). */
_Noreturn void fault_limit(const char *name);

/* The watch of the innermost guard on this thread. */
watch *watch_current(void);
bool watch_is_owner(void);

/* Runs body(argument) strictly. Returns false if it became overdue; the job can then go on. */
bool watch_run_strictly(void (*body)(void *), void *argument);

/* Whether a job has been stopped or is overdue. Any thread may ask. */
bool watch_abandoned(watch *job);

/* Whether the job must be abandoned, for code that cannot unwind. */
bool watch_stopped(void);

/* Unwinds if the job must be abandoned. Long loops call it every few milliseconds at least. */
void watch_poll(void);

/* Whether the time limit has struck. Nothing unwinds: the job returns the best that it has. */
bool watch_expired(void);

/* Says how far the job has come. Only its own thread calls this. */
__attribute__((format(printf, 1, 2))) void watch_report(const char *format, ...);

double watch_now(void);

#endif
