/* Choosing the stems that are worth scoring exactly. */
#ifndef LAMARCK_SHORTLIST_H
#define LAMARCK_SHORTLIST_H

#include "search/survey.h"

/* Lists the stems of the chromosome's genes, and those that promise to mend most. */
void shortlist(survey *scan, const limb *chromosome, rng *random);

#endif
