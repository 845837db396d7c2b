#include "exact/support_pool.h"
#include "programs.h"
#include "search/prices.h"

enum { GENES = 10 };

static const task *monotone_task(pool *memory, rng *random) {
  return random_task(memory, random, 1 + rng_below(random, 3), GENES, 1 + rng_below(random, 3));
}

static const monotone_program *program_of(pool *memory, const task *task) {
  return monotone_program_of(memory, task_view(memory, task, task_scope(task)));
}

static bool derives_goals(pool *memory, const monotone_program *program, limb chromosome) {
  bool *holds = NEW(memory, bool, program->atoms), all = true;
  EACH_BIT (gene, &chromosome, 1UL)
    holds[gene] = true;
  for (bool changed = true; changed;) {
    changed = false;
    for (uint32_t rule = 0; rule < program->heads.size; rule++) {
      bool fires = !holds[program->heads.at[rule]];
      EACH_ITEM (atom, &program->bodies, rule)
        fires &= holds[*atom];
      holds[program->heads.at[rule]] |= fires;
      changed |= fires;
    }
  }
  for (uint32_t goal = program->genes; is_goal(program, goal); goal++)
    all &= holds[goal];
  pool_release(holds);
  return all;
}

TEST(revisions_derive_the_goals_and_if_those_are_complete_nothing_else_does, 200) {
  const task *task =
      random_task(memory, random, rng_below(random, 4), GENES, 1 + rng_below(random, 3));
  const monotone_program *program = program_of(memory, task);
  for (limb chromosome = 0; program && chromosome < 1 << GENES;
       chromosome += 1 + rng_below(random, 4)) {
    bool fits = oracle_fits(task, chromosome), derives = derives_goals(memory, program, chromosome);
    CHECK(program->complete ? fits == derives : !fits || derives);
  }
}

TEST(a_program_without_negation_is_complete, 100) {
  const task *task = random_task(memory, random, SHAPE_MONOTONE, GENES, 1 + rng_below(random, 3));
  const monotone_program *program = program_of(memory, task);
  CHECK(program ? program->complete : oracle_fits(task, 0));
}

TEST(mending_derives_the_goals_if_anything_does, 200) {
  const monotone_program *program = program_of(memory, monotone_task(memory, random));
  if (!program)
    return;
  double prices[GENES];
  pricer *pricer = pricer_create(memory, program);
  for (uint32_t gene = 0; gene < GENES; gene++)
    prices[gene] = rng_below(random, 4);
  limb chromosome = 0;
  uint64_t work = 0;
  bool mended = pricer_mend_all(pricer, prices, &chromosome, &work);
  CHECK(mended == derives_goals(memory, program, (1 << GENES) - 1));
  CHECK(!mended || derives_goals(memory, program, chromosome));
}

static bool hits_all_sets(const support_pool *supports, limb chromosome) {
  for (uint32_t set = 0; set < lists_count(&supports->sets); set++) {
    bool hit = false;
    EACH_ITEM (gene, &supports->sets, set)
      hit |= bits_get(&chromosome, *gene);
    if (!hit)
      return false;
  }
  return true;
}

TEST(every_revision_hits_the_pool_and_costs_its_bound, 200) {
  const task *task = monotone_task(memory, random);
  const monotone_program *program = program_of(memory, task);
  if (!program || !derives_goals(memory, program, (1 << GENES) - 1))
    return;
  support_pool *supports = support_pool_create(memory, program, NULL);
  support_pool_optimise(supports, pool_child(memory), oracle_cost(task, (1 << GENES) - 1));
  limb tried = rng_below(random, 1 << GENES);
  support_pool_refute(supports, pool_child(memory), &tried);
  CHECK(hits_all_sets(supports, tried) == derives_goals(memory, program, tried));
  CHECK(!supports->cover || derives_goals(memory, program, *supports->cover));
  for (limb chromosome = 0; chromosome < 1 << GENES; chromosome++)
    CHECK(!oracle_fits(task, chromosome) ||
          (hits_all_sets(supports, chromosome) &&
           oracle_cost(task, chromosome) >= supports->lower_bound));
}
