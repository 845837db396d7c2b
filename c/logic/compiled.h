/* What a compiled program consists of, for the search and the prover. */
#ifndef LAMARCK_COMPILED_H
#define LAMARCK_COMPILED_H

#include "logic/logic.h"
#include "logic/network.h"

/* One bit of the distance by which a count keeps a constraint violated. */
typedef struct {
  uint32_t constraint, bit;
  wire signal;
} gauge;

struct logic {
  const program *source;
  const network *net;
  wire *rails; /* t of atom a at 2a, tu at 2a + 1 */
  VECTOR(gauge) gauges;
  struct lazy_tape *whole; /* for logic_model() */
};

static inline wire violation_wire(const logic *compiled, uint32_t constraint) {
  return compiled->rails[2 * (size_t)compiled->source->constraints[constraint]];
}

struct lazy_tape *lazy_tape_create(pool *owner);

#endif
