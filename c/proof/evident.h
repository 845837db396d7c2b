/* Cores that need no solver: constraints that simply want one of some genes. */
#ifndef LAMARCK_EVIDENT_H
#define LAMARCK_EVIDENT_H

#include "logic/supports.h"

/* Sets of genes, each ended by END_OF_SET, of which every revision has at least one gene. */
u32_vector evident_cores(pool *owner, const view *part);

#endif
