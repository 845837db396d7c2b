/* When to start afresh, and when to stop.

   A search can settle in a deceptive optimum, which a fresh start escapes sooner than more of the
   same. So it runs in epochs, each until it has been idle for a while that follows the sequence of
   Luby, Sinclair and Zuckerman ("Optimal speedup of Las Vegas algorithms", 1993). It has stalled
   once several epochs have reached the same best, or none has improved on it for long. The more
   genes a revision has, the more there is to get wrong, and the longer all this takes. */
#ifndef LAMARCK_SEARCH_RESTART_POLICY_H
#define LAMARCK_SEARCH_RESTART_POLICY_H

#include "search/statistics.h"

/* A best fitness, and when it was reached. */
typedef struct {
  double fitness;
  int64_t generation, work;
} peak;

typedef struct {
  statistics spent;
  peak overall, of_epoch;
  int64_t epoch_start;
  uint32_t patience;
  uint32_t epochs;        /* that have ended */
  uint32_t confirmations; /* how many of them reached the overall peak */
} restart_policy;

/* A `patience` above 1 is for a search whose epochs often end at the same false peak. */
restart_policy restart_policy_start(uint32_t patience);

/* Takes note of a generation. Returns whether it is the best so far. */
bool restart_policy_note(restart_policy *policy, const statistics *spent, double fitness);

/* Whether the epoch has ended; if so, a new one begins. `size` is that of the best revision. */
bool restart_policy_renew(restart_policy *policy, size_t size);

/* A problem that is known to be `hard` gets more work however small it is. */
bool restart_policy_stalled(const restart_policy *policy, size_t size, bool hard);

#endif
