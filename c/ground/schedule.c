#include "ground/schedule.h"

#include <assert.h>

enum { MAX_FRAMES = 10000 };

static void depend_on(schedule *schedule, uint32_t position) {
  assert(schedule->frames.size > 0 && position < schedule->incomplete.size);
  frame *innermost = &schedule->frames.at[schedule->frames.size - 1];
  innermost->oldest = MIN(innermost->oldest, position);
}

bool schedule_enter(schedule *schedule, uint32_t subgoal, bool may_put_off) {
  assert(schedule->found->entries.at[subgoal].state == SUBGOAL_UNCALLED);
  store *found = schedule->found;
  entry *call = &found->entries.at[subgoal];
  call->state = SUBGOAL_INCOMPLETE;
  call->position = (uint32_t)schedule->incomplete.size;
  PUSH(found->owner, schedule->incomplete, subgoal);
  size_t depth = schedule->frames.size;
  size_t base = may_put_off && depth ? schedule->frames.at[depth - 1].base : depth;
  if (depth - base >= MAX_FRAMES) {
    depend_on(schedule, found->entries.at[schedule->frames.at[base].subgoal].position);
    return false;
  }
  PUSH(found->owner, schedule->frames,
       (frame){subgoal, call->position, schedule->agenda.size, base});
  return true;
}

static void enqueue(schedule *schedule, uint32_t waiting) {
  if (!schedule->consumers.at[waiting].queued)
    PUSH(schedule->found->owner, schedule->agenda, waiting);
  schedule->consumers.at[waiting].queued = true;
}

consumer *schedule_wait(schedule *schedule, uint32_t subgoal, size_t bytes) {
  assert(subgoal == NO_ITEM || schedule->found->entries.at[subgoal].state == SUBGOAL_INCOMPLETE);
  store *found = schedule->found;
  bytes = MIN(bytes + sizeof(consumer), INT32_MAX);
  store_spend(found, bytes);
  if (!schedule->unused.size) {
    PUSH(found->owner, schedule->unused, (uint32_t)schedule->consumers.size);
    PUSH(found->owner, schedule->consumers, (consumer){0});
  }
  uint32_t index = schedule->unused.at[--schedule->unused.size];
  consumer *fresh = &schedule->consumers.at[index];
  *fresh = (consumer){.subgoal = subgoal, .bytes = bytes & INT32_MAX};
  if (subgoal == NO_ITEM) {
    enqueue(schedule, index);
    return fresh;
  }
  entry *call = &found->entries.at[subgoal];
  fresh->seen = call->answer_count;
  fresh->previous = call->last_consumer;
  call->last_consumer = index;
  depend_on(schedule, call->position);
  return fresh;
}

void schedule_answer(schedule *schedule, uint32_t subgoal, uint32_t atom) {
  if (!store_add_answer(schedule->found, subgoal, atom))
    return;
  for (uint32_t waiting = schedule->found->entries.at[subgoal].last_consumer; waiting != NO_ITEM;
       waiting = schedule->consumers.at[waiting].previous)
    enqueue(schedule, waiting);
}

void schedule_drop(schedule *schedule, consumer *done) {
  assert(done->closure && !done->queued);
  schedule->release(done->closure);
  done->closure = NULL;
  schedule->found->space += done->bytes;
  PUSH(schedule->found->owner, schedule->unused, (uint32_t)(done - schedule->consumers.at));
}

static void complete_from(schedule *schedule, uint32_t position) {
  while (schedule->incomplete.size > position) {
    entry *call =
        &schedule->found->entries.at[schedule->incomplete.at[--schedule->incomplete.size]];
    call->state = SUBGOAL_COMPLETE;
    while (call->last_consumer != NO_ITEM) {
      consumer *done = &schedule->consumers.at[call->last_consumer];
      call->last_consumer = done->previous;
      schedule_drop(schedule, done);
    }
  }
}

consumer *schedule_next(schedule *schedule) {
  assert(schedule->frames.size > 0);
  frame innermost = schedule->frames.at[schedule->frames.size - 1];
  bool leads = innermost.oldest == schedule->found->entries.at[innermost.subgoal].position;
  if (leads && schedule->agenda.size > innermost.agenda_size) {
    consumer *next = &schedule->consumers.at[schedule->agenda.at[--schedule->agenda.size]];
    next->queued = false;
    return next;
  }
  schedule->frames.size--;
  if (leads)
    complete_from(schedule, innermost.oldest);
  else
    depend_on(schedule, innermost.oldest);
  return NULL;
}

void schedule_clear(schedule *schedule) {
  for (size_t i = 0; i < schedule->consumers.size; i++)
    if (schedule->consumers.at[i].closure)
      schedule->release(schedule->consumers.at[i].closure);
}
