#include "search/neighbourhood/shortlist.h"

#include <math.h>
#include <string.h>

#include "base/ranked.h"
#include "base/tuning.h"
#include "eval/fit.h"
#include "eval/relevance.h"

struct shortlist {
  working_set *cases;
  flip_scores *scores;
  const learner *learner;
  const stem_map *stems;
  uint64_t racers; /* the most stems to try */
  u32_vector listed;
  bool *chosen;       /* for each stem; all false between rounds */
  uint64_t *relevant; /* for each node */
};

shortlist *shortlist_create(working_set *cases, flip_scores *scores) {
  const learner *learner = cases->learner;
  shortlist *made = NEW(learner->memory, shortlist, 1);
  *made = (shortlist){.cases = cases,
                      .scores = scores,
                      .learner = learner,
                      .stems = cases->stems,
                      .racers = tuning.least_racers,
                      .chosen = NEW(learner->memory, bool, cases->stems->nodes.size),
                      .relevant = NEW(learner->memory, uint64_t, learner->view->net->nodes.size)};
  return made;
}

void shortlist_adjust_breadth(shortlist *shortlist, bool wider) {
  uint64_t all = MAX(shortlist->stems->nodes.size, tuning.least_racers);
  shortlist->racers = wider ? MIN(tuning.racer_growth * shortlist->racers, all)
                            : MAX(shortlist->racers / 2, tuning.least_racers);
}

static void list_chosen(shortlist *shortlist) {
  shortlist->listed.size = 0;
  for (uint32_t stem = 0; stem < shortlist->stems->nodes.size; stem++)
    if (shortlist->chosen[stem]) {
      PUSH(shortlist->learner->memory, shortlist->listed, stem);
      shortlist->chosen[stem] = false;
    }
}

/* Lists the stems that may mend a sampled case. */
static void list_relevant(shortlist *shortlist, size_t sampled) {
  for (size_t i = 0; i < sampled; i++) {
    uint32_t place = shortlist->cases->sample.at[i];
    const uint64_t *relevant = working_block_of(shortlist->cases, place)->relevant;
    for (size_t stem = 0; stem < shortlist->stems->nodes.size; stem++)
      shortlist->chosen[stem] |= relevant[stem] >> place % 64 & 1;
  }
  list_chosen(shortlist);
}

/* Only a gene in a violation's support set can mend it. */
static void keep_supporting(shortlist *shortlist, const limb *chromosome, rng *random) {
  working_set *cases = shortlist->cases;
  const view *view = shortlist->learner->view;
  uint64_t scoring_work = shortlist->listed.size / WIDE_LANES * cases->pass_work;
  uint64_t deriving_work = cases->set_work + supports_overhead(view) + cases->pass_work;
  if (scoring_work <= tuning.aiming_gain * deriving_work)
    return;
  support_demand demand = {
      supports_affordable(tuning.aiming_passes * cases->pass_work, cases->set_work), 1};
  const u32_vector *genes = working_set_supports(cases, chromosome, demand, random);
  for (size_t i = 0; i < genes->size; i++)
    if (genes->at[i] != END_OF_SET && bits_get(view->relevant, genes->at[i]))
      shortlist->chosen[shortlist->stems->of_gene[genes->at[i]]] = true;
  list_chosen(shortlist);
}

/* Releases the ranking. */
static void keep_best(shortlist *shortlist, ranked *ranking, size_t count, size_t most) {
  ranked_select(ranking, count, most);
  for (size_t i = 0; i < MIN(count, most); i++)
    shortlist->chosen[ranking[i].index] = true;
  pool_release(ranking);
  list_chosen(shortlist);
}

/* In each lane, traces one random penalty that is raised, or one that is not. A lone case fills all
   the lanes. */
