/* The transport over MPI. It is a shared object of its own, so that the pack loads where MPI is
   absent, and it reaches the rest only through the host that it is started with.

   Before each collective the ranks tell each other what they are about to do. That one exchange has
   the same shape whatever follows, so ranks that disagree find out instead of waiting for ever. */
#ifndef LAMARCK_MPI_WORLD_H
#define LAMARCK_MPI_WORLD_H

#include "base/transport.h"

typedef enum { STEP_SHARE, STEP_SUM, STEP_GATHER, STEP_HALT } world_step;

/* Each of these may unwind, and the last two must. After that the world can only be abandoned. */
typedef struct {
  void (*poll)(void);
  void (*out_of_step)(world_step mine, uint32_t other_rank, world_step theirs);
  void (*too_large)(void);
} world_host;

/* One thread makes all the calls. */
typedef struct {
  /* Joins the job, once however often it is called. NULL if memory is lacking. */
  const transport *(*start)(const world_host *host);
  /* Waits until every rank has come to the same step. */
  void (*meet)(world_step step);
  /* Leaves the job once all ranks do. If a collective was left unfinished, abandons it instead. */
  void (*finish)(void);
  /* Ends every rank, and does not return. */
  void (*abandon)(int status);
} world;

__attribute__((visibility("default"))) extern const world lamarck_world;

#endif
