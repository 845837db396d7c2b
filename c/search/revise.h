/* The cheapest revision that can be found, by enumeration, genetic search and proof in turn. */
#ifndef LAMARCK_SEARCH_REVISE_H
#define LAMARCK_SEARCH_REVISE_H

#include "exact/sat.h"
#include "exact/support_pool.h"
#include "search/statistics.h"
#include "search/task.h"

typedef enum {
  AIM_ANY,  /* only whether there is a revision: the one returned need not be minimal */
  AIM_GOOD, /* search until it stalls, with a bounded effort at proof and at a first revision */
  AIM_PROOF
} revise_aim;

/* What a society remembers. But for the founders, it is of less knowledge of the same model. */
typedef struct {
  const limb
      *founders; /* as for agents_create(); if the first is a revision, the search is brief */
  int64_t lower_bound;
  int64_t cost;             /* of its answer, or -1: one that is no dearer ends the search */
  const support_pool *pool; /* only its sets and multipliers count; may be NULL */
} earlier_search;

typedef struct {
  revise_aim aim;
  const earlier_search *earlier; /* NULL unless this is a search of a society */
} revise_settings;

typedef struct {
  verdict found;  /* VERDICT_UNKNOWN at the time limit, or if the search gave up */
  limb *revision; /* free of contradiction in every case; no single gene can be dropped */
  bool minimal;   /* no several can either: false at the time limit, or if a witness makes that too
                     hard to prove */
  const limb *nearest_miss; /* if the search gave up, else NULL */
  int64_t cost, lower_bound;
  const limb *bests;        /* of each agent, the joint ones last; NULL if no search was needed */
  const support_pool *pool; /* for a society to keep; may be NULL */
  statistics spent;
} revision_result;

revision_result revise(pool *owner, const task *task, const revise_settings *settings);

#endif
