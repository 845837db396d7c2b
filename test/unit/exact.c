#include "exact/enumerator.h"
#include "exact/needed.h"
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

static void check_enumeration(pool *memory, const task *task) {
  enumerator *all = enumerator_create(memory, task_view(memory, task, task_scope(task)),
                                      &task->supports, ANY_SLACK);
  size_t chromosomes = (size_t)1 << task->compiled->source->gene_count;
  bool *given = NEW(memory, bool, chromosomes);
  int64_t last_cost = 0;
  for (limb revision = 0; enumerator_next(all, memory, &revision) == VERDICT_YES;) {
    CHECK(!given[revision] && oracle_cost(task, revision) >= last_cost);
    given[revision] = true;
    last_cost = oracle_cost(task, revision);
  }
  for (limb chromosome = 0; chromosome < chromosomes; chromosome++)
    CHECK(given[chromosome] == oracle_is_minimal(task, chromosome));
}

TEST(a_diagram_gives_each_minimal_revision_once_and_cheapest_first, 80) {
  check_enumeration(memory, random_task(memory, random, rng_below(random, 4), 8, 2));
}

/* The prover alone, the hitting search alone, and the two in short turns. */
TEST(so_do_the_solvers, 240) {
  const task *task = random_task(memory, random, rng_below(random, 4), 9, 2);
  __typeof__(tuning) usual = tuning;
  uint32_t way = rng_below(random, 3);
  for (uint32_t gene = 0; way && gene < 9; gene++)
    task->compiled->source->costs[gene] = 1 + rng_below(random, 1000);
  tuning.most_diagram_steps = 0;
  tuning.few_costs = way ? 0 : 1000;
  tuning.evaluator_share = way == 2;
  if (way == 2) {
    tuning.hitting_head_start = tuning.core_work = 3000;
    tuning.hitting_share = 1;
  }
  check_enumeration(memory, task);
  tuning = usual;
}

/* With cases in one block or two, and with equal costs or many. */
TEST(so_do_the_cores_of_the_evaluator, 240) {
  const task *task =
      random_task(memory, random, rng_below(random, 4), 9, rng_below(random, 8) ? 2 : 70);
  __typeof__(tuning) usual = tuning;
  uint32_t spread = rng_below(random, 2) ? 1000 : 1;
  for (uint32_t gene = 0; gene < 9; gene++)
    task->compiled->source->costs[gene] = 3 + rng_below(random, spread);
  tuning.most_diagram_steps = 0;
  tuning.evaluator_share = 1e9;
  tuning.untraced_genes = rng_below(random, 10);
  check_enumeration(memory, task);
  tuning = usual;
}

static bool has_revision(const task *task, limb constraints) {
  for (limb chromosome = 0; chromosome < 1 << 6; chromosome++) {
    limb violated = 0;
    for (uint32_t which = 0; which < task->cases.count; which++)
      violated |= oracle_violated(task, chromosome, which);
    if (!(violated & constraints))
      return true;
  }
  return false;
}

TEST(the_needed_constraints_have_no_revision_and_none_to_spare, 300) {
  const task *task =
      random_task(memory, random, rng_below(random, 2) ? SHAPE_ANY : SHAPE_MIXED, 6, 2);
  limb kept = 0, needed = 0;
  if (has_revision(task, ~(limb)0))
    return;
  find_needed_constraints(memory, task->compiled, &task->cases, task_scope(task), &kept, &needed);
  CHECK(kept == needed && !has_revision(task, kept));
  EACH_BIT (constraint, &kept, 1UL)
    CHECK(has_revision(task, kept ^ (limb)1 << constraint));
}
