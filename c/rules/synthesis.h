/* The agents, and the three ways to make one list of what they propose. */
#ifndef LAMARCK_RULES_SYNTHESIS_H
#define LAMARCK_RULES_SYNTHESIS_H

#include "base/thread_pool.h"
#include "rules/coverage.h"

/* An agent lives on one rank and knows that rank's examples. Its conjuncts are known on all. */
typedef struct {
  coverage *own;     /* NULL on the other ranks */
  uint32_t fallback; /* the class for which it proposes nothing */
  rule_vector shared, fresh;
} agent;

typedef struct {
  const induce_settings *settings;
  const transport *link;
  thread_pool *threads;
  pool *memory;
  agent *agents;
  uint32_t size;
  coverage *joint; /* counts the examples of all ranks */
  int64_t price;   /* of a condition */
  induction *outcome;
} group;

/* Deals the samples, and lets each agent learn from its own and share its conjuncts. A conjunct's
   place is its share of errors on the agent's examples. */
group *group_create(pool *owner, coverage *joint, thread_pool *threads, int64_t price,
                    induction *outcome);

/* Moves every agent's fresh conjuncts to the end of its shared ones, on all ranks. */
void group_share(group *all);

/* The distinct conjuncts of all agents, by place. */
rule_vector group_pool(group *all);

/* Adds the accuracy that goes with a weight of errors to the history. */
void group_record(group *all, int64_t errors);

/* The result is in the memory of the joint coverage. */
rule_list synthesize_union(group *all);
rule_list synthesize_conjuncts(group *all);
rule_list synthesize_lists(group *all);

#endif
