/* The agents of the paper's baselines. PLS is in pls.c. */
#include "rules/propose.h"

#include "base/tuning.h"
#include "rules/grow.h"

/* With several voices this is the group induction of Algorithm 3.2: each makes its own conjunct of
   the example, shunning a half of the features of its own, and whatever any of them covers is
   done with. */
void propose_cover(coverage *coverage, const limb *sample, uint32_t fallback, rule_vector *found,
                   rng *random) {
  const examples *data = coverage->data;
  uint64_t knowledge = rng_word(random);
  limb *waiting = examples_sets(coverage->memory, data, 1);
  mpn_andn_n(waiting, sample, examples_of_class(data, fallback), (mp_size_t)data->limbs);
  EACH_BIT (example, waiting, data->limbs) {
    if (coverage_expired(coverage))
      break;
    uint32_t class = data->classes[example];
    coverage_contrast(coverage, class, sample);
    mpn_and_n(coverage->positives, coverage->positives, waiting, (mp_size_t)data->limbs);
    for (uint32_t voice = 0; voice < coverage->settings->voices; voice++) {
      rule grown = {.class = class};
      grow_around(coverage, &grown, (uint32_t)example, voice ? rng_mix(knowledge + voice) : 0);
      if (grown.size && net(coverage_tally(coverage, coverage->covered)) > 0)
        PUSH(coverage->memory, *found, grown);
      mpn_and_n(coverage->covered, coverage->covered, coverage->positives, (mp_size_t)data->limbs);
      coverage_remove(coverage, waiting, coverage->covered);
    }
  }
  pool_release(waiting);
}

static condition random_condition(const scheme *terms, rng *random) {
  uint32_t index = rng_below(random, terms->feature_count);
  uint32_t bin = rng_below(random, feature_splits(&terms->features[index]));
  return split_at(index, bin, rng_below(random, 2));
}

void propose_guesses(coverage *coverage, const limb *sample, rule_vector *found, rng *random) {
  const scheme *terms = coverage->data->terms;
  for (uint32_t i = 0; i < tuning.guesses && terms->feature_count; i++) {
    rule guess = {0};
    uint32_t size =
        1 + rng_below(random, MIN(tuning.longest_guess, coverage->settings->max_conditions));
    while (size-- > 0)
      rule_add(&guess, terms, random_condition(terms, random));
    examples_covered(coverage->data, &guess, sample, coverage->covered);
    guess.class = coverage_weigh_classes(coverage, coverage->covered);
    PUSH(coverage->memory, *found, guess);
  }
}
