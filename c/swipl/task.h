/* Reading a revision problem from Prolog. */
#ifndef LAMARCK_SWIPL_TASK_H
#define LAMARCK_SWIPL_TASK_H

#include "swipl/glue.h"

#include "exact/sat.h"
#include "search/task.h"

/* Reads problem(Model, Cases, Constraints, CostScale, Known) as a task with no agents.
   Constraints is a bit string or `all`, and Known the chromosome of the genes that are set already.
 */
task *get_problem(pool *owner, term_t problem);

/* Reads team(Agents, Threads, Seed, Memes, Seconds, Alone, Traced) into the task, and sets the time
   limit. A search that is alone involves no other rank. An agent is agent(Constraints, CaseIndices,
   Genes), of which the bit strings may be `all`. */
void get_team(pool *owner, term_t team, task *into);

/* Reads a bit string, or gives NULL for an atom. */
limb *get_optional_bits(pool *owner, term_t term, size_t bits);

/* The members of a chromosome, with the task's known ones. */
bool unify_members(term_t term, const task *problem, const limb *chromosome, pool *scratch);

/* What the known members cost. */
int64_t known_cost(const task *problem);

/* Those members on VERDICT_YES, else `none` or `unknown`. */
bool unify_found(term_t term, verdict found, const task *problem, const limb *chromosome,
                 pool *scratch);

/* The excuses that a chromosome has, as a list of Constraint-Case that counts from 0. */
bool unify_excuses(term_t list, const task *problem, const limb *chromosome);

#endif
