#include "ground/schedule.h"

enum { MAX_FRAMES = 10000 };

static void depend_on(schedule *plan, uint32_t position) {
  frame *innermost = &plan->frames.at[plan->frames.size - 1];
  innermost->oldest = MIN(innermost->oldest, position);
}

bool schedule_enter(schedule *plan, uint32_t subgoal, bool may_put_off) {
  store *found = plan->found;
  entry *call = &found->entries.at[subgoal];
  call->state = SUBGOAL_INCOMPLETE;
  call->position = (uint32_t)plan->incomplete.size;
  PUSH(found->owner, plan->incomplete, subgoal);
  size_t depth = plan->frames.size;
  size_t base = may_put_off && depth ? plan->frames.at[depth - 1].base : depth;
  if (depth - base >= MAX_FRAMES) {
    depend_on(plan, found->entries.at[plan->frames.at[base].subgoal].position);
    return false;
  }
  PUSH(found->owner, plan->frames, (frame){subgoal, call->position, plan->agenda.size, base});
  return true;
}

static void enqueue(schedule *plan, uint32_t waiting) {
  if (!plan->consumers.at[waiting].queued)
    PUSH(plan->found->owner, plan->agenda, waiting);
  plan->consumers.at[waiting].queued = true;
}

consumer *schedule_wait(schedule *plan, uint32_t subgoal, size_t bytes) {
  store *found = plan->found;
  bytes = MIN(bytes + sizeof(consumer), INT32_MAX);
  store_spend(found, bytes);
  if (!plan->unused.size) {
    PUSH(found->owner, plan->unused, (uint32_t)plan->consumers.size);
    PUSH(found->owner, plan->consumers, (consumer){0});
  }
  uint32_t index = plan->unused.at[--plan->unused.size];
  consumer *fresh = &plan->consumers.at[index];
  *fresh = (consumer){.subgoal = subgoal, .bytes = bytes & INT32_MAX};
  if (subgoal == NO_ITEM) {
    enqueue(plan, index);
    return fresh;
  }
  entry *call = &found->entries.at[subgoal];
  fresh->seen = call->answer_count;
  fresh->previous = call->last_consumer;
  call->last_consumer = index;
  depend_on(plan, call->position);
  return fresh;
}

void schedule_answer(schedule *plan, uint32_t subgoal, uint32_t atom) {
  if (!store_add_answer(plan->found, subgoal, atom))
    return;
  for (uint32_t waiting = plan->found->entries.at[subgoal].last_consumer; waiting != NO_ITEM;
       waiting = plan->consumers.at[waiting].previous)
    enqueue(plan, waiting);
}

void schedule_drop(schedule *plan, consumer *done) {
  plan->release(done->closure);
  done->closure = NULL;
  plan->found->space += done->bytes;
  PUSH(plan->found->owner, plan->unused, (uint32_t)(done - plan->consumers.at));
}

static void complete_from(schedule *plan, uint32_t position) {
  while (plan->incomplete.size > position) {
    entry *call = &plan->found->entries.at[plan->incomplete.at[--plan->incomplete.size]];
    call->state = SUBGOAL_COMPLETE;
    while (call->last_consumer != NO_ITEM) {
      consumer *done = &plan->consumers.at[call->last_consumer];
      call->last_consumer = done->previous;
      schedule_drop(plan, done);
    }
  }
}

consumer *schedule_next(schedule *plan) {
  frame innermost = plan->frames.at[plan->frames.size - 1];
  bool leads = innermost.oldest == plan->found->entries.at[innermost.subgoal].position;
  if (leads && plan->agenda.size > innermost.agenda_size) {
    consumer *next = &plan->consumers.at[plan->agenda.at[--plan->agenda.size]];
    next->queued = false;
    return next;
  }
  plan->frames.size--;
  if (leads)
    complete_from(plan, innermost.oldest);
  else
    depend_on(plan, innermost.oldest);
  return NULL;
}

void schedule_clear(schedule *plan) {
  for (size_t i = 0; i < plan->consumers.size; i++)
    if (plan->consumers.at[i].closure)
      plan->release(plan->consumers.at[i].closure);
}
