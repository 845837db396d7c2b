/* Which nodes matter to the penalties that are raised. */
#ifndef LAMARCK_EVAL_RELEVANCE_H
#define LAMARCK_EVAL_RELEVANCE_H

#include "eval/evaluator.h"

/* `cases` has a word for each node: at first the cases of the block last run in which that node
   is to change, and in the end a superset of those in which inverting it can bring that about. */
void trace_relevance(evaluator *evaluator, uint64_t *cases);

/* The same if no node after `last` is to change. It reads no values but of what those depend on. */
void trace_relevance_from(evaluator *evaluator, uint32_t last, uint64_t *cases);

#endif
