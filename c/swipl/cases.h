/* Reading lists of observations. */
#ifndef LAMARCK_SWIPL_CASES_H
#define LAMARCK_SWIPL_CASES_H

#include "swipl/model.h"

/* Reads a list of cases, or a handle that cases_look_up/4 has filled for this model. Skips the
   observations that no atom stands for. */
case_list get_cases(const model *source, term_t cases, pool *owner);

#endif
