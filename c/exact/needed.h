/* Narrowing down the constraints that leave no revision. */
#ifndef LAMARCK_EXACT_NEEDED_H
#define LAMARCK_EXACT_NEEDED_H

#include "network/view.h"

/* What is known has no revision. Marks in `kept` some of its constraints that have none either, and
   in `needed` those of them without which the rest have one. These are all, unless the solver has
   found the question too hard. */
void find_needed_constraints(pool *owner, const compiled_program *compiled, const case_list *cases,
                             scope known, limb *kept, limb *needed);

#endif
