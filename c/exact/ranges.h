/* The least and the greatest code that quantities have, in any case, under the minimal revisions
   and the witnesses that fit them at the least cost. */
#ifndef LAMARCK_EXACT_RANGES_H
#define LAMARCK_EXACT_RANGES_H

#include "exact/sat.h"
#include "network/view.h"

enum { LEAST, GREATEST };

typedef struct {
  uint32_t atom;
  int64_t from;    /* the least is that of the codes from here on */
  int64_t ends[2]; /* the answer; the least is -1 if there is no such code */
} code_range;

/* What the view that is given to these must watch. */
const lists *digits_to_watch(pool *owner, const program *source, const code_range *ranges,
                             size_t count);

/* Finds both ends, or just the least. Returns VERDICT_NO if there is no revision, and
   VERDICT_UNKNOWN at the time limit. */
verdict find_ranges(pool *owner, const view *lanes, bool cheapest_only, bool both_ends,
                    code_range *ranges, size_t count, uint64_t *work);

/* In a view of one case: how much more than the cheapest revision one costs that puts the quantity
   outside its range. INT64_MAX if none does, or if that is too hard to tell. */
int64_t cost_of_leaving(pool *owner, const view *lanes, code_range range, uint64_t *work);

#endif
