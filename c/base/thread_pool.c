#include "base/thread_pool.h"

#include <pthread.h>
#include <signal.h>
#include <time.h>

#include "base/job.h"

enum { POLL_NANOSECONDS = 5000000, SECOND = 1000000000 };

struct thread_pool {
  pthread_mutex_t lock;
  pthread_cond_t posted, finished;
  job_control *job;
  pthread_t *helpers;
  uint32_t wanted, started;
  bool closing;
  /* The current batch: `next` is the first task not taken, `open` counts those not finished. */
  void (*task)(void *, uint32_t);
  void *context;
  uint32_t count, next, open;
};

typedef struct {
  const thread_pool *threads;
  uint32_t index;
} turn;

static void perform(void *argument) {
  const turn *mine = argument;
  job_poll();
  mine->threads->task(mine->threads->context, mine->index);
}

/* Called, and returns, with the lock held. */
static void take_tasks(thread_pool *threads, bool owner) {
  while (threads->next < threads->count) {
    turn mine = {threads, threads->next++};
    pthread_mutex_unlock(&threads->lock);
    job_guard(threads->job, owner, perform, &mine);
    pthread_mutex_lock(&threads->lock);
    if (--threads->open == 0)
      pthread_cond_signal(&threads->finished);
  }
}

static void *help(void *argument) {
  thread_pool *threads = argument;
  pthread_mutex_lock(&threads->lock);
  for (take_tasks(threads, false); !threads->closing; take_tasks(threads, false))
    pthread_cond_wait(&threads->posted, &threads->lock);
  pthread_mutex_unlock(&threads->lock);
  if (threads->job->worker_ends)
    threads->job->worker_ends();
  return NULL;
}

/* Helpers block signals, so that Ctrl-C reaches Prolog. If one cannot start, the rest do its work.
 */
static void hire(thread_pool *threads, uint32_t helpers) {
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  while (threads->started < helpers &&
         pthread_create(&threads->helpers[threads->started], NULL, help, threads) == 0)
    threads->started++;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static void dismiss(void *argument) {
  thread_pool *threads = argument;
  pthread_mutex_lock(&threads->lock);
  threads->closing = true;
  pthread_cond_broadcast(&threads->posted);
  pthread_mutex_unlock(&threads->lock);
  for (uint32_t i = 0; i < threads->started; i++)
    pthread_join(threads->helpers[i], NULL);
  pthread_cond_destroy(&threads->posted);
  pthread_cond_destroy(&threads->finished);
  pthread_mutex_destroy(&threads->lock);
}

thread_pool *thread_pool_create(pool *owner, uint32_t count) {
  thread_pool *threads = NEW(owner, thread_pool, 1);
  threads->job = job_current();
  threads->wanted = count ? count - 1 : 0;
  threads->helpers = NEW(owner, pthread_t, threads->wanted);
  pthread_mutex_init(&threads->lock, NULL);
  pthread_cond_init(&threads->posted, NULL);
  pthread_cond_init(&threads->finished, NULL);
  pool_defer(owner, dismiss, threads);
  return threads;
}

static void await_helpers(thread_pool *threads) {
  while (threads->open) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += (until.tv_nsec + POLL_NANOSECONDS) / SECOND;
    until.tv_nsec = (until.tv_nsec + POLL_NANOSECONDS) % SECOND;
    pthread_cond_timedwait(&threads->finished, &threads->lock, &until);
    pthread_mutex_unlock(&threads->lock);
    job_stopped();
    pthread_mutex_lock(&threads->lock);
  }
}

void thread_pool_run(thread_pool *threads, uint32_t count, void (*task)(void *, uint32_t),
                     void *context) {
  if (count > threads->started + 1 && threads->started < threads->wanted)
    hire(threads, MIN(threads->wanted, count - 1));
  pthread_mutex_lock(&threads->lock);
  threads->task = task;
  threads->context = context;
  threads->count = threads->open = count;
  threads->next = 0;
  pthread_cond_broadcast(&threads->posted);
  take_tasks(threads, true);
  await_helpers(threads);
  pthread_mutex_unlock(&threads->lock);
  job_poll();
}
