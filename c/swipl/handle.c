#include "swipl/handle.h"

#include <assert.h>
#include <stdlib.h>

bool handle_acquire(handle *shared) {
  unsigned users = shared->users;
  while (users && !atomic_compare_exchange_weak(&shared->users, &users, users + 1)) {
  }
  return users != 0;
}

void handle_release(handle *shared) {
  assert(shared->users > 0);
  if (atomic_fetch_sub(&shared->users, 1) == 1)
    pool_clear(&shared->memory);
}

static void leave(void *shared) {
  handle_release(shared);
}

static void give_up(handle *shared) {
  if (!atomic_exchange(&shared->freed, true))
    handle_release(shared);
}

int handle_collect(atom_t blob) {
  blob_collection_begins();
  handle *shared = PL_blob_data(blob, NULL, NULL);
  pool_clear(&shared->memory);
  free(shared);
  return TRUE;
}

int handle_write(IOSTREAM *out, atom_t blob, int flags) {
  (void)flags;
  PL_blob_t *type = NULL;
  const handle *shared = PL_blob_data(blob, NULL, &type);
  int written =
      Sfprintf(out, "<%s>(%s%s)", type->name, shared->label, shared->freed ? ",freed" : "");
  blob_use_ends();
  return written >= 0;
}

/* The job_control outlives the predicate's scratch pool. */
typedef struct {
  handle *made;
  const job_control *job;
} creation;

static void free_after_abort(void *argument) {
  const creation *pending = argument;
  if (pending->job->stop != ABORT_NONE)
    give_up(pending->made);
}

handle *handle_create(term_t term, PL_blob_t *type, pool *scratch) {
  term_t blob = new_term();
  creation *pending = NEW(scratch, creation, 1);
  handle *made = calloc(1, sizeof(handle));
  if (!made)
    job_abort(ABORT_MEMORY);
  made->users = 1;
  PL_put_blob(blob, made, sizeof(handle), type);
  *pending = (creation){made, job_current()};
  pool_defer(scratch, free_after_abort, pending);
  must(PL_unify(term, blob));
  return made;
}

handle *get_handle(term_t term, PL_blob_t *type) {
  void *shared = NULL;
  PL_blob_t *found = NULL;
  must((PL_get_blob(term, &shared, NULL, &found) && found == type) ||
       PL_type_error(type->name, term));
  return shared;
}

handle *handle_use(term_t term, PL_blob_t *type, pool *scratch) {
  handle *shared = get_handle(term, type);
  must((!shared->freed && handle_acquire(shared)) || PL_existence_error(type->name, term));
  pool_defer(scratch, leave, shared);
  return shared;
}

void handle_free(term_t term, PL_blob_t *type) {
  give_up(get_handle(term, type));
}
