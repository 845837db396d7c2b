/* Genes whose setting can only remove violations. */
#ifndef LAMARCK_NETWORK_POLARITY_H
#define LAMARCK_NETWORK_POLARITY_H

#include "base/bits.h"
#include "base/pool.h"
#include "network/program.h"

/* Marks the other genes: those that some constraint reaches through an even number of negations.
   That is read off the program, since the adders of a count hide it in the network. */
limb *harmful_genes(pool *owner, const program *source);

#endif
