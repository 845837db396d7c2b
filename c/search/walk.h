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
  float *odds; /* of each gene in a hitting set: the cheap are likelier */
  taboo *taboos;    /* for each stem */
  uint64_t steps;
  double noise;
  bool cut_short; /* the last walk ran out of work while it was improving */
  double dig_penalty; /* while support sets lead the way, the penalty to get below; else 0 */
  uint32_t dig_steps;
  limb *current, *banned;
  ranking adds, drops;              /* the moves that are not taboo */
  uint64_t next_batch, batch_pause; /* batches are tried less often while they fail */
} walker;

walker *walker_create(pool *owner, survey *scan);

void walker_forget(walker *agent, rng *random);

/* Any revision is fitter than any other chromosome. Among those, a violation weighs a little more
   than a gene. */
double walk_fitness(const walker *agent, int64_t cost, double penalty);

typedef struct {
  uint32_t steps; /* it takes more for as long as they improve things */
  uint32_t climb; /* so many steps that improve things are taken whatever the work */
  uint64_t work;  /* it takes no more */
} walk_length;

/* Drops some genes at random, walks, and leaves the fittest chromosome that it met. */
void walk(walker *agent, limb *chromosome, walk_length length, limb *touched, rng *random);

#endif
