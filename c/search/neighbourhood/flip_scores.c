#include "search/neighbourhood/flip_scores.h"

#include <assert.h>

#include "network/exclusive.h"

typedef struct {
  size_t mending, harming;
} term_counts;

flip_scores *flip_scores_create(const working_set *cases, const constraint_weights *weights) {
  pool *memory = cases->learner->memory;
  const view *view = cases->learner->view;
  flip_scores *scores = NEW(memory, flip_scores, 1);
  *scores = (flip_scores){
      .cases = cases,
      .weights = weights,
      .stem_evaluator = stem_evaluator_create(memory, cases->stems, cases->learner->evaluator),
      .mend = NEW(memory, float, view->genes.size),
      .harm = NEW(memory, float, view->genes.size),
      .mending = NEW(memory, tally_term, view->penalties.size),
      .harming = NEW(memory, tally_term, view->penalties.size)};
  return scores;
}

void flip_scores_load(flip_scores *scores, const limb *chromosome) {
  stem_evaluator_load(scores->stem_evaluator, chromosome);
}

/* Lists the penalties that are raised, which a flip may clear, and the others, which it may raise.
   `spread` is true if one case, given by `lanes`, fills every lane of the pass. No flip
   breaks an exclusive group, for the walk then drops its rival. */
static term_counts list_terms(flip_scores *scores, const working_block *block, uint64_t lanes,
                              bool spread) {
  const view *view = scores->cases->learner->view;
  term_counts counts = {0, 0};
  uint64_t all = spread ? ~(uint64_t)0 : lanes;
  for (size_t i = 0; i < view->penalties.size; i++) {
    penalty each = view->penalties.at[i];
    uint64_t raised = spread ? -(uint64_t)((block->raised[i] & lanes) != 0) : block->raised[i];
    tally_term term = {view->wide->offset[node_of(each.signal)],
                       penalty_weight(scores->weights, view, i), raised ^ inversion(each.signal),
                       raised};
    if (term.mask)
      scores->mending[counts.mending++] = term;
    term.mask = all & ~raised;
    if (term.mask && !is_exclusion(view->compiled->source, each.constraint))
      scores->harming[counts.harming++] = term;
  }
  return counts;
}

/* A gene that hands an atom over to an unobservable does no harm: the unobservable can leave the
   atom as it is. */
static bool is_optional(const flip_scores *scores, uint32_t gene) {
  const view *view = scores->cases->learner->view;
  return view->unobservables && bits_get(view->compiled->optional_genes, gene) &&
         !bits_get(scores->stem_evaluator->loaded, gene);
}

/* These give the genes of a stem the sums of its lanes, in the cases where they invert it. */
static void credit_case(flip_scores *scores, uint32_t place, uint32_t stem, float mend,
                        float harm) {
  const stem_map *stems = scores->cases->stems;
  const uint64_t *inverted = working_block_of(scores->cases, place)->inverted;
  for (uint32_t i = stems->first[stem]; i < stems->first[stem + 1]; i++) {
    float weight = scores->weights->of_case[place] * (float)(inverted[i] >> place % 64 & 1);
    bool optional = is_optional(scores, stems->genes[i]);
    scores->mend[i] += weight * (optional ? MAX(mend - harm, 0) : mend);
    scores->harm[i] += optional ? 0 : weight * harm;
  }
}

static void credit_block(flip_scores *scores, uint32_t position, uint32_t stem, uint64_t lanes,
                         const float *mend, const float *harm) {
  const stem_map *stems = scores->cases->stems;
  const uint64_t *inverted = scores->cases->blocks.at[position].inverted;
  const float *weights = scores->weights->of_case + 64 * (size_t)position;
  for (uint32_t i = stems->first[stem]; i < stems->first[stem + 1]; i++) {
    float mended = 0, harmed = 0;
    bool optional = is_optional(scores, stems->genes[i]);
    for (uint64_t cases = inverted[i] & lanes; cases; cases &= cases - 1) {
      int lane = __builtin_ctzll(cases);
      mended += weights[lane] * (optional ? MAX(mend[lane] - harm[lane], 0) : mend[lane]);
      harmed += optional ? 0 : weights[lane] * harm[lane];
    }
    scores->mend[i] += mended;
    scores->harm[i] += harmed;
  }
}

