/* Genes whose setting can only remove violations. */
#ifndef LAMARCK_MONOTONY_H
#define LAMARCK_MONOTONY_H

#include "logic/logic.h"

/* Marks the other genes: those that some constraint reaches through an even number of negations.
   That is read off the program, since the adders of a count hide it in the network. */
limb *harmful_genes(pool *owner, const program *source);

#endif
