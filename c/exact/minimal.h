/* A revision is minimal if no proper subset of its members is a revision that costs no more, with
   the cheapest violations that each leaves. Revision is not monotonic, so dropping one gene at a
   time establishes that only if each of the genes can do nothing but remove violations, and there
   is no witness to choose. */
#ifndef LAMARCK_EXACT_MINIMAL_H
#define LAMARCK_EXACT_MINIMAL_H

#include "eval/supports.h"
#include "exact/sat.h"

/* Replaces a revision from which no single gene can be dropped by a minimal subset, with its
   cheapest witness. Returns false if the solver needs more than `work`. It is then left with a
   revision no dearer, and so is an overdue job. */
bool make_minimal(const view *view, const support_source *supports, pool *owner, limb *revision,
                  uint64_t work);

#endif
