/* The quantity to measure next.

   Under a rival revision a quantity has a range, over which the rival spreads its share evenly. If
   noise or tolerated violations can put it outside, at some cost, then the rest of its values weigh
   exp(-cost) together, where that range weighs 1. The ends of the rivals' ranges cut the quantity's
   values into the outcomes. */
#ifndef LAMARCK_EXACT_MEASUREMENT_CHOICE_H
#define LAMARCK_EXACT_MEASUREMENT_CHOICE_H

#include "eval/probes.h"

typedef struct {
  uint32_t atom;
  double cost;
} meter;

typedef struct {
  int64_t least, greatest; /* codes */
  double chance;
} interval;

typedef struct {
  uint32_t meter, which; /* and the case to measure in */
  double gain;
  VECTOR(interval) outcomes; /* none if no measurement gains anything */
  bool some_rivals;          /* there was no work for the lightest */
} measurement_choice;

/* The one with the most gain for its cost. Of `given` it takes the rivals and the cases. */
measurement_choice choose_measurement(pool *owner, const compiled_program *compiled,
                                      const probing *given, const meter *meters, size_t count,
                                      const limb *noise, double cost_scale);

#endif
