#include "eval/exhaust.h"
#include "eval/fit.h"
#include "programs.h"

enum { GENES = 11 };

TEST(a_block_has_the_failing_cases_of_the_rules, 60) {
  const task *task =
      random_task(memory, random, rng_below(random, 4), GENES, 1 + rng_below(random, 150));
  evaluator *evaluator = evaluator_create(memory, task_view(memory, task, task_scope(task)));
  for (int round = 0; round < 5; round++) {
    limb chromosome = rng_below(random, 1 << GENES);
    for (uint32_t which = 0; which < task->cases.count; which++)
      CHECK((fit_failing_cases(evaluator, &chromosome, which / 64) >> which % 64 & 1) ==
            (oracle_violations(task, chromosome, which) > 0));
    CHECK(fit_all_cases(evaluator, &chromosome) == oracle_fits(task, chromosome));
  }
}

TEST(variants_have_the_violations_of_the_rules, 60) {
  static const uint32_t numbers[GENES + 1] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
  const task *task =
      random_task(memory, random, rng_below(random, 4), GENES, rng_below(random, 2) ? 1 : 100);
  evaluator *evaluator = evaluator_create(memory, task_view(memory, task, task_scope(task)));
  limb base = rng_below(random, 1 << GENES);
  double counts[GENES];
  fit_count_violations(evaluator, &base, (variants){GENES, numbers, numbers + 1, numbers}, counts);
  for (uint32_t gene = 0; gene < GENES; gene++) {
    uint32_t expected = 0;
    for (uint32_t which = 0; which < task->cases.count; which++)
      expected += oracle_violations(task, base ^ (limb)1 << gene, which);
    CHECK(counts[gene] == expected);
  }
}

TEST(exhaustion_finds_the_least_cost, 60) {
  const task *task = random_task(memory, random, rng_below(random, 4), GENES, 2);
  limb best = 0;
  bool found = exhaust(task_view(memory, task, task_scope(task)), memory, &best).found;
  CHECK(oracle_least_cost(task) == (found ? oracle_cost(task, best) : INT64_MAX));
  CHECK(!found || oracle_fits(task, best));
}
