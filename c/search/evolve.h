/* The algorithm of Lamma, Pereira and Riguzzi, as published. */
#ifndef LAMARCK_SEARCH_EVOLVE_H
#define LAMARCK_SEARCH_EVOLVE_H

#include "search/statistics.h"
#include "search/task.h"

typedef struct {
  uint32_t population, generations;
  double crossover, mutation, lamarck;
  bool hybrid; /* the fitness counts false genes too */
} evolve_settings;

typedef struct {
  limb *best; /* of the agents' best in any generation, the fittest by all constraints */
  VECTOR(double) history; /* the global fitness of `best` after each generation, from 0 */
  limb *bests;            /* of each agent, by its own fitness */
  statistics spent;
} evolution;

evolution evolve(pool *owner, const task *task, const evolve_settings *settings);

#endif
