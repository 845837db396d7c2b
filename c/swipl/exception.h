/* Passing Prolog's exceptions through C. */
#ifndef LAMARCK_SWIPL_EXCEPTION_H
#define LAMARCK_SWIPL_EXCEPTION_H

#include <gmp.h> /* first, or SWI-Prolog.h leaves out its GMP interface */

#include <SWI-Prolog.h>

#include "base/job.h"

/* Unwinds unless a PL_ call succeeded: the predicate throws what is pending, or fails. */
static inline void must(int succeeded) {
  if (!succeeded)
    job_abort(ABORT_HOST);
}

/* Raises a recorded exception unless one is pending, erases the record, and returns false. */
bool throw_recorded(record_t record);

#endif