static void trace_sample(shortlist *shortlist, const working_block *block, bool raised,
                         rng *random) {
  const view *view = shortlist->learner->view;
  uint32_t seen[64] = {0}, picked[64] = {0};
  for (uint32_t i = 0; i < view->penalties.size; i++) {
    uint64_t lanes = raised ? block->raised[i] : block->failing & ~block->raised[i];
    for (lanes = view->varying.size || !lanes ? lanes : ~(uint64_t)0; lanes; lanes &= lanes - 1)
      if (rng_below(random, ++seen[__builtin_ctzll(lanes)]) == 0)
        picked[__builtin_ctzll(lanes)] = node_of(view->penalties.at[i].signal);
  }
  memset(shortlist->relevant, 0, view->net->nodes.size * sizeof(uint64_t));
  for (uint32_t lane = 0; lane < 64; lane++)
    shortlist->relevant[picked[lane]] |= (uint64_t)1 << lane;
  trace_relevance(shortlist->learner->evaluator, shortlist->relevant);
}

/* Keeps the stems that reach many violations and few constraints that are satisfied. */
static void keep_contrasting(shortlist *shortlist, const limb *chromosome, rng *random) {
  const working_block *block = working_block_of(shortlist->cases, shortlist->cases->sample.at[0]);
  u32_vector listed = shortlist->listed;
  ranked *ranking = NEW(shortlist->learner->memory, ranked, listed.size);
  for (size_t s = 0; s < listed.size; s++)
    ranking[s] = (ranked){0, (uint32_t)rng_word(random), listed.at[s]};
  fit_failing_cases(shortlist->learner->evaluator, chromosome, block->number);
  for (int sign = -1; sign <= 1; sign += 2) {
    trace_sample(shortlist, block, sign > 0, random);
    for (size_t s = 0; s < listed.size; s++)
      ranking[s].merit += sign * __builtin_popcountll(
                                     shortlist->relevant[shortlist->stems->nodes.at[listed.at[s]]]);
  }
  keep_best(shortlist, ranking, listed.size, shortlist->racers);
}

/* Keeps the stems whose best gene does best on the first cases of the sample. With few cases in
   all, scoring exactly is no dearer. */
static void keep_winners(shortlist *shortlist, size_t sampled, size_t most, float caution,
                         rng *random) {
  const learner *learner = shortlist->learner;
  const stem_map *stems = shortlist->stems;
  const flip_scores *scores = shortlist->scores;
  u32_vector listed = shortlist->listed;
  if (listed.size <= most || learner->view->known.case_count <= tuning.sampled_cases)
    return;
  flip_scores_on_sample(shortlist->scores, listed, sampled);
  ranked *ranking = NEW(learner->memory, ranked, listed.size);
  size_t count = 0;
  for (size_t s = 0; s < listed.size; s++) {
    ranked entry = {-INFINITY, (uint32_t)rng_word(random), listed.at[s]};
    for (uint32_t i = stems->first[entry.index]; i < stems->first[entry.index + 1]; i++)
      if (scores->mend[i] > 0 && bits_get(learner->own, stems->genes[i]))
        entry.merit = MAX(entry.merit, scores->mend[i] - caution * scores->harm[i]);
    if (entry.merit > -INFINITY)
      ranking[count++] = entry;
  }
  keep_best(shortlist, ranking, count, most);
}

u32_vector shortlist_choose(shortlist *shortlist, const limb *chromosome, float caution,
                            rng *random) {
  const view *view = shortlist->learner->view;
  working_set_draw(shortlist->cases, shortlist->scores->weights->of_case, random);
  size_t sampled = MIN(tuning.sampled_cases, shortlist->cases->sample.size);
  list_relevant(shortlist, sampled);
  if (view->net->loops.size)
    keep_supporting(shortlist, chromosome, random);
  if (shortlist->listed.size > shortlist->racers)
    keep_contrasting(shortlist, chromosome, random);
  if (shortlist->listed.size >= tuning.least_racers)
    keep_winners(shortlist, 1, WIDE_LANES, caution, random);
  keep_winners(shortlist, sampled, tuning.finalists, caution, random);
  for (size_t s = 0; s < shortlist->listed.size; s++)
    shortlist->chosen[shortlist->listed.at[s]] = true;
  EACH_BIT (gene, chromosome, bits_limbs(view->net->genes))
    if (bits_get(view->relevant, gene))
      shortlist->chosen[shortlist->stems->of_gene[gene]] = true;
  list_chosen(shortlist);
  return shortlist->listed;
}
