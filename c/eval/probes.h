/* Which observation tells rival revisions apart best: de Kleer and Williams's expected entropy.

   A probe is a list of outcomes, and a case a list of the outcomes seen so far. An outcome is the
   index of an observable or, from the program's observable_count up, something that the program
   takes no notice of. A revision allows an outcome in a case if it stays free of contradiction when
   the case is extended by it. It spreads its share evenly over the outcomes of a probe that it
   allows, or over all if it allows none. */
#ifndef LAMARCK_EVAL_PROBES_H
#define LAMARCK_EVAL_PROBES_H

#include "base/bits.h"
#include "network/compiled.h"

typedef struct {
  const limb *chromosome;
  double share; /* the shares add up to 1 */
} rival;

typedef struct {
  uint32_t probe, which; /* the probe, and the case to make it in */
  double gain;           /* the expected fall in the entropy of the shares, in bits */
  double *chances;       /* of the probe's outcomes; NULL if no probe gains anything */
} probe_choice;

typedef struct {
  const rival *rivals;
  size_t rival_count, outcome_count;
  case_list cases, probes;
} probing;

/* The first of the best. A probe is not made in a case that has one of its outcomes already. */
probe_choice probe_best(pool *owner, const compiled_program *compiled, const probing *given);

#endif
