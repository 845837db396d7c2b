// qsort() takes three times as long, which on a small table is a third of all the learning.
#include "rules/points.h"

#include <algorithm>

void points_sort(point *points, size_t count) {
  std::sort(points, points + count,
            [](const point &one, const point &other) { return one.value < other.value; });
}
