#include "search/hitting.h"

bool flip_hitting_set(pool *scratch, const u32_vector *sets, const limb *own, size_t limbs,
                      limb *chromosome, limb *touched, rng *random) {
  limb *picked = NEW(scratch, limb, limbs);
  uint32_t choices = 0, pick = 0;
  bool hit = false;
  for (size_t i = 0; i < sets->size; i++) {
    uint32_t gene = sets->at[i];
    if (gene == END_OF_SET) {
      if (choices && !hit)
        bits_set(picked, pick);
      choices = 0;
      hit = false;
      continue;
    }
    bits_set(touched, gene);
    hit |= bits_get(picked, gene);
    if ((!own || bits_get(own, gene)) && rng_below(random, ++choices) == 0)
      pick = gene;
  }
  mpn_xor_n(chromosome, chromosome, picked, (mp_size_t)limbs);
  bool flipped = !mpn_zero_p(picked, (mp_size_t)limbs);
  pool_release(picked);
  return flipped;
}
