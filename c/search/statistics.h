/* What a search has done: for its own schedules, and for the report. Everything is a count, and so
   the same on any number of threads or ranks. */
#ifndef LAMARCK_SEARCH_STATISTICS_H
#define LAMARCK_SEARCH_STATISTICS_H

#include "base/transport.h"

/* What can find a better chromosome: the Learn operators, and the exact methods. */
typedef enum {
  OPERATOR_STEM_WALK,
  OPERATOR_LOCAL_WALK,
  OPERATOR_HITTING_SET,
  OPERATOR_CHEAPEST_SUPPORT,
  OPERATOR_POOL_WALK,
  OPERATOR_POOL_BOUND,
  OPERATOR_EXHAUSTION,
  OPERATOR_SMALL_REVISIONS,
  OPERATOR_DIAGRAM,
  OPERATOR_SOLVER,
  OPERATORS
} operator_kind;

extern const char *const operator_names[OPERATORS];

typedef struct {
  int64_t calls, work;
  int64_t gains; /* calls that gave an agent its best so far, or gave the incumbent */
} operator_statistics;

typedef struct {
  int64_t generations;
  int64_t evaluations; /* chromosomes scored, neighbours included */
  int64_t learn_calls;
  int64_t derivations; /* calls into Prolog for support sets */
  int64_t work;        /* of the agents */
  int64_t steps;       /* of their walks */
  operator_statistics operators[OPERATORS];
} statistics;

/* Generations are not added, for all agents go through the same ones. */
void statistics_add(statistics *total, const statistics *part);

/* Adds what the other ranks' agents did. */
void statistics_gather(statistics *total, const transport *link);

#endif
