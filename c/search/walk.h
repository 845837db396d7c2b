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
  float *odds;      /* of each gene in a hitting set: the cheap are likelier */
  limb *current;
  uint64_t steps;      /* ever taken */
  taboo *taboos;       /* for each stem */
  ranking adds, drops; /* the moves that are not taboo */
  double noise;        /* the most by which chance raises the merit of an addition */
  double dig_penalty;  /* while it digs, the penalty to get below; else 0 */
  uint32_t dig_steps;
  uint64_t next_batch, batch_pause; /* batches are tried less often while they fail */
  bool cut_short;                   /* the last walk ran out of work while it was improving */
} walker;

walker *walker_create(pool *owner, survey *scan);

/* Any revision is fitter than any other chromosome. Among those, a violation weighs a little more
   than a gene. */
double walk_fitness(const walker *agent, int64_t cost, double penalty);

/* A walk goes on past its length while it improves or digs. */
typedef struct {
  uint32_t steps;     /* its length, unless `work` is given */
  uint64_t work;      /* its length; equal work keeps threads from waiting for each other */
  uint64_t most_work; /* ends it, */
  uint32_t climb;     /* unless it is improving and has taken fewer steps than this */
} walk_length;

/* Drops some genes at random, walks, and leaves the fittest chromosome that it met. */
void walk(walker *agent, limb *chromosome, walk_length length, limb *touched, rng *random);

#endif
