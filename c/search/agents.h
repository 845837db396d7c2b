/* The agents of revise/2, on the genetic engine.

   Each of the task's agents scores and learns by what it knows. After them come the joint agents,
   who hold all the constraints and cases: they mate with the others like anyone, and mend what none
   of the others sees whole. */
#ifndef LAMARCK_SEARCH_AGENTS_H
#define LAMARCK_SEARCH_AGENTS_H

#include "base/tuning.h"
#include "search/incumbent.h"
#include "search/restart_policy.h"
#include "search/task.h"

typedef struct agents agents;

static inline uint32_t agents_count(const task *task) {
  return task->agent_count + tuning.joint_agents;
}

/* `founders` has the first population of every agent, or is NULL for empty chromosomes. */
agents *agents_create(pool *owner, const task *task, const view *joint, const limb *founders,
                      const incumbent *incumbent);

/* One generation, whose best chromosomes are offered as the incumbent. If that has come from
   elsewhere since the last, a joint agent learns from it. A `brief` one leaves time for others. */
void agents_breed(agents *agents, incumbent *incumbent, bool brief);

/* How the joint agents have fared, and what all have spent. */
const restart_policy *agents_policy(const agents *agents);

/* The fittest chromosome that the joint agents ever had. */
const limb *agents_fittest(const agents *agents);

/* The best that each agent ever had, one after the other. */
const limb *agents_bests(const agents *agents);

#endif
