/* The observations `Quantity = Number`, as the observables that they set. */
#ifndef LAMARCK_SWIPL_READINGS_H
#define LAMARCK_SWIPL_READINGS_H

#include "swipl/model.h"

/* Reads grid(Low, High, Step, Denominator). */
grid get_grid(term_t term);

/* Reads the number of an atom that is a quantity. */
uint32_t get_quantity(const program *ground, term_t atom);

/* Set the owner and zero the rest. */
typedef struct {
  pool *owner;
  term_t name, number;
  struct earlier_reading *earlier; /* for each quantity */
} reading_lookup;

/* Appends the observables of a reading in a case, and throws if the case has had another of that
   quantity. Returns false if it is no reading within the range of a quantity of the model. */
bool look_up_reading(reading_lookup *lookup, const model *source, flat_term *buffer,
                     term_t observation, uint32_t which, u32_vector *observables);

#endif
