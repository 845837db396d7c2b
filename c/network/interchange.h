/* Interchangeable genes: those that the network only ever asks for together, as whether any of them
   is set. A minimal revision has one of a class at most, and any other would do as well. */
#ifndef LAMARCK_NETWORK_INTERCHANGE_H
#define LAMARCK_NETWORK_INTERCHANGE_H

#include "network/view.h"

/* Clears in `needed` all the members of each class but the cheapest that it has. */
void drop_interchangeable(pool *scratch, const view *view, limb *needed);

#endif
