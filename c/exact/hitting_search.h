/* All the minimal revisions up to a rising cost, by branch and bound over cores.

   A core is a set of genes of which every revision has one. A set that hits all the cores so far is
   a revision, or yields another core. That comes from one of two sources:

   - The solver, whose cores hold everywhere and are kept in a pool: the implicit hitting sets of
     Davies and Bacchus ("Solving MAXSAT by solving a sequence of simpler SAT instances", 2011). It
     never sees a cost, so unlike the prover this is no slower when all costs differ.
   - The evaluator, whose cores hold only for supersets of that set, as in Reiter's tree ("A theory
     of diagnosis from first principles", 1987). They take microseconds where parity and arithmetic
     keep the solver for seconds, and the last gene of a revision is sought in the lanes.

   Either suits small revisions. */
#ifndef LAMARCK_EXACT_HITTING_SEARCH_H
#define LAMARCK_EXACT_HITTING_SEARCH_H

#include "exact/relaxation.h"
#include "exact/revision_list.h"

typedef struct hitting_search hitting_search;

/* The view tolerates nothing, and all its genes cost something. Without a relaxation the cores are
   the evaluator's, and the view has no free inputs. A relaxation may be shared with the prover, and
   may exclude revisions that have been told to hitting_search_exclude(). */
hitting_search *hitting_search_create(pool *owner, const view *view, relaxation *relaxation);

/* The next revision that has not been excluded. VERDICT_UNKNOWN once it has done so much more work;
   a later call goes on from there. */
verdict hitting_search_next(hitting_search *self, int64_t limit, uint64_t work, limb *revision);

void hitting_search_exclude(hitting_search *self, const limb *revision);

typedef struct {
  uint64_t work;
  int64_t bound;    /* it has found all that are cheaper */
  uint32_t deepest; /* the most genes that it has chosen at once */
  bool too_deep;    /* the revisions have proved too large for it */
} hitting_progress;

hitting_progress hitting_search_progress(const hitting_search *self);

#endif
