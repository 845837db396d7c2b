/* The agents that breed on the monotone constraints of a model, and share a pool of support sets.

   They know every case, and each keeps a population of distinct costs. Their children derive all
   the goals by construction, so unless the model has other constraints each child is a revision. */
#ifndef LAMARCK_SEARCH_POOL_AGENTS_H
#define LAMARCK_SEARCH_POOL_AGENTS_H

#include "exact/support_pool.h"
#include "search/incumbent.h"
#include "search/statistics.h"
#include "search/task.h"

typedef struct pool_agents pool_agents;

/* Offers the incumbent a first revision and a lower bound. NULL if there are no monotone
   constraints, if they are no guide, or if that has settled the search.

   A society that has learned more gives its last `answer` and the pool that it `kept`, or NULL. The
   agents then breed from that answer, for one epoch. */
pool_agents *pool_agents_create(pool *owner, const task *task, const view *joint,
                                incumbent *incumbent, const limb *answer, const support_pool *kept,
                                statistics *spent);

/* One generation, whose best chromosomes are offered as the incumbent. Updates `spent`. */
void pool_agents_breed(pool_agents *agents);

support_pool *pool_agents_pool(const pool_agents *agents);

/* Whether the model has no constraints but theirs. */
bool pool_agents_know_all(const pool_agents *agents);

bool pool_agents_have_stalled(const pool_agents *agents);

#endif
