/* Learn as revise/2 uses it: a short walk through neighbourhoods. */
#ifndef LAMARCK_WALK_H
#define LAMARCK_WALK_H

#include "search/survey.h"

/* A move that would undo a recent one. */
typedef struct {
  uint64_t until, effect;
} taboo;

typedef VECTOR(ranked) ranking;

typedef struct {
  survey *scan;
  double unit_cost; /* of an average gene */
  double ceiling;   /* the cost of all genes */
  taboo *taboos;    /* for each stem */
  uint64_t steps;
  limb *current, *banned;
  ranking adds, drops;              /* the moves that are not taboo */
  uint64_t next_batch, batch_pause; /* batches are tried less often while they fail */
} walker;

walker *walker_create(pool *owner, survey *scan);

void walker_forget(walker *agent, rng *random);

/* Any revision is fitter than any other chromosome. Among those, a violation weighs a little more
   than a gene. */
double walk_fitness(const walker *agent, int64_t cost, double penalty);

/* Drops some genes at random, walks for about `length` steps and for as long as that improves
   things, and leaves the fittest chromosome that it met. */
void walk(walker *agent, limb *chromosome, uint32_t length, limb *touched, rng *random);

#endif
