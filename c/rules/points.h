/* Values of a numeric column, each with something known of its row. */
#ifndef LAMARCK_RULES_POINTS_H
#define LAMARCK_RULES_POINTS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  double value; /* not NaN */
  int64_t mark;
} point;

/* By value. Equal values come in any order. */
void points_sort(point *points, size_t count);

#ifdef __cplusplus
}
#endif

#endif
