/* Constraints and cases that stay violated get heavier, until a move that mends them wins. */
#ifndef LAMARCK_PRESSURE_H
#define LAMARCK_PRESSURE_H

#include "search/survey.h"

/* Presses on what the chromosome last read violates. */
void pressure_raise(survey *scan);

void pressure_ease(survey *scan);

#endif
