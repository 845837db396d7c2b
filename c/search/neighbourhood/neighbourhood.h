/* The neighbourhood of a chromosome: what flipping each gene would do to the penalties.

     working_set.h         the cases that are looked at, and the chromosome's values in them
     constraint_weights.h  how much each constraint and case counts
     shortlist.h           which stems are worth scoring
     flip_scores.h         their scores */
#ifndef LAMARCK_SEARCH_NEIGHBOURHOOD_NEIGHBOURHOOD_H
#define LAMARCK_SEARCH_NEIGHBOURHOOD_NEIGHBOURHOOD_H

#include "search/neighbourhood/shortlist.h"

typedef struct {
  uint32_t gene, stem;
  uint64_t effect;  /* a hash of the cases in which it inverts its stem */
  float mend, harm; /* the weight of the penalties that it clears, and of those that it raises */
} move;

typedef struct {
  working_set *cases;
  constraint_weights *weights;
  flip_scores *scores;
  shortlist *shortlist;
  VECTOR(move) moves; /* exact on the working set */
} neighbourhood;

neighbourhood *neighbourhood_create(learner *learner, const stem_map *stems);

/* Lists the moves from the chromosome that the working set has last read: dropping each of its
   genes, and the additions that mend most. `caution` is what harm weighs against mending. */
void neighbourhood_score(neighbourhood *neighbourhood, const limb *chromosome, float caution,
                         rng *random);

#endif
