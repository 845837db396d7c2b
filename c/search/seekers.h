/* The agents of revise/2, on the genetic engine.

   Each of the task's agents scores and learns by what it knows. After them come the joint agents,
   who hold all the constraints and cases: they mate with the others like anyone, and mend what none
   of the others sees whole. */
#ifndef LAMARCK_SEEKERS_H
#define LAMARCK_SEEKERS_H

#include "search/record.h"
#include "search/task.h"

enum { JOINT_AGENTS = 2, SEEKER_POPULATION = 2 };

typedef struct seekers seekers;

/* `founders` has the first population of every agent, or is NULL for empty chromosomes. */
seekers *seekers_create(pool *owner, const task *problem, const view *joint, const limb *founders);

/* One generation, whose best chromosomes are offered to the record. With `news`, the record was set
   by someone else, and a joint agent starts a walk from it. A `brief` one leaves time for others.
 */
void seekers_step(seekers *all, record *best, bool news, bool brief);

/* Whether the joint agents have gone long enough without getting fitter. */
bool seekers_stalled(const seekers *all, const record *best, bool hard);

/* The last generation in which they did. */
int64_t seekers_progress(const seekers *all);

/* The fittest chromosome that they ever had. */
const limb *seekers_fittest(const seekers *all);

/* The best that each agent ever had, one after the other. */
const limb *seekers_bests(const seekers *all);

effort seekers_effort(const seekers *all);

#endif
