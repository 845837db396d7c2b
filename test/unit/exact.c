#include "exact/enumerator.h"
#include "exact/totalizer.h"
#include "programs.h"

TEST(a_totalizer_counts_the_true_literals, 30) {
  sat *formula = sat_create(memory);
  literal literals[12];
  uint32_t count = 1 + rng_below(random, 12), true_ones = 0;
  for (uint32_t i = 0; i < count; i++) {
    bool holds = rng_below(random, 2);
    literals[i] = sat_variable(formula);
    CLAUSE(formula, holds ? literals[i] : -literals[i]);
    true_ones += holds;
  }
  totalizer *tree = totalizer_create(memory, literals, count);
  for (uint32_t bound = 1; bound <= count; bound++) {
    literal fewer = -totalizer_at_least(tree, formula, bound);
    CHECK(sat_solve(formula, &fewer, 1, -1) == (true_ones < bound ? VERDICT_YES : VERDICT_NO));
  }
}

TEST(enumeration_gives_each_minimal_revision_once_and_cheapest_first, 80) {
  enum { GENES = 8 };
  const task *task = random_task(memory, random, rng_below(random, 4), GENES, 2);
  enumerator *all =
      enumerator_create(memory, task_view(memory, task, task_scope(task)), &task->supports, false);
  bool given[1 << GENES] = {0};
  int64_t last_cost = 0;
  for (limb revision = 0; all->next(all, memory, &revision) == VERDICT_YES;) {
    CHECK(!given[revision] && oracle_cost(task, revision) >= last_cost);
    given[revision] = true;
    last_cost = oracle_cost(task, revision);
  }
  for (limb chromosome = 0; chromosome < 1 << GENES; chromosome++)
    CHECK(given[chromosome] == oracle_is_minimal(task, chromosome));
}
