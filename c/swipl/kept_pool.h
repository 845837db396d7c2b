/* A pool of support sets as an atom, which a society keeps between searches at no cost of copying.
   It is empty if there is no pool. Only the sets whose multipliers are positive are kept. */
#ifndef LAMARCK_SWIPL_KEPT_POOL_H
#define LAMARCK_SWIPL_KEPT_POOL_H

#include "exact/support_pool.h"
#include "swipl/glue.h"

bool unify_kept_pool(term_t term, const support_pool *supports, pool *scratch);

/* Has only the sets and the multipliers. NULL if the atom is empty. */
const support_pool *get_kept_pool(pool *owner, term_t term, uint32_t genes);

#endif
