/* What a compiled program consists of, for the search and the prover. */
#ifndef LAMARCK_NETWORK_COMPILED_H
#define LAMARCK_NETWORK_COMPILED_H

#include "network/network.h"
#include "network/program.h"

/* One bit of the distance by which a count keeps a constraint violated. */
typedef struct {
  uint32_t constraint, bit;
  wire signal;
} gauge;

typedef struct {
  const program *source;
  const network *net;
  wire *rails; /* t of atom a at 2a, tu at 2a + 1 */
  VECTOR(gauge) gauges;
} compiled_program;

const compiled_program *compile_program(pool *owner, const program *source);

static inline wire violation_wire(const compiled_program *compiled, uint32_t constraint) {
  return compiled->rails[2 * (size_t)compiled->source->constraints[constraint]];
}

#endif
