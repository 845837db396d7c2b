/* Genes that a search for one cheapest revision can do without. */
#ifndef LAMARCK_DOMINANCE_H
#define LAMARCK_DOMINANCE_H

#include "logic/view.h"

/* A view with the same least cost, whose revisions are revisions of the given one.

   Suppose that a gene does nothing but invert a node, and that all paths from other genes to the
   constraints pass through that node. With one case the node has one value, which the first gene
   can set alone, so the others are needless unless they are cheaper. */
const view *without_dominated_genes(pool *owner, const view *part);

#endif
