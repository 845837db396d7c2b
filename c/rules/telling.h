/* Columns of many words, each of which has too few rows to stand out by itself. Together they may
   decide the class, which shows only on enough rows and at a low price. */
#ifndef LAMARCK_RULES_TELLING_H
#define LAMARCK_RULES_TELLING_H

#include "rules/coverage.h"

/* The most words that such a column has, of those that tell something of the class; or 0. */
uint32_t telling_words(coverage *coverage);

#endif
