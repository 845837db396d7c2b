/* Scoring the genes of the listed stems, by inverting each stem in lanes of its own. */
#ifndef LAMARCK_PROBE_H
#define LAMARCK_PROBE_H

#include "search/survey.h"

/* Sets `mend` and `harm` from the first `count` of the survey's cases. A stem is tried only on
   those that it may mend. */
void probe_sample(survey *scan, size_t count);

/* Sets them from all the working set. */
void probe_working_set(survey *scan);

#endif
