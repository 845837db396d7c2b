/* The order in which a sweep visits the members of a loop. */
#include "network/rails.h"

#include <stdlib.h>

/* `reader` has a positive literal for `read`, within the loop. */
typedef struct {
  rail read;
  uint32_t reader;
} link;

typedef VECTOR(link) link_vector;

static int compare_links(const void *one, const void *other) {
  const link *a = one, *b = other;
  if (a->read != b->read)
    return a->read < b->read ? -1 : 1;
  return (a->reader > b->reader) - (a->reader < b->reader);
}

static size_t first_link(const link_vector *links, rail read) {
  size_t low = 0, high = links->size;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (links->at[middle].read < read)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

/* Returns whether the member has a rule that needs nothing from the loop. */
static bool add_links(const rail_graph *graph, pool *scratch, rail member, uint32_t index,
                      link_vector *links) {
  const program *source = graph->source;
  bool supported = false;
  for (uint32_t r = source->first_rule[member / 2]; r < source->first_rule[member / 2 + 1]; r++) {
    size_t before = links->size;
    for (uint32_t i = source->first_literal[r]; i < source->first_literal[r + 1]; i++) {
      rail read = rail_read(graph, member, source->literals[i]);
      if (!(source->literals[i] & 1) && graph->component[read] == graph->component[member])
        PUSH(scratch, *links, (link){read, index});
    }
    supported |= links->size == before;
  }
  return supported;
}

void rails_order_loop(const rail_graph *graph, pool *scratch, rail *members, uint32_t count) {
  link_vector links = {0};
  rail *queue = NEW(scratch, rail, count);
  bool *queued = NEW(scratch, bool, count);
  uint32_t size = 0;
  for (uint32_t i = 0; i < count; i++)
    if ((queued[i] = add_links(graph, scratch, members[i], i, &links)))
      queue[size++] = members[i];
  if (links.size)
    qsort(links.at, links.size, sizeof(link), compare_links);
  for (uint32_t head = 0; head < size; head++)
    for (size_t i = first_link(&links, queue[head]);
         i < links.size && links.at[i].read == queue[head]; i++)
      if (!queued[links.at[i].reader]) {
        queued[links.at[i].reader] = true;
        queue[size++] = members[links.at[i].reader];
      }
  for (uint32_t i = 0; i < count; i++)
    if (!queued[i])
      queue[size++] = members[i];
  for (uint32_t i = 0; i < count; i++)
    members[i] = queue[i];
  pool_release(links.at);
  pool_release(queue);
  pool_release(queued);
}
