/* Enumeration by the prover: each revision that it proves cheapest is then excluded with its
   supersets, and the proof goes on from where it was. */
#include "exact/enumerator.h"

#include <assert.h>

#include "exact/minimal.h"
#include "exact/prover.h"

typedef struct {
  enumerator interface;
  relaxation *relaxation;
  prover *prover;
  bool cheapest_only;
  bool ties; /* a cheapest revision need not be minimal */
  int64_t limit;
} proving_enumerator;

static verdict prove_next(enumerator *interface, pool *scratch, limb *revision) {
  proving_enumerator *self = (proving_enumerator *)interface;
  relaxation *relaxation = self->relaxation;
  verdict found = prover_cheapest(self->prover, self->limit);
  if (found != VERDICT_YES)
    return found;
  if (!self->ties) {
    bits_copy(revision, relaxation->candidate, interface->view->limbs);
    relaxation_exclude(relaxation, revision);
  } else if (!prover_shrink(self->prover, scratch, revision)) {
    return VERDICT_UNKNOWN;
  }
  assert(view_cost(interface->view, revision) == prover_lower_bound(self->prover));
  if (self->cheapest_only)
    self->limit = prover_lower_bound(self->prover) + 1;
  return found;
}

enumerator *enumerator_create(pool *owner, const view *view, const support_source *supports,
                              bool cheapest_only) {
  proving_enumerator *self = NEW(owner, proving_enumerator, 1);
  self->interface = (enumerator){view, prove_next};
  self->relaxation = relaxation_create(owner, view, supports);
  self->prover = prover_create(owner, self->relaxation, NULL);
  self->cheapest_only = cheapest_only;
  self->limit = INT64_MAX;
  self->ties = subset_may_tie(view, view->relevant);
  return &self->interface;
}
