#include "search/survey.h"

#include <math.h>
#include <string.h>

#include "search/probe.h"
#include "search/relevance.h"
#include "search/tune.h"

/* Support sets choose among the stems when probing them all would cost this many times as much as a
   derivation. One is given the work of so many passes. */
enum { AIMING_GAIN = 4, AIMING_PASSES = 4, FIRST_DERIVATION_WORK = 200000 };

/* For each sampled case, this many stems go on to be scored on all. */
#define FINALISTS_PER_CASE ((size_t)TUNE(FINAL, 8))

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
  scan->support_work = FIRST_DERIVATION_WORK;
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

static size_t sample_failing_cases(survey *scan, uint32_t wanted, rng *random) {
  scan->cases.size = 0;
  for (uint32_t b = 0; b < scan->blocks.size; b++)
    for (uint64_t lanes = scan->blocks.at[b].failing; lanes; lanes &= lanes - 1)
      PUSH(scan->owner, scan->cases, 64 * b + (uint32_t)__builtin_ctzll(lanes));
  /* Heavier cases are likelier. */
  ranked *draws = NEW(scan->owner, ranked, scan->cases.size);
  for (size_t i = 0; i < scan->cases.size; i++) {
    uint32_t place = scan->cases.at[i];
    draws[i] = (ranked){-rng_unit(random) / scan->blocks.at[place / 64].weights[place % 64], 0, place};
  }
  ranked_sort(draws, scan->cases.size);
  for (size_t i = 0; i < scan->cases.size; i++)
    scan->cases.at[i] = draws[i].index;
  pool_release(draws);
  return MIN(wanted, scan->cases.size);
}

static void derive_for_case(survey *scan, const limb *chromosome, uint32_t place,
                            support_demand demand, rng *random) {
  uint32_t block = scan->blocks.at[place / 64].number;
  scan->found.size = 0;
  scan->derivations++;
  machine_check_block(scan->unit, chromosome, block);
  scan->support_work = supports_of_violations(scan->supports, scan->unit, chromosome, 64 * block + place % 64, demand,
                         random, scan->owner, &scan->found);
}

void survey_supports(survey *scan, const limb *chromosome, support_demand demand, rng *random) {
  sample_failing_cases(scan, 1, random);
  derive_for_case(scan, chromosome, scan->cases.at[0], demand, random);
}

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
static void list_in_supports(survey *scan, const limb *chromosome, rng *random) {
  uint64_t affordable = AIMING_PASSES * scan->pass_work / scan->support_work;
  support_demand demand = {.constraints = 1 + (uint32_t)MIN(affordable, scan->part->violations), .sets = 1};
  derive_for_case(scan, chromosome, scan->cases.at[0], demand, random);
  for (size_t i = 0; i < scan->found.size; i++)
    if (scan->found.at[i] != END_OF_SET && bits_get(scan->part->relevant, scan->found.at[i]))
      scan->chosen[scan->stems->of_gene[scan->found.at[i]]] = true;
  list_chosen(scan);
}

/* A race: the listed stems are tried on the sample, and the best are chosen. */
static void choose_finalists(survey *scan, size_t sampled, size_t finalists, rng *random) {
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
  ranked_sort(ranking, count);
  for (size_t i = 0; i < MIN(count, finalists); i++)
    scan->chosen[ranking[i].index] = true;
  pool_release(ranking);
}

static void choose_menders(survey *scan, const limb *chromosome, uint32_t sample, rng *random) {
  size_t sampled = sample_failing_cases(scan, sample, random),
         finalists = FINALISTS_PER_CASE * sample;
  list_relevant(scan, sampled);
  uint64_t probing = scan->listed.size / WIDE_LANES * scan->pass_work;
  if (probing > AIMING_GAIN * (scan->support_work + supports_overhead(scan->part) + scan->pass_work))
    list_in_supports(scan, chromosome, random);
  if (scan->listed.size > finalists && scan->part->known.case_count > sample)
    choose_finalists(scan, sampled, finalists, random);
  else
    for (size_t s = 0; s < scan->listed.size; s++)
      scan->chosen[scan->listed.at[s]] = true;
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

void survey_moves(survey *scan, const limb *chromosome, uint32_t sample, rng *random) {
  machine_load_genes(scan->unit, chromosome);
  if (scan->penalty > 0)
    choose_menders(scan, chromosome, sample, random);
  EACH_BIT (gene, chromosome, scan->part->limbs)
    if (bits_get(scan->part->relevant, gene))
      scan->chosen[scan->stems->of_gene[gene]] = true;
  list_chosen(scan);
  probe_working_set(scan);
  list_moves(scan, chromosome);
}
