/* Dates and times: 2024-03-01T14:05:00Z, 1/3/2024 2:05 PM, 01.03.24, 1 Mar 2024, 14:05.

   prolog/lamarck/table/values.pl reads the values of examples in the same way. */
#ifndef LAMARCK_TABLE_INSTANT_H
#define LAMARCK_TABLE_INSTANT_H

#include "table/table.h"

typedef struct {
  scale scale;
  double
      value[DATE_ORDERS]; /* as a cell, if its numbers are in that order; NaN if they cannot be */
} instant;

/* Whether the text is a date, in some order, or a time. One without a zone is taken as it stands.
 */
bool instant_read(span text, instant *found);

#endif
