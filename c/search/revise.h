/* The cheapest revision that can be found: enumeration, genetic search and proof, in their turns.
 */
#ifndef LAMARCK_REVISE_H
#define LAMARCK_REVISE_H

#include "proof/sat.h"
#include "search/task.h"

typedef enum {
  AIM_ANY,  /* only whether there is a revision: the one returned need not be minimal */
  AIM_GOOD, /* search until it stalls, then try a bounded proof */
  AIM_PROOF
} revise_aim;

typedef struct {
  revise_aim aim;
  const limb
      *founders; /* as for seekers_create(); if the first is a revision, the search is brief */
  int64_t lower_bound; /* proved earlier, of less knowledge */
} revise_settings;

typedef struct {
  answer found;   /* ANSWER_UNKNOWN at the time limit */
  limb *revision; /* free of contradiction in every case, and subset-minimal */
  int64_t cost, lower_bound;
  const limb *bests; /* of each agent, the joint ones last; NULL if no search was needed */
  effort spent;
} revision_result;

revision_result revise(pool *owner, const task *problem, const revise_settings *settings);

#endif
