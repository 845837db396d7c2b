#include "search/random_hitting_set.h"

bool flip_hitting_set(pool *scratch, const u32_vector *sets, const limb *own, const float *odds,
                      size_t limbs, limb *chromosome, limb *touched, rng *random) {
  limb *picked = NEW(scratch, limb, limbs);
  uint32_t pick = 0;
  double choices = 0;
  bool hit = false;
  for (size_t i = 0; i < sets->size; i++) {
    uint32_t gene = sets->at[i];
    if (gene == END_OF_SET) {
      if (choices > 0 && !hit)
        bits_set(picked, pick);
      choices = 0;
      hit = false;
      continue;
    }
    bits_set(touched, gene);
    hit |= bits_get(picked, gene);
    double chance = own && !bits_get(own, gene) ? 0 : odds ? odds[gene] : 1;
    choices += chance;
    if (rng_unit(random) * choices < chance)
      pick = gene;
  }
  mpn_xor_n(chromosome, chromosome, picked, (mp_size_t)limbs);
  bool flipped = !mpn_zero_p(picked, (mp_size_t)limbs);
  pool_release(picked);
  return flipped;
}
