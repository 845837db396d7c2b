#include "exact/evident.h"

#include "base/tuning.h"

typedef struct {
  pool *owner;
  const network *net;
  size_t visits;
  u32_vector alternatives, cores;
} finder;

/* If the wire is an AND gate that is inverted as given, lists its operands, inverted likewise. */
static bool expand(finder *job, wire signal, wire inverted, u32_vector *into) {
  node gate = job->net->nodes.at[node_of(signal)];
  if (gate.kind != NODE_AND || (signal & 1) != inverted || !job->visits)
    return false;
  job->visits--;
  PUSH(job->owner, *into, gate.a ^ inverted);
  PUSH(job->owner, *into, gate.b ^ inverted);
  return true;
}

static void add_if_genes(finder *job, wire disjunction) {
  size_t start = job->cores.size;
  job->alternatives.size = 0;
  for (PUSH(job->owner, job->alternatives, disjunction); job->alternatives.size;) {
    wire next = job->alternatives.at[--job->alternatives.size];
    if (expand(job, next, 1, &job->alternatives))
      continue;
    if (next & 1 || next == WIRE_FALSE || node_of(next) > job->net->genes) {
      job->cores.size = start;
      return;
    }
    PUSH(job->owner, job->cores, node_of(next) - 1);
  }
  PUSH(job->owner, job->cores, END_OF_SET);
}

u32_vector evident_cores(pool *owner, const view *view) {
  finder job = {.owner = owner,
                .net = view->net,
                .visits = tuning.evident_core_visits * view->net->nodes.size};
  u32_vector required = {0};
  for (uint32_t i = 0; i < view->violations && view->known.case_count; i++)
    for (PUSH(owner, required, view->penalties.at[i].signal ^ 1); required.size;) {
      wire next = required.at[--required.size];
      if (!expand(&job, next, 0, &required))
        add_if_genes(&job, next);
    }
  pool_release(required.at);
  pool_release(job.alternatives.at);
  return job.cores;
}
