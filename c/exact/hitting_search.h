/* All the minimal revisions up to a rising cost, by branch and bound over a pool of cores.

   A core is a set of genes of which every revision has one. A set that hits all the cores so far is
   put to the solver, which finds a revision within it or another core: the implicit hitting sets of
   Davies and Bacchus ("Solving MAXSAT by solving a sequence of simpler SAT instances", 2011). The
   solver never sees a cost, so unlike the prover this is no slower when all costs differ. It suits
   small revisions. */
#ifndef LAMARCK_EXACT_HITTING_SEARCH_H
#define LAMARCK_EXACT_HITTING_SEARCH_H

#include "exact/relaxation.h"
#include "exact/revision_list.h"

typedef struct hitting_search hitting_search;

/* The view tolerates nothing, and all its genes cost something. The relaxation is shared with the
   prover, and may exclude revisions that have been told to hitting_search_exclude(). */
hitting_search *hitting_search_create(pool *owner, relaxation *relaxation);

/* The next revision that has not been excluded. VERDICT_UNKNOWN once the work that the formula
   allows has been done; a later call then repeats some of it. */
verdict hitting_search_next(hitting_search *self, int64_t limit, limb *revision);

void hitting_search_exclude(hitting_search *self, const limb *revision);

/* The revisions have proved too large for it. */
bool hitting_search_has_given_up(const hitting_search *self);

#endif
