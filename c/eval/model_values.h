/* The value of every atom under one chromosome and its witness, with no view to build first.
   Threads share the evaluator, whose tape is built by the first that needs it: most searches never
   do. */
#ifndef LAMARCK_EVAL_MODEL_VALUES_H
#define LAMARCK_EVAL_MODEL_VALUES_H

#include "network/witness.h"

typedef struct model_evaluator model_evaluator;

model_evaluator *model_evaluator_create(pool *owner, const compiled_program *compiled);

/* The model of one chromosome in one case, as two bit strings over the atoms: L holds iff it is in
   `proved`, and `not L` holds iff L is not in `possible`. */
void model_values(model_evaluator *whole, pool *scratch, const limb *chromosome,
                  const case_list *cases, uint32_t which, limb *proved, limb *possible);

/* Adds up, for each constraint, the cases in which the chromosome violates it, excused or not. */
void model_violations(model_evaluator *whole, pool *scratch, const limb *chromosome,
                      const case_list *cases, uint64_t *counts);

#endif
