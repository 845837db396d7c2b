/* How the processes of a job share data. Item i of anything that is spread, such as agents, lives
   on rank i mod ranks. Every rank makes the same calls in the same order. */
#ifndef LAMARCK_BASE_TRANSPORT_H
#define LAMARCK_BASE_TRANSPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  uint32_t rank, ranks;
  /* `records` holds `count` records of `size` bytes. Fills in those of the other ranks. */
  void (*share)(void *records, size_t size, size_t count);
  /* Replaces each value by its sum over the ranks. */
  void (*sum)(int64_t *values, size_t count);
} transport;

/* One process, whose threads see each other's records in memory. */
extern const transport thread_transport;

static inline bool transport_owns(const transport *link, size_t item) {
  return item % link->ranks == link->rank;
}

/* Whether the condition holds on any rank: how ranks agree on a time limit. */
bool transport_any(const transport *link, bool condition);

#endif
