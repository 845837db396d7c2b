#include "search/survey.h"

#include <string.h>

#include "search/probe.h"
#include "search/relevance.h"
#include "search/shortlist.h"

static void admit_block(survey *scan, uint32_t number) {
  working_block block = {.number = number};
  block.raised = NEW(scan->owner, uint64_t, scan->part->penalties.size);
  block.inverted = NEW(scan->owner, uint64_t, scan->part->genes.size);
  block.relevant = NEW(scan->owner, uint64_t, scan->stems->nodes.size);
  for (size_t lane = 0; lane < 64; lane++)
    block.weights[lane] = 1;
  PUSH(scan->owner, scan->blocks, block);
}

survey *survey_create(pool *owner, const view *part, const stem_table *stems,
                      const support_source *supports, const limb *own) {
  survey *scan = NEW(owner, survey, 1);
  *scan = (survey){.owner = owner, .part = part, .stems = stems, .supports = supports, .own = own};
  scan->unit = machine_create(owner, part);
  scan->prober = stem_machine_create(owner, stems, scan->unit);
  scan->racers = LEAST_RACERS;
  uint32_t constraints = part->compiled->source->constraint_count;
  scan->weights = NEW(owner, float, constraints);
  for (uint32_t c = 0; c < constraints; c++)
    scan->weights[c] = 1;
  scan->reaching = NEW(owner, uint64_t, part->net->nodes.size);
  memset(scan->reaching, 0xff, part->net->nodes.size * sizeof(uint64_t));
  scan->relevant = NEW(owner, uint64_t, part->net->nodes.size);
  scan->mend = NEW(owner, float, part->genes.size);
  scan->harm = NEW(owner, float, part->genes.size);
  scan->mending = NEW(owner, tally_term, part->penalties.size);
  scan->harming = NEW(owner, tally_term, part->penalties.size);
  scan->chosen = NEW(owner, bool, stems->nodes.size);
  if (part->blocks)
    admit_block(scan, 0);
  return scan;
}

static void find_relevant_stems(survey *scan, working_block *block) {
  const view *part = scan->part;
  memset(scan->relevant, 0, part->net->nodes.size * sizeof(uint64_t));
  for (size_t i = 0; i < part->penalties.size; i++)
    scan->relevant[node_of(part->penalties.at[i].signal)] |= block->raised[i];
  trace_relevance(scan->unit, scan->relevant);
  for (size_t s = 0; s < scan->stems->nodes.size; s++)
    block->relevant[s] = scan->relevant[scan->stems->nodes.at[s]];
}

static void read_block(survey *scan, const limb *chromosome, working_block *block) {
  const view *part = scan->part;
  uint64_t before = scan->unit->work;
  block->failing = machine_check_block(scan->unit, chromosome, block->number);
  scan->pass_work = scan->unit->work - before;
  for (size_t i = 0; i < part->penalties.size; i++) {
    block->raised[i] = machine_value(scan->unit, part->penalties.at[i].signal) & block->failing;
    if (block->raised[i])
      scan->penalty += (double)part->penalties.at[i].size * __builtin_popcountll(block->raised[i]);
  }
  stems_trace(scan->stems, scan->unit, scan->reaching, block->inverted);
  if (block->failing)
    find_relevant_stems(scan, block);
}

void survey_read(survey *scan, const limb *chromosome) {
  scan->penalty = 0;
  scan->evaluations++;
  for (size_t b = 0; b < scan->blocks.size; b++)
    read_block(scan, chromosome, &scan->blocks.at[b]);
  if (scan->penalty > 0 || scan->blocks.size == scan->part->blocks)
    return;
  uint32_t failing = machine_failing_case(scan->unit, chromosome, 0);
  if (failing != NO_CASE) {
    admit_block(scan, failing / 64);
    read_block(scan, chromosome, &scan->blocks.at[scan->blocks.size - 1]);
  }
}

size_t survey_sample(survey *scan, uint32_t wanted, rng *random) {
  scan->cases.size = 0;
  for (uint32_t b = 0; b < scan->blocks.size; b++)
    for (uint64_t lanes = scan->blocks.at[b].failing; lanes; lanes &= lanes - 1)
      PUSH(scan->owner, scan->cases, 64 * b + (uint32_t)__builtin_ctzll(lanes));
  /* Heavier cases are likelier. */
  ranked *draws = NEW(scan->owner, ranked, scan->cases.size);
  for (size_t i = 0; i < scan->cases.size; i++) {
    uint32_t place = scan->cases.at[i];
    draws[i] =
        (ranked){-rng_unit(random) / scan->blocks.at[place / 64].weights[place % 64], 0, place};
  }
  ranked_sort(draws, scan->cases.size);
  for (size_t i = 0; i < scan->cases.size; i++)
    scan->cases.at[i] = draws[i].index;
  pool_release(draws);
  return MIN(wanted, scan->cases.size);
}

void survey_supports(survey *scan, const limb *chromosome, support_demand demand, rng *random) {
  uint32_t place = scan->cases.at[0];
  uint32_t block = scan->blocks.at[place / 64].number;
  scan->found.size = 0;
  scan->derivations++;
  machine_check_block(scan->unit, chromosome, block);
  scan->support_work =
      supports_of_violations(scan->supports, scan->unit, chromosome, 64 * block + place % 64,
                             demand, random, scan->owner, &scan->found);
}

static void list_moves(survey *scan, const limb *chromosome) {
  scan->moves.size = 0;
  for (size_t s = 0; s < scan->listed.size; s++) {
    uint32_t stem = scan->listed.at[s];
    scan->evaluations += scan->stems->first[stem + 1] - scan->stems->first[stem];
    for (uint32_t i = scan->stems->first[stem]; i < scan->stems->first[stem + 1]; i++) {
      move flip = {scan->stems->genes[i], stem, 0, scan->mend[i], scan->harm[i]};
      if ((flip.mend == 0 && !bits_get(chromosome, flip.gene)) || !bits_get(scan->own, flip.gene))
        continue;
      for (const working_block *block = scan->blocks.at;
           block < scan->blocks.at + scan->blocks.size; block++)
        flip.effect =
            rng_mix(flip.effect) + (block->inverted[i] & view_lanes(scan->part, block->number));
      PUSH(scan->owner, scan->moves, flip);
    }
  }
}

void survey_moves(survey *scan, const limb *chromosome, rng *random) {
  stem_machine_load(scan->prober, chromosome);
  shortlist(scan, chromosome, random);
  probe_working_set(scan);
  list_moves(scan, chromosome);
}
