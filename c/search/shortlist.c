/* The stems that can reach a violation in a few sampled cases are narrowed down in up to three
   rounds: by support sets if there are loops, into which relevance cannot see; by the contrast
   between the violations and the other constraints that they reach; and by a race on those cases.
 */
#include "search/shortlist.h"

#include <math.h>
#include <string.h>

#include "search/probe.h"
#include "search/relevance.h"

enum { SAMPLED_CASES = 4, FINALISTS = 32 };

/* Support sets are derived when probing would cost this many times as much, and are given the work
   of so many passes. */
enum { AIMING_GAIN = 4, AIMING_PASSES = 4 };

static void list_chosen(survey *scan) {
  scan->listed.size = 0;
  for (uint32_t s = 0; s < scan->stems->nodes.size; s++)
    if (scan->chosen[s]) {
      PUSH(scan->owner, scan->listed, s);
      scan->chosen[s] = false;
    }
}

/* Lists the stems that may mend a sampled case. */
static void list_relevant(survey *scan, size_t sampled) {
  for (size_t c = 0; c < sampled; c++) {
    const uint64_t *relevant = scan->blocks.at[scan->cases.at[c] / 64].relevant;
    uint32_t lane = scan->cases.at[c] % 64;
    for (size_t s = 0; s < scan->stems->nodes.size; s++)
      scan->chosen[s] |= relevant[s] >> lane & 1;
  }
  list_chosen(scan);
}

/* Only a gene in a violation's support set can mend it. */
static void keep_supporting(survey *scan, const limb *chromosome, rng *random) {
  uint64_t overhead = supports_overhead(scan->part) + scan->pass_work;
  if (scan->listed.size / WIDE_LANES * scan->pass_work <=
      AIMING_GAIN * (scan->support_work + overhead))
    return;
  uint32_t affordable = supports_affordable(AIMING_PASSES * scan->pass_work, scan->support_work);
  survey_supports(scan, chromosome, (support_demand){.constraints = affordable, .sets = 1}, random);
  for (size_t i = 0; i < scan->found.size; i++)
    if (scan->found.at[i] != END_OF_SET && bits_get(scan->part->relevant, scan->found.at[i]))
      scan->chosen[scan->stems->of_gene[scan->found.at[i]]] = true;
  list_chosen(scan);
}

static void keep_best(survey *scan, ranked *ranking, size_t count, size_t most) {
  ranked_select(ranking, count, most);
  for (size_t i = 0; i < MIN(count, most); i++)
    scan->chosen[ranking[i].index] = true;
  pool_release(ranking);
  list_chosen(scan);
}

/* In each lane, traces one random penalty that is raised, or one that is not. A lone case fills all
   the lanes. */
static void trace_sample(survey *scan, const working_block *block, bool raised, rng *random) {
  const view *part = scan->part;
  uint32_t seen[64] = {0}, picked[64] = {0};
  for (uint32_t i = 0; i < part->penalties.size; i++) {
    uint64_t lanes = raised ? block->raised[i] : block->failing & ~block->raised[i];
    for (lanes = part->varying.size || !lanes ? lanes : ~(uint64_t)0; lanes; lanes &= lanes - 1)
      if (rng_below(random, ++seen[__builtin_ctzll(lanes)]) == 0)
        picked[__builtin_ctzll(lanes)] = node_of(part->penalties.at[i].signal);
  }
  memset(scan->relevant, 0, part->net->nodes.size * sizeof(uint64_t));
  for (uint32_t lane = 0; lane < 64; lane++)
    scan->relevant[picked[lane]] |= (uint64_t)1 << lane;
  trace_relevance(scan->unit, scan->relevant);
}

static void keep_contrasting(survey *scan, const limb *chromosome, rng *random) {
  const working_block *block = &scan->blocks.at[scan->cases.at[0] / 64];
  ranked *ranking = NEW(scan->owner, ranked, scan->listed.size);
  for (size_t s = 0; s < scan->listed.size; s++)
    ranking[s] = (ranked){0, (uint32_t)rng_word(random), scan->listed.at[s]};
  machine_check_block(scan->unit, chromosome, block->number);
  for (int sign = -1; sign <= 1; sign += 2) {
    trace_sample(scan, block, sign > 0, random);
    for (size_t s = 0; s < scan->listed.size; s++)
      ranking[s].merit +=
          sign * __builtin_popcountll(scan->relevant[scan->stems->nodes.at[ranking[s].index]]);
  }
  keep_best(scan, ranking, scan->listed.size, scan->racers);
}

static void keep_winners(survey *scan, size_t sampled, size_t most, rng *random) {
  if (scan->listed.size <= most || scan->part->known.case_count <= SAMPLED_CASES)
    return;
  probe_sample(scan, sampled);
  ranked *ranking = NEW(scan->owner, ranked, scan->listed.size);
  size_t count = 0;
  for (size_t s = 0; s < scan->listed.size; s++) {
    ranked entry = {-INFINITY, (uint32_t)rng_word(random), scan->listed.at[s]};
    for (uint32_t i = scan->stems->first[entry.index]; i < scan->stems->first[entry.index + 1]; i++)
      if (scan->mend[i] > 0 && bits_get(scan->own, scan->stems->genes[i]))
        entry.merit = MAX(entry.merit, scan->mend[i] - scan->caution * scan->harm[i]);
    if (entry.merit > -INFINITY)
      ranking[count++] = entry;
  }
  keep_best(scan, ranking, count, most);
}

void shortlist(survey *scan, const limb *chromosome, rng *random) {
  const view *part = scan->part;
  size_t sampled = survey_sample(scan, SAMPLED_CASES, random);
  list_relevant(scan, sampled);
  if (part->net->loops.size)
    keep_supporting(scan, chromosome, random);
  if (scan->listed.size > scan->racers)
    keep_contrasting(scan, chromosome, random);
  if (scan->listed.size >= LEAST_RACERS)
    keep_winners(scan, 1, WIDE_LANES, random);
  keep_winners(scan, sampled, FINALISTS, random);
  for (size_t s = 0; s < scan->listed.size; s++)
    scan->chosen[scan->listed.at[s]] = true;
  EACH_BIT (gene, chromosome, part->limbs)
    if (bits_get(part->relevant, gene))
      scan->chosen[scan->stems->of_gene[gene]] = true;
  list_chosen(scan);
}
