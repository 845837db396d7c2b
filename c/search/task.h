/* A revision problem, and the agents that share it. */
#ifndef LAMARCK_SEARCH_TASK_H
#define LAMARCK_SEARCH_TASK_H

#include "base/job.h"
#include "base/thread_pool.h"
#include "base/transport.h"
#include "base/tuning.h"
#include "eval/supports.h"

typedef struct {
  scope known;
  const limb *own; /* the members that it may change; NULL for all */
} agent_spec;

typedef struct {
  const compiled_program *compiled;
  case_list cases;
  const limb *constraints; /* those that count; NULL for all */
  const limb *assumed;     /* the genes that are known to be set; may be NULL */
  double cost_scale;       /* the program's costs over the user's */
  support_source supports;
  uint32_t agent_count; /* those that the user named, or asked for by number */
  const agent_spec *agents;
  uint32_t threads;
  const transport *link;
  uint64_t seed;
  bool memes;
} task;

/* Runs a search until it ends or is overdue. One of several ranks cannot leave at any moment, for
   the others would wait for it: it stops only where they agree to. */
static inline void task_run(const task *task, void (*search)(void *), void *argument) {
  if (task->link->ranks > 1)
    search(argument);
  else
    job_run_strictly(search, argument);
}

/* All the task's constraints in all its cases. */
static inline scope task_scope(const task *task) {
  return (scope){.constraints = task->constraints, .case_count = task->cases.count};
}

/* The view that suits a search, which may be flat; and one that is not. */
const view *task_view(pool *owner, const task *task, scope known);
const view *task_lanes(pool *owner, const task *task, scope known);

/* On a small view a generation ends before a thread has started. */
static inline thread_pool *task_threads(pool *owner, const task *task, const view *view) {
  bool worthwhile = view->wide->operations.size >= tuning.threaded_operations;
  return thread_pool_create(owner, worthwhile ? task->threads : 1);
}

#endif
