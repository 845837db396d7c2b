#include "logic/exhaust.h"

/* The first LANE_GENES genes vary across the lanes of a pass, and the others from pass to pass. */
enum { LANE_GENES = 9, MOST_GENES = 20, QUICK_OPERATIONS = 2000000, PASS_OVERHEAD = 200 };

typedef struct {
  int64_t cost;
  uint32_t size, subset;
} choice;

static bool better(choice one, choice other) {
  return one.cost != other.cost ? one.cost < other.cost : one.size < other.size;
}

static choice describe(const view *part, uint32_t subset) {
  choice result = {0, (uint32_t)__builtin_popcount(subset), subset};
  for (; subset; subset &= subset - 1)
    result.cost += gene_cost(part, part->genes.at[__builtin_ctz(subset)]);
  return result;
}

static uint32_t count_passes(const view *part) {
  return part->genes.size > LANE_GENES ? 1U << (part->genes.size - LANE_GENES) : 1;
}

bool exhaust_is_quick(const view *part) {
  return part->genes.size <= LANE_GENES ||
         (part->genes.size <= MOST_GENES &&
          count_passes(part) * (part->wide->operations.size + PASS_OVERHEAD) <= QUICK_OPERATIONS);
}

static void load_subsets(machine *unit, uint32_t pass) {
  static const uint64_t within_word[] = {0xaaaaaaaaaaaaaaaaU, 0xccccccccccccccccU,
                                         0xf0f0f0f0f0f0f0f0U, 0xff00ff00ff00ff00U,
                                         0xffff0000ffff0000U, 0xffffffff00000000U};
  for (uint32_t i = 0; i < unit->part->genes.size; i++) {
    uint64_t *slot = machine_slot(unit, node_of(gene_wire(unit->part->genes.at[i])));
    for (uint32_t word = 0; word < WIDE_WORDS; word++)
      slot[word] = i < 6 ? within_word[i] : -(uint64_t)((pass * WIDE_WORDS + word) >> (i - 6) & 1);
  }
}

/* Leaves in `alive` the lanes that violate nothing. It starts at the case that ended the last pass.
 */
static bool find_survivors(machine *unit, uint32_t *index, limb *alive) {
  const view *part = unit->part;
  for (uint32_t word = 0; word < WIDE_WORDS; word++)
    alive[word] = ~(limb)0;
  for (uint32_t left = part->known.case_count; left > 0; left--) {
    machine_load_case(unit, *index);
    machine_pass(unit);
    for (uint32_t i = 0; i < part->violations; i++) {
      wire signal = part->penalties.at[i].signal;
      for (uint32_t word = 0; word < WIDE_WORDS; word++)
        alive[word] &= machine_slot(unit, node_of(signal))[word] ^ ~inversion(signal);
    }
    if (mpn_zero_p(alive, WIDE_WORDS))
      return false;
    *index = (*index + 1) % part->known.case_count;
  }
  return true;
}

bool exhaust(const view *part, pool *scratch, limb *best, uint64_t *tried) {
  machine *unit = machine_create(scratch, part);
  uint32_t subsets = 1U << part->genes.size, index = 0;
  choice found = {INT64_MAX, 0, 0};
  for (uint32_t pass = 0; pass < count_passes(part); pass++) {
    limb alive[WIDE_WORDS];
    if (!better(describe(part, pass * WIDE_LANES), found))
      continue;
    load_subsets(unit, pass);
    *tried += MIN(subsets, WIDE_LANES);
    if (!find_survivors(unit, &index, alive))
      continue;
    for (size_t lane = bits_next(alive, WIDE_WORDS, 0); lane < MIN(subsets, WIDE_LANES);
         lane = bits_next(alive, WIDE_WORDS, lane + 1)) {
      choice candidate = describe(part, pass * WIDE_LANES + (uint32_t)lane);
      if (better(candidate, found))
        found = candidate;
    }
  }
  bits_clear(best, part->limbs);
  for (uint32_t i = 0; i < part->genes.size; i++)
    if (found.subset >> i & 1)
      bits_set(best, part->genes.at[i]);
  return found.cost != INT64_MAX;
}
