/* The agents of the paper's baselines. PLS is in pls.c. */
#include "rules/propose.h"

#include "rules/grow.h"

enum { GUESSES = 10, LONGEST_GUESS = 3 };

/* With several voices this is the group induction of Algorithm 3.2: each makes its own conjunct of
   the example, shunning a half of the features of its own, and whatever any of them covers is
   done with. */
void propose_cover(bench *at, const limb *sample, uint32_t fallback, rule_vector *found,
                   rng *random) {
  const examples *data = at->data;
  uint64_t knowledge = rng_word(random);
  limb *waiting = examples_sets(at->memory, data, 1);
  mpn_andn_n(waiting, sample, examples_of_class(data, fallback), (mp_size_t)data->limbs);
  EACH_BIT (example, waiting, data->limbs) {
    if (bench_expired(at))
      break;
    uint32_t class = data->classes[example];
    bench_contrast(at, class, sample);
    mpn_and_n(at->positives, at->positives, waiting, (mp_size_t)data->limbs);
    for (uint32_t voice = 0; voice < at->settings->voices; voice++) {
      rule grown = {.class = class};
      grow_around(at, &grown, (uint32_t)example, voice ? rng_mix(knowledge + voice) : 0);
      if (grown.size && net(bench_tally(at, at->covered)) > 0)
        PUSH(at->memory, *found, grown);
      mpn_and_n(at->covered, at->covered, at->positives, (mp_size_t)data->limbs);
      bench_remove(at, waiting, at->covered);
    }
  }
  pool_release(waiting);
}

static condition random_condition(const scheme *terms, rng *random) {
  uint32_t index = rng_below(random, terms->feature_count);
  uint16_t bin = (uint16_t)rng_below(random, terms->features[index].bins - 1);
  return (condition){index, bin, (uint16_t)rng_below(random, 2)};
}

void propose_guesses(bench *at, const limb *sample, rule_vector *found, rng *random) {
  const scheme *terms = at->data->terms;
  for (uint32_t i = 0; i < GUESSES && terms->feature_count; i++) {
    rule guess = {0};
    uint32_t size = 1 + rng_below(random, MIN(LONGEST_GUESS, at->settings->max_conditions));
    while (size-- > 0)
      rule_add(&guess, terms, random_condition(terms, random));
    examples_covered(at->data, &guess, sample, at->covered);
    guess.class = bench_weigh_classes(at, at->covered);
    PUSH(at->memory, *found, guess);
  }
}
