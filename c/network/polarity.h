/* Genes whose setting can only remove violations. */
#ifndef LAMARCK_NETWORK_POLARITY_H
#define LAMARCK_NETWORK_POLARITY_H

#include "base/bits.h"
#include "base/pool.h"
#include "network/program.h"

/* For each literal, whether its coming to hold can bring about a violation. */
bool *harmful_literals(pool *owner, const program *source);

/* Marks the other genes: those that some constraint reaches through an even number of negations.
   That is read off the program, since the adders of a count hide it in the network. */
limb *harmful_genes(pool *owner, const program *source);

#endif
