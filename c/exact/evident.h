/* Cores that need no solver: constraints that simply want one of some genes. */
#ifndef LAMARCK_EXACT_EVIDENT_H
#define LAMARCK_EXACT_EVIDENT_H

#include "eval/supports.h"

/* Sets of genes, each ended by END_OF_SET, of which every revision has at least one gene. */
u32_vector evident_cores(pool *owner, const view *view);

#endif
