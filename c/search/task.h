/* A revision problem, and the agents that share it. */
#ifndef LAMARCK_TASK_H
#define LAMARCK_TASK_H

#include "base/fault.h"
#include "ga/ga.h"
#include "logic/supports.h"

typedef struct {
  scope known;
  const limb *own; /* the genes that it may change; NULL for all */
} agent_spec;

typedef struct {
  const logic *compiled;
  case_list cases;
  const limb *constraints; /* those that count; NULL for all */
  double cost_scale;       /* the program's costs over the user's */
  support_source supports;
  uint32_t agent_count;
  const agent_spec *agents;
  uint32_t threads;
  const transport *link;
  uint64_t seed;
  bool memes;
} task;

/* Counts for the report and the schedule, summed over all agents. */
typedef struct {
  int64_t generations, evaluations, learn_calls, derivations, work, steps;
} effort;

/* Runs a search until it ends or is overdue. One of several ranks cannot leave at any moment, for
   the others would wait for it: it stops only where they agree to. */
static inline void task_run(const task *problem, void (*search)(void *), void *argument) {
  if (problem->link->ranks > 1)
    search(argument);
  else
    watch_run_strictly(search, argument);
}

static inline scope everything(const task *problem) {
  return (scope){.constraints = problem->constraints, .case_count = problem->cases.count};
}

static inline const view *task_view(pool *owner, const task *problem) {
  return view_create(owner, problem->compiled, &problem->cases, everything(problem));
}

static inline void effort_add(effort *total, effort part) {
  total->evaluations += part.evaluations;
  total->learn_calls += part.learn_calls;
  total->derivations += part.derivations;
  total->work += part.work;
  total->steps += part.steps;
}

/* Adds what the other ranks' agents did. */
static inline void effort_gather(effort *spent, const transport *link) {
  int64_t counts[] = {spent->evaluations, spent->learn_calls, spent->derivations, spent->work,
                      spent->steps};
  link->sum(counts, sizeof counts / sizeof *counts);
  *spent = (effort){spent->generations, counts[0], counts[1], counts[2], counts[3], counts[4]};
}

#endif
