/* Threads that share out numbered tasks. The calling thread works too. */
#ifndef LAMARCK_CREW_H
#define LAMARCK_CREW_H

#include "base/pool.h"

typedef struct crew crew;

/* A crew for the current watch. Threads start when first needed and end with the pool, which must
   be cleared while that watch lives. */
crew *crew_create(pool *owner, uint32_t threads);

/* Runs task(context, i) for each i below `count`. A fault in any task is raised here, once all
   threads are idle. Tasks must not share a pool. */
void crew_run(crew *team, uint32_t count, void (*task)(void *context, uint32_t i), void *context);

#endif
