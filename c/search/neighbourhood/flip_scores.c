#include "search/neighbourhood/flip_scores.h"

#include <assert.h>
#include <string.h>

#include "base/tuning.h"
#include "network/exclusive.h"

/* Sums of the same weights in another order may fall this short. */
#define WHOLE 0.9999F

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
  memset(scores->raised, 0, sizeof scores->raised);
  for (size_t i = 0; i < view->penalties.size; i++) {
    penalty each = view->penalties.at[i];
    uint64_t raised = spread ? -(uint64_t)((block->raised[i] & lanes) != 0) : block->raised[i];
    tally_term term = {view->wide->offset[node_of(each.signal)],
                       penalty_weight(scores->weights, view, i), raised ^ inversion(each.signal),
                       raised};
    for (uint64_t left = view->unobservables ? block->raised[i] & lanes : 0; left; left &= left - 1)
      scores->raised[__builtin_ctzll(left)] += term.weight;
    if (term.mask)
      scores->mending[counts.mending++] = term;
    term.mask = all & ~raised;
    if (term.mask && !is_exclusion(view->compiled->source, each.constraint))
      scores->harming[counts.harming++] = term;
  }
  return counts;
}

typedef struct {
  float mend, harm;
} outcome;

/* A gene that hands an atom over to an unobservable does no harm, for that can leave the atom as it
   is. So nearly any gene mends something by chance, and what tells is a case that it mends whole.
 */
static outcome optional_outcome(const flip_scores *scores, uint32_t gene, uint32_t lane,
                                outcome plain) {
  bool dropping = bits_get(scores->stem_evaluator->loaded, gene);
  float net = plain.mend - plain.harm, raised = scores->raised[lane];
  if (view_tolerates(scores->cases->learner->view))
    return dropping ? plain : (outcome){MAX(net, 0), 0};
  if (dropping)
    return (outcome){0, net >= 0 ? 0 : raised > 0 ? tuning.partial_mend : 1};
  if (net <= 0)
    return (outcome){0, 0};
  return (outcome){net >= raised * WHOLE ? 1 : tuning.partial_mend * net / raised, 0};
}

/* The sums of the lanes of a pass. */
typedef struct {
  float mend[WIDE_LANES], harm[WIDE_LANES];
} tallies;

/* A gene is dropped under the witness as it stands, since that has the gene's own unobservable. */
typedef struct {
  tallies dropping, adding;
} pass_result;

/* Gives the genes of a stem the sums of its lanes, in the cases where they invert it. The case in
   lane i of the block has its sums at `first` + i, or at `first` if it is `spread`. */
static void credit(flip_scores *scores, uint32_t position, uint32_t stem, uint64_t lanes,
                   const pass_result *result, size_t first, bool spread) {
  const stem_map *stems = scores->cases->stems;
  const uint64_t *inverted = scores->cases->blocks.at[position].inverted;
  const float *weights = scores->weights->of_case + 64 * (size_t)position;
  bool witnessed = scores->cases->learner->view->unobservables;
  for (uint32_t i = stems->first[stem]; i < stems->first[stem + 1]; i++) {
    float mended = 0, harmed = 0;
    bool optional = witnessed && bits_get(scores->cases->learner->view->compiled->optional_genes,
                                          stems->genes[i]);
    const tallies *sums = witnessed && !bits_get(scores->stem_evaluator->loaded, stems->genes[i])
                              ? &result->adding
                              : &result->dropping;
    for (uint64_t cases = inverted[i] & lanes; cases; cases &= cases - 1) {
      uint32_t lane = (uint32_t)__builtin_ctzll(cases);
      size_t at = first + (spread ? 0 : lane);
      outcome own = {sums->mend[at], sums->harm[at]};
      if (optional)
        own = optional_outcome(scores, stems->genes[i], lane, own);
      mended += weights[lane] * own.mend;
      harmed += weights[lane] * own.harm;
    }
    scores->mend[i] += mended;
    scores->harm[i] += harmed;
  }
}

static void tally_pass(flip_scores *scores, u32_vector stems, uint32_t width, term_counts counts,
                       tallies *sums) {
  const uint64_t *memory = scores->cases->learner->evaluator->wide;
  memset(sums, 0, sizeof *sums);
  stems_invert(scores->stem_evaluator, stems.at, (uint32_t)stems.size, width);
  kernel_tally(memory, scores->mending, counts.mending, sums->mend);
  kernel_tally(memory, scores->harming, counts.harming, sums->harm);
}

/* Inverts the live unobservable of one rank in each case. Returns whether there was any. */
static bool invert_rank(flip_scores *scores, const working_block *block, uint32_t rank,
                        uint64_t lanes, bool spread) {
  evaluator *evaluator = scores->cases->learner->evaluator;
  bool any = false;
  for (const live_input *input = block->live.at; input < block->live.at + block->live.size;
       input++) {
    if (input->rank != rank || !(input->lanes & lanes))
      continue;
    uint64_t *slot = evaluator_slot(evaluator, view_free_node(evaluator->view, input->free));
    for (uint32_t word = 0; word < WIDE_WORDS; word++)
      slot[word] ^= spread ? ~(uint64_t)0 : input->lanes & lanes;
    any = true;
  }
  return any;
}

/* The witness that leaves the fewest violations may have patched over part of what a new gene would
   mend. So the other values of the first few live unobservables are tried too, in Gray's order. */
static void try_other_witnesses(flip_scores *scores, const working_block *block, uint64_t lanes,
                                u32_vector stems, uint32_t width, term_counts counts,
                                tallies *best) {
  uint32_t ranks = 0;
  for (uint32_t trial = 1;; trial++) {
    uint32_t rank = (uint32_t)__builtin_ctz(trial);
    if (rank == tuning.tried_ranks || !invert_rank(scores, block, rank, lanes, width == 1))
      break;
    ranks = MAX(ranks, rank + 1);
    tallies other;
    tally_pass(scores, stems, width, counts, &other);
    for (size_t i = 0; i < stems.size * width; i++)
      if (other.mend[i] - other.harm[i] > best->mend[i] - best->harm[i]) {
        best->mend[i] = other.mend[i];
        best->harm[i] = other.harm[i];
      }
  }
  if (ranks)
    invert_rank(scores, block, ranks - 1, lanes, width == 1);
}

/* Scores the stems on some lanes of the block at a position, which the evaluator has loaded. Each
   stem has `width` lanes of a pass: 1 for a single case, or 64. */
static void score_lanes(flip_scores *scores, u32_vector stems, uint32_t position, uint64_t lanes,
                        uint32_t width) {
  assert(width == 64 || (width == 1 && __builtin_popcountll(lanes) == 1));
  const working_block *block = &scores->cases->blocks.at[position];
  term_counts counts = list_terms(scores, block, lanes, width == 1);
  for (size_t done = 0; done < stems.size; done += WIDE_LANES / width) {
    u32_vector some = {stems.at + done, MIN(WIDE_LANES / width, stems.size - done), 0};
    pass_result result;
    tally_pass(scores, some, width, counts, &result.dropping);
    if (scores->cases->learner->view->unobservables) {
      result.adding = result.dropping;
      try_other_witnesses(scores, block, lanes, some, width, counts, &result.adding);
    }
    for (size_t i = 0; i < some.size; i++)
      credit(scores, position, some.at[i], lanes, &result, i * width, width == 1);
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
