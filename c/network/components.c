#include "network/components.h"

#include "base/job.h"

#define CLOSED UINT32_MAX

enum { POLL_MASK = 0x3fff };

static void enter(component_walk *walk, uint32_t vertex) {
  if (!(vertex & POLL_MASK))
    job_poll();
  PUSH(walk->owner, walk->open, vertex);
  walk->place[vertex] = (uint32_t)walk->open.size;
  PUSH(walk->owner, walk->path,
       (component_visit){vertex, walk->place[vertex], walk->pending.size, false});
  walk->add_successors(walk->context, vertex, &walk->pending);
}

static void leave(component_walk *walk) {
  component_visit done = walk->path.at[--walk->path.size];
  if (done.low < walk->place[done.vertex]) {
    component_visit *parent = &walk->path.at[walk->path.size - 1];
    parent->low = MIN(parent->low, done.low);
    return;
  }
  uint32_t first = done.low - 1, count = (uint32_t)walk->open.size - first;
  walk->close(walk->context, walk->open.at + first, count, count > 1 || done.self_loop);
  while (walk->open.size > first)
    walk->place[walk->open.at[--walk->open.size]] = CLOSED;
}

void components_from(component_walk *walk, uint32_t root) {
  if (!walk->place[root])
    enter(walk, root);
  while (walk->path.size) {
    component_visit *top = &walk->path.at[walk->path.size - 1];
    if (walk->pending.size == top->pending) {
      leave(walk);
      continue;
    }
    uint32_t next = walk->pending.at[--walk->pending.size];
    top->self_loop |= next == top->vertex;
    if (walk->place[next])
      top->low = MIN(top->low, walk->place[next]);
    else
      enter(walk, next);
  }
}
