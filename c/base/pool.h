/* Memory that is released together. An allocation succeeds or raises ABORT_MEMORY.

   A zeroed pool is empty. A pool that holds blocks must not be moved, and one thread uses it at a
   time. */
#ifndef LAMARCK_BASE_POOL_H
#define LAMARCK_BASE_POOL_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
  struct block *first;
} pool;

/* Zeroed room for `count` items. */
void *pool_alloc(pool *owner, size_t count, size_t size);

/* Like realloc(): what is added is not zeroed. */
void *pool_resize(pool *owner, void *items, size_t count, size_t size);

/* Zeroed and aligned to a cache line. It cannot be resized or released early. */
void *pool_aligned(pool *owner, size_t count, size_t size);

/* Releases one allocation early. Accepts NULL. */
void pool_release(void *items);

/* Calls release(resource) when the pool is cleared. Later entries go first, so the resource may use
   any memory that was allocated before this call. Releases it at once if no memory is left. */
void pool_defer(pool *owner, void (*release)(void *), void *resource);

/* A pool that can be cleared early, and is cleared with its parent. */
pool *pool_child(pool *parent);

void pool_clear(pool *owner);

#define NEW(owner, type, count) ((type *)pool_alloc((owner), (count), sizeof(type)))

/* A growing array. Zeroed, it is empty. */
#define VECTOR(type)                                                                               \
  struct {                                                                                         \
    type *at;                                                                                      \
    size_t size, room;                                                                             \
  }

#define RESERVE(owner, vector, count)                                                              \
  ((count) > (vector).room                                                                         \
       ? (void)((vector).at = pool_resize((owner), (vector).at, 2 * (size_t)(count) + 6,           \
                                          sizeof(__typeof__(*(vector).at))),                       \
                (vector).room = 2 * (size_t)(count) + 6)                                           \
       : (void)0)

/* The item must not itself change the vector. */
#define PUSH(owner, vector, ...)                                                                   \
  (RESERVE(owner, vector, (vector).size + 1), (vector).at[(vector).size] = (__VA_ARGS__),          \
   (void)(vector).size++)

typedef VECTOR(uint32_t) u32_vector;

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

#endif
