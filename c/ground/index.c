#include "ground/index.h"

enum { FIRST_ROOM = 64 };

static void place(hash_index *index, index_slot slot) {
  size_t at = slot.hash;
  while (index->slots[at & (index->room - 1)].successor)
    at++;
  index->slots[at & (index->room - 1)] = slot;
  index->count++;
}

void index_add(pool *owner, hash_index *index, uint32_t hash, uint32_t item) {
  if (2 * index->count >= index->room) {
    size_t room = MAX(2 * index->room, FIRST_ROOM);
    hash_index larger = {.slots = NEW(owner, index_slot, room), .room = room};
    for (size_t i = 0; i < index->room; i++)
      if (index->slots[i].successor)
        place(&larger, index->slots[i]);
    pool_release(index->slots);
    *index = larger;
  }
  place(index, (index_slot){hash, item + 1});
}
