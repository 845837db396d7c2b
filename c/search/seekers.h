/* The agents of revise/2, on the genetic engine.

   Each of the task's agents scores and learns by what it knows. After them come the joint agents,
   who hold all the constraints and cases: they mate with the others like anyone, and mend what none
   of the others sees whole. */
#ifndef LAMARCK_SEEKERS_H
#define LAMARCK_SEEKERS_H

#include "search/task.h"

enum { JOINT_AGENTS = 2, SEEKER_POPULATION = 2 };

typedef struct seekers seekers;

/* `founders` has the first population of every agent, or is NULL for empty chromosomes. */
seekers *seekers_create(pool *owner, const task *problem, const view *joint, const limb *founders);

/* One generation, in which each walk takes about `length` steps. The first joint agent starts a
   walk from `gift` unless that is NULL. */
void seekers_step(seekers *all, uint32_t length, const limb *gift);

void seekers_restart(seekers *all);

const ga *seekers_society(const seekers *all);
effort seekers_effort(const seekers *all);

#endif
