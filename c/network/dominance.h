/* Genes that a search for one cheapest revision can do without. */
#ifndef LAMARCK_NETWORK_DOMINANCE_H
#define LAMARCK_NETWORK_DOMINANCE_H

#include "network/view.h"

/* The genes to which the view can be restricted without raising its least cost. This is the
   dominator argument of Metodi, Stern, Kalech and Codish, "A novel SAT-based approach to model
   based diagnosis", JAIR 51, 2014.

   Suppose that a gene does nothing but invert a node, and that all paths from other genes to the
   constraints pass through that node. With one case the node has one value, which the first gene
   can set alone, so the others are needless unless they are cheaper. The same holds of any number
   of cases if the gene inverts the node in just those in which an unobservable says so. */
const limb *undominated_genes(pool *owner, const view *view);

#endif
