/* How well each observation would tell rival revisions apart, by de Kleer and Williams's expected
   entropy, if there were no noise and each rival had only one witness.

   A probe is a list of outcomes, and a case a list of the outcomes seen so far. An outcome is the
   index of an observable or, from the program's observable_count up, something that the program
   takes no notice of. A revision allows an outcome in a case if it stays free of contradiction when
   the case is extended by it. It spreads its share evenly over the outcomes of a probe that it
   allows, or over all if it allows none. */
#ifndef LAMARCK_EVAL_PROBES_H
#define LAMARCK_EVAL_PROBES_H

#include <math.h>

#include "network/compiled.h"

typedef struct {
  limb *chromosome;
  double share; /* the shares add up to 1 */
} rival;

typedef struct {
  uint32_t probe, which; /* the probe, and the case to make it in */
  double gain;           /* the expected fall in the entropy of the shares, in bits */
} probe_gain;

typedef VECTOR(probe_gain) probe_gains;

typedef struct {
  const rival *rivals;
  size_t rival_count, outcome_count;
  case_list cases, probes;
} probing;

static inline size_t probe_outcomes(const case_list *probes, uint32_t probe) {
  return probes->first[probe + 1] - probes->first[probe];
}

/* What an outcome adds to the entropy, in bits. */
static inline double surprise(double chance) {
  return chance > 0 ? -chance * log2(chance) : 0;
}

/* A smaller difference between gains is rounding error. */
#define NOTICEABLE 1e-9

static inline double noticeable(double gain) {
  return round(gain / NOTICEABLE) * NOTICEABLE;
}

/* One case with one more outcome, and without those that the program takes no notice of. */
const case_list *probed_case(pool *owner, const compiled_program *compiled, const probing *given,
                             uint32_t which, uint32_t outcome);

/* Of each probe in each case that has none of its outcomes yet. */
probe_gains screen_probes(pool *owner, const compiled_program *compiled, const probing *given);

#endif
