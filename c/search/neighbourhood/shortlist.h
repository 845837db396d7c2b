/* Choosing the stems that are worth scoring exactly.

   Those that can reach a violation in a few sampled cases are narrowed down in up to three rounds:
   by support sets if there are loops, into which relevance cannot see; by the contrast between the
   violations and the other constraints that they reach, as in spectrum-based fault localisation
   (Jones and Harrold, 2005); and by a race on those cases. */
#ifndef LAMARCK_SEARCH_NEIGHBOURHOOD_SHORTLIST_H
#define LAMARCK_SEARCH_NEIGHBOURHOOD_SHORTLIST_H

#include "search/neighbourhood/flip_scores.h"

typedef struct shortlist shortlist;

shortlist *shortlist_create(working_set *cases, flip_scores *scores);

/* The stems of the chromosome's genes and those that promise to mend most, in ascending order and
   good until the next call. `caution` is what harm weighs against mending. */
u32_vector shortlist_choose(shortlist *shortlist, const limb *chromosome, float caution,
                            rng *random);

/* Lets more stems race from now on, or fewer. */
void shortlist_adjust_breadth(shortlist *shortlist, bool wider);

#endif
