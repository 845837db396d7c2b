/* When subgoals are evaluated, resumed and completed: SLG resolution (Chen and Warren, "Tabled
   evaluation with delaying for general logic programs", 1996), with every input and negation
   delayed.

   Subgoals are evaluated depth first, a frame for each. A goal that meets an incomplete subgoal
   leaves a consumer there: a closure of the host, which is put on the agenda whenever the subgoal
   has answers that it has not seen. A frame whose work waited on no older subgoal is a leader. It
   runs the part of the agenda that arose under it, and then all subgoals from its own on are
   complete.

   Past a fixed depth a new subgoal gets no frame: its evaluation goes on the agenda as well, so
   that a long chain of calls takes no stack. The frames then unwind to their base, where that
   evaluation has the whole depth before it. A base is a frame that must complete before it closes.
 */
#ifndef LAMARCK_GROUND_SCHEDULE_H
#define LAMARCK_GROUND_SCHEDULE_H

#include "ground/store.h"

typedef struct {
  void *closure;     /* NULL once it is released */
  uint32_t subgoal;  /* NO_ITEM for an evaluation that was put off */
  uint32_t seen;     /* the number of answers that it has had */
  uint32_t previous; /* of the same subgoal */
  uint32_t bytes : 31;
  bool queued : 1;
} consumer;

typedef struct {
  uint32_t subgoal, oldest; /* the lowest position of a subgoal that was waited on */
  size_t agenda_size, base;
} frame;

typedef struct {
  store *found;
  void (*release)(void *closure);
  VECTOR(consumer) consumers;
  VECTOR(frame) frames;
  u32_vector incomplete, agenda, unused;
} schedule;

/* Starts an uncalled subgoal. Returns false, and opens no frame, if it may be put off and is too
   deep. */
bool schedule_enter(schedule *schedule, uint32_t subgoal, bool may_put_off);

/* A consumer for a subgoal's later answers, or with NO_ITEM a task. The caller sets its closure. */
consumer *schedule_wait(schedule *schedule, uint32_t subgoal, size_t bytes);

void schedule_answer(schedule *schedule, uint32_t subgoal, uint32_t atom);

/* The next consumer that the innermost frame must run; it is good until the next call here. If
   there is none, closes the frame and returns NULL. */
consumer *schedule_next(schedule *schedule);

/* Releases a consumer that will not run again. */
void schedule_drop(schedule *schedule, consumer *done);

void schedule_clear(schedule *schedule);

#endif
