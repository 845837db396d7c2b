/* Reading a revision problem from Prolog. */
#ifndef LAMARCK_SWIPL_TASK_H
#define LAMARCK_SWIPL_TASK_H

#include "swipl/glue.h"

#include "exact/sat.h"
#include "search/task.h"

/* Reads problem(Model, Cases, Constraints, CostScale), where Constraints is a bit string or `all`,
   as a task with no agents. */
task *get_problem(pool *owner, term_t problem);

/* Reads team(Agents, Threads, Seed, Memes, Seconds, Alone, Traced) into the task, and sets the time
   limit. A search that is alone involves no other rank. An agent is agent(Constraints, CaseIndices,
   Genes), of which the bit strings may be `all`. */
void get_team(pool *owner, term_t team, task *into);

/* Reads a bit string, or gives NULL for an atom. */
const limb *get_optional_bits(pool *owner, term_t term, size_t bits);

/* A chromosome on VERDICT_YES, else `none` or `unknown`. */
bool unify_found(term_t term, verdict found, const limb *chromosome, size_t limbs);

#endif
