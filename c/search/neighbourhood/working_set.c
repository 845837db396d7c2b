#include "search/neighbourhood/working_set.h"

#include <assert.h>
#include <string.h>

#include "base/ranked.h"
#include "eval/fit.h"
#include "eval/relevance.h"
#include "eval/settle.h"

static void admit_block(working_set *cases, uint32_t number) {
  const view *view = cases->learner->view;
  pool *memory = cases->learner->memory;
  working_block block = {.number = number,
                         .raised = NEW(memory, uint64_t, view->penalties.size),
                         .inverted = NEW(memory, uint64_t, view->genes.size),
                         .relevant = NEW(memory, uint64_t, cases->stems->nodes.size)};
  PUSH(memory, cases->blocks, block);
  assert(cases->blocks.size <= view->blocks);
}

working_set *working_set_create(learner *learner, const stem_map *stems) {
  size_t nodes = learner->view->net->nodes.size;
  working_set *cases = NEW(learner->memory, working_set, 1);
  *cases = (working_set){.learner = learner,
                         .stems = stems,
                         .reaching = NEW(learner->memory, uint64_t, nodes),
                         .relevant = NEW(learner->memory, uint64_t, nodes)};
  memset(cases->reaching, 0xff, nodes * sizeof(uint64_t));
  const view *view = learner->view;
  bool tolerant = view->free.size > view->unobservables;
  for (uint32_t block = 0; block < MIN(view->blocks, tolerant ? UINT32_MAX : 1); block++)
    admit_block(cases, block);
  return cases;
}

static void find_relevant_stems(working_set *cases, working_block *block) {
  const view *view = cases->learner->view;
  memset(cases->relevant, 0, view->net->nodes.size * sizeof(uint64_t));
  for (size_t i = 0; i < view->penalties.size; i++)
    cases->relevant[node_of(view->penalties.at[i].signal)] |= block->raised[i];
  trace_relevance(cases->learner->evaluator, cases->relevant);
  for (size_t stem = 0; stem < cases->stems->nodes.size; stem++)
    block->relevant[stem] = cases->relevant[cases->stems->nodes.at[stem]];
}

static void add_penalty(working_set *cases, uint32_t index, int count) {
  const view *view = cases->learner->view;
  penalty term = view->penalties.at[index];
  uint32_t excuse = view->free.size ? excuse_of(view->compiled, term.constraint) : NO_EXCUSE;
  cases->penalty += (double)term.size * count;
  if (excuse == NO_EXCUSE)
    cases->intolerable += (double)term.size * count;
  else if (index < view->violations)
    cases->excuses += view->compiled->free_costs[excuse] * count;
}

static void read_block(working_set *cases, limb *chromosome, working_block *block, rng *random) {
  const view *view = cases->learner->view;
  evaluator *evaluator = cases->learner->evaluator;
  uint64_t before = evaluator->work;
  block->failing =
      settle_block(evaluator, chromosome, block->number, view_lanes(view, block->number), random);
  cases->pass_work = evaluator->work - before;
  list_live(evaluator, block->failing, &block->live);
  for (size_t i = 0; i < view->penalties.size; i++) {
    block->raised[i] = evaluator_value(evaluator, view->penalties.at[i].signal) & block->failing;
    if (block->raised[i])
      add_penalty(cases, (uint32_t)i, __builtin_popcountll(block->raised[i]));
  }
  stems_trace(cases->stems, evaluator, cases->reaching, block->inverted);
  if (block->failing)
    find_relevant_stems(cases, block);
}

void working_set_read(working_set *cases, limb *chromosome, rng *random) {
  const view *view = cases->learner->view;
  cases->penalty = cases->intolerable = 0;
  cases->excuses = 0;
  cases->learner->counts.evaluations++;
  for (size_t b = 0; b < cases->blocks.size; b++)
    read_block(cases, chromosome, &cases->blocks.at[b], random);
  for (uint32_t block = 0;
       block < view->blocks && cases->penalty == 0 && !working_set_is_whole(cases); block++)
    if (settle_block(cases->learner->evaluator, chromosome, block, view_lanes(view, block), NULL)) {
      admit_block(cases, block);
      read_block(cases, chromosome, &cases->blocks.at[cases->blocks.size - 1], random);
    }
}

void working_set_draw(working_set *cases, const float *weights, rng *random) {
  pool *memory = cases->learner->memory;
  u32_vector *sample = &cases->sample;
  sample->size = 0;
  for (uint32_t b = 0; b < cases->blocks.size; b++)
    for (uint64_t lanes = cases->blocks.at[b].failing; lanes; lanes &= lanes - 1)
      PUSH(memory, *sample, 64 * b + (uint32_t)__builtin_ctzll(lanes));
  ranked *draws = NEW(memory, ranked, sample->size);
  for (size_t i = 0; i < sample->size; i++)
    draws[i] = (ranked){-rng_unit(random) / weights[sample->at[i]], 0, sample->at[i]};
  ranked_sort(draws, sample->size);
  for (size_t i = 0; i < sample->size; i++)
    sample->at[i] = draws[i].index;
  pool_release(draws);
}

const u32_vector *working_set_supports(working_set *cases, const limb *chromosome,
                                       support_demand demand, rng *random) {
  assert(cases->sample.size);
  learner *learner = cases->learner;
  uint32_t place = cases->sample.at[0], block = working_block_of(cases, place)->number;
  cases->supports.size = 0;
  learner->counts.derivations++;
  fit_failing_cases(learner->evaluator, chromosome, block);
  cases->set_work = supports_of_violations(learner->supports, learner->evaluator, chromosome,
                                           64 * block + place % 64, demand, random, learner->memory,
                                           &cases->supports);
  return &cases->supports;
}
