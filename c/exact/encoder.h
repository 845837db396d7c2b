/* A network as clauses, written as far as they are needed. */
#ifndef LAMARCK_EXACT_ENCODER_H
#define LAMARCK_EXACT_ENCODER_H

#include "exact/sat.h"
#include "network/network.h"

typedef struct {
  sat *formula;
  network *net;             /* it may grow */
  literal_vector variables; /* of each node; 0 before it is encoded */
  u32_vector pending, required, alternatives;
  literal_vector clause;
  pool *scratch;
} encoder;

encoder *encoder_create(pool *owner, sat *formula, uint32_t genes);

/* A literal equal to the wire. A loop's states are only required to equal what feeds them: the true
   model satisfies that, and others may too. */
literal encode(encoder *code, wire signal);

/* Adds clauses that make the wire true. */
void encode_true(encoder *code, wire signal);

/* After VERDICT_YES: the wire's value in the model, or false if it is not encoded. */
bool encoder_holds(const encoder *code, wire signal);

#endif
