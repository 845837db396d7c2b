/* The genes to blame for the shallowest violation of a chromosome.

   A shallow constraint depends on few genes, and is quick to evaluate. So the network is put in the
   order of the constraints' depth, and a pass stops at the first violation. */
#ifndef LAMARCK_EVAL_BLAME_H
#define LAMARCK_EVAL_BLAME_H

#include "eval/evaluator.h"

typedef struct blame blame;

/* The view has no free inputs. All work is added to `work`. */
blame *blame_create(pool *owner, const view *whole, uint64_t *work);

/* Returns false if the chromosome fits all cases. Else it appends the genes of which each superset
   that fits has one more. With `alone`, it may leave out those that cannot do by themselves. */
bool blame_violation(blame *self, const limb *chromosome, bool alone, u32_vector *genes);

/* Sets `fitting[i]` if the chromosome, with `genes[i]` added, fits the case last blamed. */
void blame_try_additions(blame *self, const limb *chromosome, u32_vector genes, bool *fitting);

#endif
