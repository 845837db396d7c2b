/* Learn, the Lamarckian operator: it improves a chromosome, and what it learns is inherited.

   An operator is one file in this folder that defines a `learn_operator`. To add one, declare it
   below, give it a kind in statistics.h, and list it in agents.c or pool_agents.c. It may rely on
   nothing but its learner and its random stream, since agents run at the same time and must not see
   each other. */
#ifndef LAMARCK_SEARCH_LEARN_OPERATOR_H
#define LAMARCK_SEARCH_LEARN_OPERATOR_H

#include "search/learner.h"

/* How the whole search stood after the last generation. */
typedef struct {
  const statistics *spent;
  uint32_t agents;
  size_t best_size; /* the genes of the fittest chromosome */
  bool brief;       /* the solver is getting on, and should soon have its turn again */
} search_progress;

typedef struct {
  operator_kind kind;
  /* Finds what all agents with this view can share, or NULL if the operator does not suit the
     view. The function may be NULL. */
  const void *(*analyse)(pool *owner, const view *view);
  /* Makes the state of one agent. */
  void *(*create)(learner *learner, const void *analysis);
  /* Improves the chromosome, and marks in `touched` the genes that it read or changed. */
  void (*learn)(void *state, limb *chromosome, limb *touched, const search_progress *progress,
                rng *random);
  /* Makes the chromosome a child of itself and a mate. NULL leaves that to uniform crossover. */
  void (*recombine)(void *state, limb *chromosome, const limb *mate, limb *touched, rng *random);
} learn_operator;

extern const learn_operator stem_walk_operator, local_walk_operator, hitting_set_operator,
    cheapest_support_operator, pool_walk_operator;

/* Calls an operator, and keeps its statistics. The mate may be NULL. */
static inline void learner_apply(learner *learner, const learn_operator *method, void *state,
                                 limb *chromosome, const limb *mate, limb *touched,
                                 const search_progress *progress, rng *random) {
  operator_statistics *counts = &learner->counts.operators[method->kind];
  uint64_t before = learner->evaluator->work;
  if (mate)
    method->recombine(state, chromosome, mate, touched, random);
  else
    method->learn(state, chromosome, touched, progress, random);
  learner->counts.learn_calls++;
  counts->calls++;
  counts->work += (int64_t)(learner->evaluator->work - before);
}

#endif
