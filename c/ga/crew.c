#include "ga/crew.h"

#include <pthread.h>
#include <signal.h>
#include <time.h>

#include "base/fault.h"

enum { POLL_NANOSECONDS = 5000000, SECOND = 1000000000 };

struct crew {
  pthread_mutex_t lock;
  pthread_cond_t posted, finished;
  watch *job;
  pthread_t *helpers;
  uint32_t wanted, started;
  bool closing;
  /* The current batch: `next` is the first task not taken, `open` counts those not finished. */
  void (*task)(void *, uint32_t);
  void *context;
  uint32_t count, next, open;
};

typedef struct {
  const crew *team;
  uint32_t index;
} turn;

static void perform(void *argument) {
  const turn *mine = argument;
  watch_poll();
  mine->team->task(mine->team->context, mine->index);
}

/* Called, and returns, with the lock held. */
static void take_tasks(crew *team, bool owner) {
  while (team->next < team->count) {
    turn mine = {team, team->next++};
    pthread_mutex_unlock(&team->lock);
    fault_guard(team->job, owner, perform, &mine);
    pthread_mutex_lock(&team->lock);
    if (--team->open == 0)
      pthread_cond_signal(&team->finished);
  }
}

static void *help(void *argument) {
  crew *team = argument;
  pthread_mutex_lock(&team->lock);
  for (take_tasks(team, false); !team->closing; take_tasks(team, false))
    pthread_cond_wait(&team->posted, &team->lock);
  pthread_mutex_unlock(&team->lock);
  if (team->job->worker_ends)
    team->job->worker_ends();
  return NULL;
}

/* Helpers block signals, so that Ctrl-C reaches Prolog. If one cannot start, the rest do its work.
 */
static void hire(crew *team, uint32_t helpers) {
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  while (team->started < helpers &&
         pthread_create(&team->helpers[team->started], NULL, help, team) == 0)
    team->started++;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static void dismiss(void *argument) {
  crew *team = argument;
  pthread_mutex_lock(&team->lock);
  team->closing = true;
  pthread_cond_broadcast(&team->posted);
  pthread_mutex_unlock(&team->lock);
  for (uint32_t i = 0; i < team->started; i++)
    pthread_join(team->helpers[i], NULL);
  pthread_cond_destroy(&team->posted);
  pthread_cond_destroy(&team->finished);
  pthread_mutex_destroy(&team->lock);
}

crew *crew_create(pool *owner, uint32_t threads) {
  crew *team = NEW(owner, crew, 1);
  team->job = watch_current();
  team->wanted = threads ? threads - 1 : 0;
  team->helpers = NEW(owner, pthread_t, team->wanted);
  pthread_mutex_init(&team->lock, NULL);
  pthread_cond_init(&team->posted, NULL);
  pthread_cond_init(&team->finished, NULL);
  pool_defer(owner, dismiss, team);
  return team;
}

static void await_helpers(crew *team) {
  while (team->open) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += (until.tv_nsec + POLL_NANOSECONDS) / SECOND;
    until.tv_nsec = (until.tv_nsec + POLL_NANOSECONDS) % SECOND;
    pthread_cond_timedwait(&team->finished, &team->lock, &until);
    pthread_mutex_unlock(&team->lock);
    watch_stopped();
    pthread_mutex_lock(&team->lock);
  }
}

void crew_run(crew *team, uint32_t count, void (*task)(void *, uint32_t), void *context) {
  if (count > team->started + 1 && team->started < team->wanted)
    hire(team, MIN(team->wanted, count - 1));
  pthread_mutex_lock(&team->lock);
  team->task = task;
  team->context = context;
  team->count = team->open = count;
  team->next = 0;
  pthread_cond_broadcast(&team->posted);
  take_tasks(team, true);
  await_helpers(team);
  pthread_mutex_unlock(&team->lock);
  watch_poll();
}
