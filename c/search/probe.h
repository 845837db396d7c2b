/* Scoring the genes of the listed stems, by inverting each stem in lanes of its own. */
#ifndef LAMARCK_PROBE_H
#define LAMARCK_PROBE_H

#include "search/survey.h"

/* Sets `mend` and `harm` from the first `count` of the survey's cases. */
void probe_cases(survey *scan, size_t count);

/* Sets them from all the working set. Overwrites the survey's cases. */
void probe_working_set(survey *scan);

#endif
