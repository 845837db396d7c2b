/* A sum with weights as a network without negation: for each item and each need that is left,
   whether the later items meet it. Needs that the later items cannot tell apart share a node (Abio
   and others, "A new look at BDDs for pseudo-Boolean constraints", 2012).

   It is larger than adders are, but the solver sees at once what follows, the analyses see that it
   is monotone, and its decision diagram is no larger than it is. */
#ifndef LAMARCK_NETWORK_STAIRCASE_H
#define LAMARCK_NETWORK_STAIRCASE_H

#include "network/network.h"

/* Returns false, and adds nothing to the network, if it would have more than `most` steps. */
bool build_staircase(network *net, const wire *items, const uint64_t *weights, size_t count,
                     uint64_t need, size_t most, wire *reached);

#endif
