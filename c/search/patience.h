/* When to start afresh, and when to stop.

   A search can settle in a deceptive optimum, which a fresh start escapes sooner than more of the
   same. So it runs in epochs, each until it has been idle for a while that follows Luby's sequence.
   It has stalled once several epochs have reached the same best, or none has improved on it for
   long. The more genes a revision has, the more there is to get wrong, and the longer all this
   takes. */
#ifndef LAMARCK_PATIENCE_H
#define LAMARCK_PATIENCE_H

#include "search/task.h"

typedef struct {
  double fitness;
  effort spent; /* when it was reached */
} peak;

typedef struct {
  effort spent;
  peak overall, of_epoch;
  int64_t epoch_start;
  uint32_t epochs;        /* that have ended */
  uint32_t confirmations; /* how many of them reached the overall peak */
} patience;

patience patience_start(void);

/* Takes note of a generation. Returns whether it is the best so far. */
bool patience_note(patience *course, effort spent, double fitness);

/* Whether the epoch has ended; if so, a new one begins. `size` is that of the best revision. */
bool patience_renew(patience *course, size_t size);

/* A problem that is known to be `hard` gets more work however small it is. */
bool patience_stalled(const patience *course, size_t size, bool hard);

#endif
