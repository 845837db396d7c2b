/* An excuse that costs nothing may be left set where it is not needed, and a report must not list
 * it. */
#ifndef LAMARCK_EVAL_EXCUSES_H
#define LAMARCK_EVAL_EXCUSES_H

#include "eval/evaluator.h"

/* Leaves a revision with the excuses of just the constraints that it violates. */
void excuse_exactly(evaluator *evaluator, limb *revision);

#endif
