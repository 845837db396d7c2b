#include "eval/exhaust.h"

#include "base/tuning.h"
#include "eval/fit.h"

/* The first LANE_GENES genes vary across the lanes of a pass, and the others from pass to pass. */
enum { LANE_GENES = 9 };

typedef struct {
  int64_t cost;
  uint32_t size, subset;
} choice;

static bool better(choice one, choice other) {
  return one.cost != other.cost ? one.cost < other.cost : one.size < other.size;
}

static choice describe(const view *view, uint32_t subset) {
  choice result = {0, (uint32_t)__builtin_popcount(subset), subset};
  for (; subset; subset &= subset - 1)
    result.cost += gene_cost(view, view->genes.at[__builtin_ctz(subset)]);
  return result;
}

static uint32_t count_passes(const view *view) {
  return view->genes.size > LANE_GENES ? 1U << (view->genes.size - LANE_GENES) : 1;
}

bool exhaust_is_quick(const view *view) {
  if (view->free.size)
    return false;
  return view->genes.size <= LANE_GENES ||
         (view->genes.size <= tuning.exhausted_genes &&
          count_passes(view) * (view->wide->operations.size + tuning.pass_overhead) <=
              tuning.exhaustion_work);
}

static void load_subsets(evaluator *evaluator, uint32_t pass) {
  static const uint64_t within_word[] = {0xaaaaaaaaaaaaaaaaU, 0xccccccccccccccccU,
                                         0xf0f0f0f0f0f0f0f0U, 0xff00ff00ff00ff00U,
                                         0xffff0000ffff0000U, 0xffffffff00000000U};
  for (uint32_t i = 0; i < evaluator->view->genes.size; i++) {
    uint64_t *slot = evaluator_slot(evaluator, node_of(gene_wire(evaluator->view->genes.at[i])));
    for (uint32_t word = 0; word < WIDE_WORDS; word++)
      slot[word] = i < 6 ? within_word[i] : -(uint64_t)((pass * WIDE_WORDS + word) >> (i - 6) & 1);
  }
}

exhaustion exhaust(const view *view, pool *scratch, limb *best) {
  assert(exhaust_is_quick(view));
  uint64_t tried = 0;
  evaluator *evaluator = evaluator_create(scratch, view);
  uint32_t subsets = 1U << view->genes.size, index = 0;
  choice found = {INT64_MAX, 0, 0};
  for (uint32_t pass = 0; pass < count_passes(view); pass++) {
    limb alive[WIDE_WORDS];
    if (!better(describe(view, pass * WIDE_LANES), found))
      continue;
    load_subsets(evaluator, pass);
    tried += MIN(subsets, WIDE_LANES);
    if (!fit_lanes(evaluator, &index, alive))
      continue;
    for (size_t lane = bits_next(alive, WIDE_WORDS, 0); lane < MIN(subsets, WIDE_LANES);
         lane = bits_next(alive, WIDE_WORDS, lane + 1)) {
      choice candidate = describe(view, pass * WIDE_LANES + (uint32_t)lane);
      if (better(candidate, found))
        found = candidate;
    }
  }
  bits_clear(best, view->limbs);
  for (uint32_t i = 0; i < view->genes.size; i++)
    if (found.subset >> i & 1)
      bits_set(best, view->genes.at[i]);
  return (exhaustion){found.cost != INT64_MAX, tried, evaluator->work};
}
