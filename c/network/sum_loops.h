/* Recursion through a sum, which has a meaning only if more instances can only help it to hold. */
#ifndef LAMARCK_NETWORK_SUM_LOOPS_H
#define LAMARCK_NETWORK_SUM_LOOPS_H

#include "network/program.h"

/* A sum or formula that depends on itself by way of an instance that counts against it, or NO_ATOM.
 */
uint32_t sum_against_itself(pool *scratch, const program *source);

#endif
