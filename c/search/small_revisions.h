/* A search of all the small revisions, for when the agents have stalled far above the bound. With
   few cases and many parities, a revision of three genes may have no neighbour that looks any
   better than one of thirty. */
#ifndef LAMARCK_SEARCH_SMALL_REVISIONS_H
#define LAMARCK_SEARCH_SMALL_REVISIONS_H

#include "search/incumbent.h"
#include "search/statistics.h"

/* Raises the incumbent's bound as far as the work allows, and offers the cheapest if it gets there.
 */
operator_statistics try_small_revisions(pool *parent, const view *joint, incumbent *incumbent,
                                        uint64_t work);

#endif
