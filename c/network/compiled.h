/* What a compiled program consists of, for the search and the prover.

   The _free inputs_ of the network follow the observables. They take a value of their own in each
   case: first the unobservables, and then an _excuse_ for each tolerable constraint, which is set
   where that is violated and paid for. */
#ifndef LAMARCK_NETWORK_COMPILED_H
#define LAMARCK_NETWORK_COMPILED_H

#include "base/bits.h"
#include "network/network.h"
#include "network/program.h"

#define NO_EXCUSE UINT32_MAX

/* One bit of the distance by which a count or a comparison keeps a constraint violated. */
typedef struct {
  uint32_t constraint;
  float size; /* in items of the count */
  wire signal;
} gauge;

typedef struct {
  const program *source;
  const network *net;
  wire *rails; /* t of atom a at 2a, tu at 2a + 1 */
  VECTOR(gauge) gauges;
  uint32_t free_count;
  int64_t *free_costs;  /* of setting each free input in one case */
  uint32_t *excuses;    /* for each constraint a free input, or NO_EXCUSE; NULL if none has one */
  limb *inverting;      /* the unobservables whose inputs invert an atom (compile.c) */
  limb *optional_genes; /* those that hand an atom over to an unobservable */
  lists groups_of;      /* for each atom, its exclusive groups; empty if there are none */
} compiled_program;

const compiled_program *compile_program(pool *owner, const program *source);

/* Whether the constraint is violated, excused or not. */
static inline wire violation_wire(const compiled_program *compiled, uint32_t constraint) {
  return compiled->rails[2 * (size_t)compiled->source->constraints[constraint]];
}

static inline wire free_wire(const compiled_program *compiled, uint32_t free) {
  return observable_wire(compiled->net, compiled->source->observable_count + free);
}

static inline uint32_t excuse_of(const compiled_program *compiled, uint32_t constraint) {
  return compiled->excuses ? compiled->excuses[constraint] : NO_EXCUSE;
}

#endif
