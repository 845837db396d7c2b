#include "mpi/world.h"

#include <limits.h>
#include <mpi.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct {
  uint64_t step, size, count;
} intent;

static const world_host *host;
static transport link;
static intent *intents;       /* one for each rank */
static MPI_Request *requests; /* likewise */
static bool unfinished;       /* MPI may still hold buffers that have been released */

static void abandon(int status) {
  MPI_Abort(MPI_COMM_WORLD, status);
}

/* MPI's own waiting spins, and cannot be interrupted. A short wait here yields the core; a longer
   one sleeps for a small share of the time that it has lasted, which bounds what sleeping adds. */
static void await(uint32_t count) {
  const double shortest_nap = 2e-5, longest_nap = 2e-3, share_slept = 0.125;
  double start = MPI_Wtime();
  for (;;) {
    int done = 0;
    MPI_Testall((int)count, requests, &done, MPI_STATUSES_IGNORE);
    if (done)
      return;
    double nap = (MPI_Wtime() - start) * share_slept;
    if (nap < shortest_nap) {
      sched_yield();
    } else {
      host->poll();
      struct timespec pause = {.tv_nsec = (long)(1e9 * (nap < longest_nap ? nap : longest_nap))};
      nanosleep(&pause, NULL);
    }
  }
}

static void begin(intent mine) {
  if (unfinished)
    abandon(EXIT_FAILURE);
  unfinished = true;
  if (mine.size > INT_MAX || mine.count > INT_MAX)
    host->too_large();
  intents[link.rank] = mine;
  MPI_Iallgather(MPI_IN_PLACE, 0, MPI_BYTE, intents, sizeof(intent), MPI_BYTE, MPI_COMM_WORLD,
                 requests);
  await(1);
  for (uint32_t rank = 0; rank < link.ranks; rank++)
    if (memcmp(&intents[rank], &mine, sizeof mine) != 0)
      host->out_of_step((world_step)mine.step, rank, (world_step)intents[rank].step);
}

static void end(uint32_t pending) {
  await(pending);
  unfinished = false;
}

static void meet(world_step step) {
  begin((intent){.step = step});
  end(0);
}

/* Each rank broadcasts its records from where they lie, a stride of `ranks` apart. */
static void share(void *records, size_t size, size_t count) {
  begin((intent){STEP_SHARE, size, count});
  uint32_t rank = 0;
  for (; rank < link.ranks && rank < count; rank++) {
    MPI_Datatype owned;
    MPI_Type_create_hvector((int)((count - rank + link.ranks - 1) / link.ranks), (int)size,
                            (MPI_Aint)(size * link.ranks), MPI_BYTE, &owned);
    MPI_Type_commit(&owned);
    MPI_Ibcast((char *)records + rank * size, 1, owned, (int)rank, MPI_COMM_WORLD, &requests[rank]);
    MPI_Type_free(&owned);
  }
  end(rank);
}

static void sum(int64_t *values, size_t count) {
  begin((intent){STEP_SUM, sizeof *values, count});
  MPI_Iallreduce(MPI_IN_PLACE, values, (int)count, MPI_INT64_T, MPI_SUM, MPI_COMM_WORLD, requests);
  end(1);
}

/* The threads that MPI starts inherit blocked signals, so that Prolog's reach Prolog. */
static void join(void) {
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  int provided = 0, rank = 0, ranks = 0;
  MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  link = (transport){(uint32_t)rank, (uint32_t)ranks, share, sum};
  intents = calloc(link.ranks, sizeof(intent));
  requests = calloc(link.ranks, sizeof(MPI_Request));
}

static const transport *start(const world_host *caller) {
  if (!host)
    join();
  host = caller;
  return intents && requests ? &link : NULL;
}

static void finish(void) {
  meet(STEP_HALT);
  MPI_Finalize();
}

const world lamarck_world = {start, meet, finish, abandon};
