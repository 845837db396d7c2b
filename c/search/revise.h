/* The cheapest revision that can be found, by enumeration, genetic search and proof in turn. */
#ifndef LAMARCK_SEARCH_REVISE_H
#define LAMARCK_SEARCH_REVISE_H

#include "exact/sat.h"
#include "search/statistics.h"
#include "search/task.h"

typedef enum {
  AIM_ANY,  /* only whether there is a revision: the one returned need not be minimal */
  AIM_GOOD, /* search until it stalls, with a bounded effort at proof and at a first revision */
  AIM_PROOF
} revise_aim;

typedef struct {
  revise_aim aim;
  /* As for agents_create(). If the first is a revision, the search is brief. */
  const limb *founders;
  int64_t lower_bound; /* proved earlier, of less knowledge */
} revise_settings;

typedef struct {
  verdict found;            /* VERDICT_UNKNOWN at the time limit, or if the search gave up */
  limb *revision;           /* free of contradiction in every case; no single gene can be dropped */
  bool minimal;             /* no several can either: false at the time limit, or if a witness makes that too hard to prove */
  const limb *nearest_miss; /* if the search gave up, else NULL */
  int64_t cost, lower_bound;
  const limb *bests; /* of each agent, the joint ones last; NULL if no search was needed */
  statistics spent;
} revision_result;

revision_result revise(pool *owner, const task *task, const revise_settings *settings);

#endif
