/* A view with all its cases written out, each with genes of its own for its witness.

   Such a view has one case and no free input, so whatever searches for genes searches for the
   witness too. That suits a model in which many unobservables matter at once. */
#ifndef LAMARCK_NETWORK_FLAT_H
#define LAMARCK_NETWORK_FLAT_H

#include "network/view.h"

/* With `pruned`, a constraint is left out of a case in which an unobservable that nothing else
   reads can always satisfy it. A witness then says nothing of that unobservable. */
view *view_flatten(pool *owner, const view *whole, bool pruned);

/* The same for many cases that each observe little, in time linear in what their observations
   reach. NULL if they are not such. A violation that no observation of a case bears on is listed
   once. */
view *view_flatten_sparse(pool *parent, const view *whole);

/* For these two: a flat view with no penalties yet, and completing it once it has its violations.
 */
view *flat_view_on(pool *owner, const view *whole, const network *net);
void flat_view_close(pool *owner, view *flat, const penalty *others, size_t count);

#endif
