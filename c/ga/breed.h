/* The Darwinian operators. */
#ifndef LAMARCK_GA_BREED_H
#define LAMARCK_GA_BREED_H

#include "ga/ga.h"

uint32_t breed_select(ga_selection method, const double *fitness, uint32_t count, rng *random);

/* Uniform crossover. Only the genes in `allowed` can come from the mate; NULL allows all. */
void breed_cross(limb *child, const limb *parent, const limb *mate, const limb *allowed,
                 size_t limbs, rng *random);

/* The operators below change only the genes in `own`; NULL means all. */
void breed_draw(limb *chromosome, size_t genes, const limb *own, rng *random);
void breed_invert_one(limb *chromosome, size_t genes, const limb *own, rng *random);
void breed_invert_each(limb *chromosome, size_t genes, const limb *own, double chance, rng *random);

#endif
