#include "search/statistics.h"

#include <string.h>

const char *const operator_names[OPERATORS] = {
    [OPERATOR_STEM_WALK] = "stem_walk",     [OPERATOR_LOCAL_WALK] = "local_walk",
    [OPERATOR_HITTING_SET] = "hitting_set", [OPERATOR_CHEAPEST_SUPPORT] = "cheapest_support",
    [OPERATOR_POOL_WALK] = "pool_walk",     [OPERATOR_POOL_BOUND] = "pool_bound",
    [OPERATOR_EXHAUSTION] = "exhaustion",   [OPERATOR_SMALL_REVISIONS] = "small_revisions",
    [OPERATOR_DIAGRAM] = "diagram",         [OPERATOR_SOLVER] = "solver"};

/* The struct is nothing but counts, of which the generations are the first. */
enum { COUNTS = sizeof(statistics) / sizeof(int64_t) };

void statistics_add(statistics *total, const statistics *part) {
  int64_t sums[COUNTS], more[COUNTS];
  memcpy(sums, total, sizeof sums);
  memcpy(more, part, sizeof more);
  for (size_t i = 1; i < COUNTS; i++)
    sums[i] += more[i];
  memcpy(total, sums, sizeof sums);
}

void statistics_gather(statistics *total, const transport *link) {
  int64_t sums[COUNTS];
  memcpy(sums, total, sizeof sums);
  link->sum(sums + 1, COUNTS - 1);
  memcpy(total, sums, sizeof sums);
}
