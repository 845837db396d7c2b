#include "base/pool.h"

#include <stdlib.h>

#include "base/job.h"

enum { CACHE_LINE = 64 };

/* The header of an allocation. `link` is the pointer that points here. */
typedef struct block {
  struct block *next, **link;
  void (*release)(void *);
  void *resource;
} block;

static size_t block_size(size_t count, size_t size) {
  size_t bytes;
  if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
    job_abort(ABORT_MEMORY);
  return sizeof(block) + bytes;
}

static void *attach(block *fresh) {
  *fresh->link = fresh;
  if (fresh->next)
    fresh->next->link = &fresh->next;
  return fresh + 1;
}

static void *adopt(pool *owner, block *fresh) {
  if (!fresh)
    job_abort(ABORT_MEMORY);
  *fresh = (block){.next = owner->first, .link = &owner->first};
  return attach(fresh);
}

void *pool_alloc(pool *owner, size_t count, size_t size) {
  return adopt(owner, calloc(1, block_size(count, size)));
}

void *pool_resize(pool *owner, void *items, size_t count, size_t size) {
  if (!items)
    return adopt(owner, malloc(block_size(count, size)));
  block *moved = realloc((block *)items - 1, block_size(count, size));
  if (!moved)
    job_abort(ABORT_MEMORY);
  return attach(moved);
}

void *pool_aligned(pool *owner, size_t count, size_t size) {
  char *start = pool_alloc(owner, block_size(count, size) + CACHE_LINE, 1);
  return start + (-(uintptr_t)start & (CACHE_LINE - 1));
}

void pool_release(void *items) {
  if (!items)
    return;
  block *old = (block *)items - 1;
  *old->link = old->next;
  if (old->next)
    old->next->link = old->link;
  free(old);
}

void pool_defer(pool *owner, void (*release)(void *), void *resource) {
  block *entry = malloc(sizeof(block));
  if (!entry)
    release(resource);
  adopt(owner, entry);
  owner->first->release = release;
  owner->first->resource = resource;
}

static void clear_child(void *child) {
  pool_clear(child);
}

pool *pool_child(pool *parent) {
  pool *child = NEW(parent, pool, 1);
  pool_defer(parent, clear_child, child);
  return child;
}

void pool_clear(pool *owner) {
  block *next = owner->first;
  owner->first = NULL;
  while (next) {
    block *old = next;
    next = old->next;
    if (old->release)
      old->release(old->resource);
    free(old);
  }
}
