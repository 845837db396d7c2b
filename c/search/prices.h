/* Deriving all the goals of a monotone program cheaply.

   The price of an atom is that of the genes in its cheapest derivation, by Knuth's generalisation
   of Dijkstra's algorithm ("A generalization of Dijkstra's algorithm", 1977). The goal of least
   price gets the genes of its derivation, which are free from then on, and so lower other prices.
   On a graph this is the shortest path heuristic of Takahashi and Matsuyama (1980). */
#ifndef LAMARCK_SEARCH_PRICES_H
#define LAMARCK_SEARCH_PRICES_H

#include "network/monotone.h"

typedef struct pricer pricer;

pricer *pricer_create(pool *owner, const monotone_program *program);

/* Overwrites the chromosome, and adds to `work`. Returns false if a goal has no derivation. */
bool pricer_mend_all(pricer *pricer, const double *gene_prices, limb *chromosome, uint64_t *work);

#endif
