/* Strongly connected components by Tarjan's algorithm, on stacks of its own. */
#ifndef LAMARCK_NETWORK_COMPONENTS_H
#define LAMARCK_NETWORK_COMPONENTS_H

#include <stdbool.h>

#include "base/pool.h"

typedef struct {
  uint32_t vertex, low;
  size_t pending; /* how many successors were pending before its own */
  bool self_loop;
} component_visit;

typedef struct {
  pool *owner;
  void *context;
  /* Called once for each vertex reached. The last that it appends is followed first. */
  void (*add_successors)(void *context, uint32_t vertex, u32_vector *successors);
  /* Called for each component, after those that it leads to. A `loop` leads to itself. */
  void (*close)(void *context, const uint32_t *members, uint32_t count, bool loop);
  uint32_t *place; /* a zero for each vertex at first; then its place on `open`, from 1 */
  u32_vector open, pending;
  VECTOR(component_visit) path;
} component_walk;

/* Closes the components that the root leads to, unless an earlier call has. */
void components_from(component_walk *walk, uint32_t root);

#endif
