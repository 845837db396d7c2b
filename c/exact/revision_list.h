/* Revisions by their members, each once. Zeroed but for its owner, it has none. */
#ifndef LAMARCK_EXACT_REVISION_LIST_H
#define LAMARCK_EXACT_REVISION_LIST_H

#include "network/view.h"

typedef struct {
  pool *owner;
  lists members;
  VECTOR(int64_t) costs;
  hash_index index;
} revision_list;

/* Its number, or NO_ITEM. */
uint32_t revision_list_find(const revision_list *all, const view *view, const limb *revision);

/* Returns false if it has the revision already. */
bool revision_list_add(revision_list *all, const view *view, const limb *revision);

/* Sets the members of one in a chromosome. */
void revision_list_get(const revision_list *all, uint32_t which, limb *chromosome);

#endif
