#include "search/neighbourhood/neighbourhood.h"

neighbourhood *neighbourhood_create(learner *learner, const stem_map *stems) {
  neighbourhood *made = NEW(learner->memory, neighbourhood, 1);
  made->cases = working_set_create(learner, stems);
  made->weights = constraint_weights_create(learner->memory, learner->view);
  made->scores = flip_scores_create(made->cases, made->weights);
  made->shortlist = shortlist_create(made->cases, made->scores);
  return made;
}

/* Genes with one effect on a stem are one move in disguise, and are tabu together. */
static uint64_t hash_effect(const working_set *cases, uint32_t entry) {
  uint64_t effect = 0;
  for (size_t b = 0; b < cases->blocks.size; b++) {
    const working_block *block = &cases->blocks.at[b];
    effect = rng_mix(effect) +
             (block->inverted[entry] & view_lanes(cases->learner->view, block->number));
  }
  return effect;
}

void neighbourhood_score(neighbourhood *neighbourhood, const limb *chromosome, float caution,
                         rng *random) {
  const working_set *cases = neighbourhood->cases;
  const stem_map *stems = cases->stems;
  flip_scores *scores = neighbourhood->scores;
  learner *learner = cases->learner;
  flip_scores_load(scores, chromosome);
  u32_vector listed = shortlist_choose(neighbourhood->shortlist, chromosome, caution, random);
  flip_scores_on_working_set(scores, listed);
  neighbourhood->moves.size = 0;
  for (size_t s = 0; s < listed.size; s++) {
    uint32_t stem = listed.at[s];
    learner->counts.evaluations += stems->first[stem + 1] - stems->first[stem];
    for (uint32_t i = stems->first[stem]; i < stems->first[stem + 1]; i++) {
      uint32_t gene = stems->genes[i];
      if ((scores->mend[i] != 0 || bits_get(chromosome, gene)) && bits_get(learner->own, gene))
        PUSH(learner->memory, neighbourhood->moves,
             (move){gene, stem, hash_effect(cases, i), scores->mend[i], scores->harm[i]});
    }
  }
}
