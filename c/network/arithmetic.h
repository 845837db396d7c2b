/* Quantities and formulas as adders, multipliers and comparators. */
#ifndef LAMARCK_NETWORK_ARITHMETIC_H
#define LAMARCK_NETWORK_ARITHMETIC_H

#include "network/count.h"
#include "network/program.h"

/* Makes the rails of a quantity's digits, in `rails`, those of its code: the reading if there is
   one, else what their inputs say, cut down to the range. So every witness is within the range. */
void build_quantity(network *net, const program *source, uint32_t atom, wire *rails);

/* `bodies` has a wire for each rule of the atom, as one of its rails reads them. */
void build_formula(network *net, pool *scratch, const program *source, uint32_t atom,
                   const wire *rails, const wire *bodies, threshold *result);

#endif
