/* Clauses against a model in which a loop has some other fixpoint than its own, after Lin and Zhao
   ("ASSAT: computing answer sets of a logic program by SAT solvers", 2004). */
#ifndef LAMARCK_EXACT_LOOP_FORMULAS_H
#define LAMARCK_EXACT_LOOP_FORMULAS_H

#include "exact/encoder.h"

/* After VERDICT_YES. Returns false if each encoded wire has the value that the inputs give it. */
bool refute_loops(encoder *code);

#endif
