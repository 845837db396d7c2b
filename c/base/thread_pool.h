/* Threads that share out numbered tasks. The calling thread works too. */
#ifndef LAMARCK_BASE_THREAD_POOL_H
#define LAMARCK_BASE_THREAD_POOL_H

#include "base/pool.h"

typedef struct thread_pool thread_pool;

/* Threads for the current job. Threads start when first needed and end with the pool, which must
   be cleared while that job lives. */
thread_pool *thread_pool_create(pool *owner, uint32_t count);

/* Runs task(context, i) for each i below `count`. An abort in any task is raised here, once all
   threads are idle. Tasks must not share a pool. */
void thread_pool_run(thread_pool *threads, uint32_t count, void (*task)(void *context, uint32_t i),
                     void *context);

#endif
