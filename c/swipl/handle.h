/* Native memory that Prolog holds as a blob.

   It is cleared when the handle has been freed or garbage collected and no running predicate uses
   it any more, so any thread may free a handle at any time. */
#ifndef LAMARCK_SWIPL_HANDLE_H
#define LAMARCK_SWIPL_HANDLE_H

#include "swipl/glue.h"

#include <SWI-Stream.h>

enum { LABEL_SIZE = 80 };

typedef struct {
  pool memory;
  void *data;
  char label[LABEL_SIZE]; /* printed after the type's name; set before the handle is shared */
  atomic_uint users;      /* the handle itself until it is freed, and each user since acquired */
  atomic_bool freed;
} handle;

int handle_collect(atom_t blob);
int handle_write(IOSTREAM *out, atom_t blob, int flags);

#define HANDLE_TYPE(type_name)                                                                     \
  {                                                                                                \
    .magic = PL_BLOB_MAGIC, .flags = PL_BLOB_NOCOPY, .name = (type_name),                          \
    .release = handle_collect, .write = handle_write                                               \
  }

/* Unifies the term with a new handle. It is freed at once if the predicate is aborted. */
handle *handle_create(term_t term, PL_blob_t *type, pool *scratch);

handle *get_handle(term_t term, PL_blob_t *type);

/* Adds a user, unless the last has gone. The memory goes with the release of the last. */
bool handle_acquire(handle *shared);
void handle_release(handle *shared);

/* Keeps the handle's memory until `scratch` is cleared. A freed handle is an existence error. */
handle *handle_use(term_t term, PL_blob_t *type, pool *scratch);

/* Does nothing the second time. */
void handle_free(term_t term, PL_blob_t *type);

#endif
