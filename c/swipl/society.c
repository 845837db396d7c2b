/* The handle of a lasting society: two cells, each of which holds a copy of a term. */
#include "swipl/handle.h"

#include <pthread.h>
#include <stdio.h>

enum { CELLS = 2 };

static PL_blob_t society_type = HANDLE_TYPE("society");

typedef struct {
  pthread_mutex_t lock;
  record_t cells[CELLS];
} society;

static void erase_cells(void *argument) {
  society *state = argument;
  for (size_t i = 0; i < CELLS; i++)
    if (state->cells[i])
      PL_erase(state->cells[i]);
  pthread_mutex_destroy(&state->lock);
}

/* society_new(-Society) */
PREDICATE(society_new, 1) {
  static atomic_uint made_so_far;
  handle *made = handle_create(argument, &society_type, scratch);
  society *state = made->data = NEW(&made->memory, society, 1);
  pthread_mutex_init(&state->lock, NULL);
  pool_defer(&made->memory, erase_cells, state);
  (void)snprintf(made->label, LABEL_SIZE, "%u", ++made_so_far);
  return true;
}

/* society_put(+Society, +Cell, +Term) */
PREDICATE(society_put, 3) {
  society *state = handle_use(argument, &society_type, scratch)->data;
  record_t *cell = &state->cells[get_index(argument + 1, CELLS)], fresh = PL_record(argument + 2);
  if (!fresh)
    job_abort(ABORT_MEMORY);
  pthread_mutex_lock(&state->lock);
  record_t old = *cell;
  *cell = fresh;
  pthread_mutex_unlock(&state->lock);
  if (old)
    PL_erase(old);
  return true;
}

/* society_get(+Society, +Cell, -Term) fails if nothing was put there. */
PREDICATE(society_get, 3) {
  society *state = handle_use(argument, &society_type, scratch)->data;
  record_t *cell = &state->cells[get_index(argument + 1, CELLS)];
  term_t copy = new_term();
  pthread_mutex_lock(&state->lock);
  bool found = *cell && PL_recorded(*cell, copy);
  pthread_mutex_unlock(&state->lock);
  return found && PL_unify(argument + 2, copy);
}

/* society_free(+Society) */
PREDICATE(society_free, 1) {
  handle_free(argument, &society_type);
  return true;
}
