#include "base/hash_index.h"

#include <assert.h>

#include "base/job.h"

enum { FIRST_ROOM = 64, POLL_MASK = 0xfffff };

static void place(hash_index *index, index_slot slot) {
  size_t at = slot.hash;
  while (index->slots[at & (index->room - 1)].successor)
    at++;
  index->slots[at & (index->room - 1)] = slot;
  index->count++;
}

void index_reserve(pool *owner, hash_index *index, size_t count) {
  size_t room = MAX(index->room, FIRST_ROOM);
  while (room < 2 * count)
    room *= 2;
  if (room == index->room)
    return;
  hash_index larger = {.slots = NEW(owner, index_slot, room), .room = room};
  for (size_t i = 0; i < index->room; i++) {
    if ((i & POLL_MASK) == POLL_MASK)
      job_poll();
    if (index->slots[i].successor)
      place(&larger, index->slots[i]);
  }
  pool_release(index->slots);
  *index = larger;
}

void index_add(pool *owner, hash_index *index, uint32_t hash, uint32_t item) {
  assert(item != NO_ITEM);
  if (2 * index->count >= index->room)
    index_reserve(owner, index, index->count + 1);
  place(index, (index_slot){hash, item + 1});
  assert(2 * index->count <= index->room && !(index->room & (index->room - 1)));
}
