/* Dropping the genes that a revision can do without, one at a time. */
#ifndef LAMARCK_EVAL_REDUNDANCY_H
#define LAMARCK_EVAL_REDUNDANCY_H

#include "eval/evaluator.h"

/* Leaves a revision from which no single gene can be dropped, while the
   unobservables keep their values. Dearer genes go first. `scratch` is
   cleared. */
void drop_redundant_genes(evaluator *evaluator, pool *scratch, limb *revision);

#endif
