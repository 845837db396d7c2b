/* The probe that tells rivals apart best for its cost.

   Under a rival, an outcome weighs exp(-cost) by the cheapest noise and tolerated violations with
   which the rival still fits the case. _Noise_ is the genes that have priors and are in no rival.
   If there is none, and no free input, the gains of eval/probes.h are exact. Otherwise they only
   say which probes to work out first. */
#ifndef LAMARCK_EXACT_PROBE_CHOICE_H
#define LAMARCK_EXACT_PROBE_CHOICE_H

#include "eval/probes.h"

typedef struct {
  uint32_t probe, which; /* the probe, and the case to make it in */
  double gain;           /* the expected fall in the entropy of the shares, in bits */
  double *chances;       /* of the probe's outcomes; NULL if no probe gains anything */
} probe_choice;

/* The first of the best. `costs` has that of each probe. */
probe_choice choose_probe(pool *owner, const compiled_program *compiled, const probing *given,
                          const double *costs, const limb *noise, double cost_scale);

#endif