/* Scores the stems on some lanes of the block at a position, which the evaluator has loaded. Each
   stem has `width` lanes of a pass: 1 for a single case, or 64. */
static void score_lanes(flip_scores *scores, u32_vector stems, uint32_t position, uint64_t lanes,
                        uint32_t width) {
  assert(width == 64 || (width == 1 && __builtin_popcountll(lanes) == 1));
  const uint64_t *memory = scores->cases->learner->evaluator->wide;
  term_counts counts = list_terms(scores, &scores->cases->blocks.at[position], lanes, width == 1);
  for (size_t done = 0; done < stems.size; done += WIDE_LANES / width) {
    const uint32_t *some = stems.at + done;
    uint32_t count = (uint32_t)MIN(WIDE_LANES / width, stems.size - done);
    float mend[WIDE_LANES] = {0}, harm[WIDE_LANES] = {0};
    stems_invert(scores->stem_evaluator, some, count, width);
    kernel_tally(memory, scores->mending, counts.mending, mend);
    kernel_tally(memory, scores->harming, counts.harming, harm);
    for (size_t i = 0; i < count; i++)
      if (width == 1)
        credit_case(scores, 64 * position + (uint32_t)__builtin_ctzll(lanes), some[i], mend[i],
                    harm[i]);
      else
        credit_block(scores, position, some[i], lanes, mend + i * width, harm + i * width);
  }
}

static void clear_scores(flip_scores *scores, u32_vector listed) {
  const stem_map *stems = scores->cases->stems;
  for (size_t s = 0; s < listed.size; s++)
    for (uint32_t i = stems->first[listed.at[s]]; i < stems->first[listed.at[s] + 1]; i++)
      scores->mend[i] = scores->harm[i] = 0;
}

static void score_case(flip_scores *scores, u32_vector stems, uint32_t place) {
  const working_set *cases = scores->cases;
  evaluator_load_case(cases->learner->evaluator,
                      64 * working_block_of(cases, place)->number + place % 64);
  score_lanes(scores, stems, place / 64, (uint64_t)1 << place % 64, 1);
}

void flip_scores_on_sample(flip_scores *scores, u32_vector stems, size_t count) {
  const working_set *cases = scores->cases;
  assert(count <= cases->sample.size);
  clear_scores(scores, stems);
  for (size_t i = 0; i < count; i++) {
    uint32_t place = cases->sample.at[i];
    scores->promising.size = 0;
    for (size_t s = 0; s < stems.size; s++)
      if (working_block_of(cases, place)->relevant[stems.at[s]] >> place % 64 & 1)
        PUSH(cases->learner->memory, scores->promising, stems.at[s]);
    score_case(scores, scores->promising, place);
  }
}

void flip_scores_on_working_set(flip_scores *scores, u32_vector stems) {
  const working_set *cases = scores->cases;
  const view *view = cases->learner->view;
  size_t count = 0;
  for (size_t b = 0; b < cases->blocks.size; b++)
    count += (size_t)__builtin_popcountll(view_lanes(view, cases->blocks.at[b].number));
  uint32_t width = evaluator_width(stems.size, count, cases->blocks.size);
  clear_scores(scores, stems);
  for (uint32_t b = 0; b < cases->blocks.size; b++) {
    uint64_t lanes = view_lanes(view, cases->blocks.at[b].number);
    if (width == 1) {
      for (; lanes; lanes &= lanes - 1)
        score_case(scores, stems, 64 * b + (uint32_t)__builtin_ctzll(lanes));
    } else {
      evaluator_load_block(cases->learner->evaluator, cases->blocks.at[b].number);
      score_lanes(scores, stems, b, lanes, width);
    }
  }
}
