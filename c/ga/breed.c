#include "ga/breed.h"

#include <math.h>

static uint32_t spin_wheel(const double *fitness, uint32_t count, rng *random) {
  double total = 0;
  for (uint32_t i = 0; i < count; i++)
    total += fitness[i];
  if (total <= 0)
    return rng_below(random, count);
  double point = rng_unit(random) * total;
  uint32_t chosen = 0;
  while (chosen + 1 < count && (point -= fitness[chosen]) >= 0)
    chosen++;
  return chosen;
}

uint32_t breed_select(ga_selection method, const double *fitness, uint32_t count, rng *random) {
  if (method == SELECT_PROPORTIONAL)
    return spin_wheel(fitness, count, random);
  uint32_t one = rng_below(random, count), other = rng_below(random, count);
  return fitness[other] > fitness[one] ? other : one;
}

void breed_cross(limb *child, const limb *parent, const limb *mate, const limb *allowed,
                 size_t limbs, rng *random) {
  mpn_xor_n(child, parent, mate, (mp_size_t)limbs);
  if (allowed)
    mpn_and_n(child, child, allowed, (mp_size_t)limbs);
  for (size_t i = 0; i < limbs; i++)
    child[i] &= rng_word(random);
  mpn_xor_n(child, child, parent, (mp_size_t)limbs);
}

void breed_draw(limb *chromosome, size_t genes, const limb *own, rng *random) {
  for (size_t i = 0; 64 * i < genes; i++) {
    limb inside = genes - 64 * i < 64 ? ((limb)1 << (genes % 64)) - 1 : ~(limb)0;
    chromosome[i] = rng_word(random) & (own ? own[i] : inside);
  }
}

void breed_invert_one(limb *chromosome, size_t genes, const limb *own, rng *random) {
  size_t limbs = bits_limbs(genes), choices = own ? bits_count(own, limbs) : genes;
  if (!choices)
    return;
  size_t gene = rng_below(random, (uint32_t)choices);
  if (own) {
    size_t skipped = gene;
    for (gene = bits_next(own, limbs, 0); skipped > 0; skipped--)
      gene = bits_next(own, limbs, gene + 1);
  }
  bits_flip(chromosome, gene);
}

/* The number of genes before the next inverted one is geometric. */
static size_t genes_spared(double log_spare, size_t genes, rng *random) {
  return (size_t)fmin(log1p(-rng_unit(random)) / log_spare, (double)genes);
}

void breed_invert_each(limb *chromosome, size_t genes, const limb *own, double chance,
                       rng *random) {
  if (chance <= 0)
    return;
  double log_spare = log1p(-chance);
  for (size_t gene = genes_spared(log_spare, genes, random); gene < genes;
       gene += 1 + genes_spared(log_spare, genes, random))
    if (!own || bits_get(own, gene))
      bits_flip(chromosome, gene);
}
