#include "eval/fit.h"
#include "eval/flip_gains.h"
#include "network/flat.h"
#include "network/interchange.h"
#include "programs.h"

enum { GENES = 8 };

static int64_t violated_weight(const flip_gains *state) {
  int64_t weight = 0;
  for (size_t i = 0; i < state->violated.size; i++)
    weight += state->weights[state->violated.at[i]];
  return weight;
}

TEST(a_flip_gains_what_was_promised, 100) {
  const task *task =
      random_task(memory, random, rng_below(random, 2) ? SHAPE_ANY : SHAPE_COVER, GENES, 1);
  const view *view = task_view(memory, task, task_scope(task));
  const requirement_list *list = requirements_of(memory, view);
  uint64_t work = 0;
  limb chromosome = 0;
  CHECK(list);
  flip_gains *state = flip_gains_create(memory, list, &work);
  for (int step = 0; view->genes.size && step < 100; step++) {
    uint32_t gene = rng_below(random, (uint32_t)view->genes.size);
    flip_gains_reweigh(state, rng_below(random, (uint32_t)list->all.size),
                       1 + rng_below(random, 9));
    int64_t expected = violated_weight(state) - state->gains[gene];
    flip_gains_flip(state, gene);
    bits_flip(&chromosome, view->genes.at[gene]);
    CHECK(violated_weight(state) == expected &&
          !state->violated.size == oracle_fits(task, chromosome));
  }
}

TEST(a_flat_view_has_the_same_revisions, 120) {
  const task *task =
      random_task(memory, random, rng_below(random, 4), GENES, 1 + rng_below(random, 4));
  const view *lanes = task_lanes(memory, task, task_scope(task));
  uint64_t usual = tuning.sparse_cases;
  tuning.sparse_cases = 1;
  view *flat =
      rng_below(random, 2) ? view_flatten(memory, lanes, true) : view_flatten_sparse(memory, lanes);
  tuning.sparse_cases = usual;
  CHECK(flat);
  evaluator *evaluator = evaluator_create(memory, view_with_tapes(memory, flat));
  for (limb chromosome = 0; chromosome < 1 << GENES; chromosome++)
    CHECK(fit_all_cases(evaluator, &chromosome) == oracle_fits(task, chromosome));
}

TEST(a_cheapest_revision_needs_no_second_of_interchangeable_genes, 200) {
  const task *task = random_task(memory, random, rng_below(random, 4), GENES, 1);
  const view *view = task_view(memory, task, task_scope(task));
  limb needed = *view->relevant;
  drop_interchangeable(memory, view, &needed);
  int64_t least = INT64_MAX;
  for (limb chromosome = 0; chromosome < 1 << GENES; chromosome++)
    if (!(chromosome & ~needed) && oracle_fits(task, chromosome))
      least = MIN(least, oracle_cost(task, chromosome));
  CHECK(least == oracle_least_cost(task));
}
