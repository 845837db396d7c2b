#include "rules/gather.h"

#include <string.h>

void *gather(pool *owner, const transport *link, void *items, size_t *count, size_t size) {
  if (link->ranks == 1)
    return items;
  size_t *counts = NEW(owner, size_t, link->ranks), most = 1;
  counts[link->rank] = *count;
  link->share(counts, sizeof *counts, link->ranks);
  for (uint32_t rank = 0; rank < link->ranks; rank++)
    most = MAX(most, counts[rank]);
  char *all = pool_alloc(owner, link->ranks * most, size);
  if (*count)
    memcpy(all + link->rank * most * size, items, *count * size);
  link->share(all, most * size, link->ranks);
  *count = 0;
  for (uint32_t rank = 0; rank < link->ranks; rank++) {
    memmove(all + *count * size, all + rank * most * size, counts[rank] * size);
    *count += counts[rank];
  }
  pool_release(counts);
  return all;
}

void gather_sums(pool *scratch, const transport *link, double *values, size_t count) {
  size_t total = count;
  const double *all = gather(scratch, link, values, &total, sizeof *values);
  for (size_t i = 0; count && i < total; i++)
    values[i % count] = all[i] + (i < count ? 0 : values[i % count]);
}
