/* What all foreign predicates share. They are registered in the module lamarck_core. */
#ifndef LAMARCK_SWIPL_GLUE_H
#define LAMARCK_SWIPL_GLUE_H

#include "base/bits.h"
#include "base/job.h"
#include "base/pool.h"
#include "base/transport.h"
#include "swipl/exception.h"

typedef bool (*predicate_body)(term_t argument, pool *scratch);

typedef struct glue_entry {
  const char *name;
  int arity;
  foreign_t (*function)(term_t, int, control_t);
  struct glue_entry *next;
} glue_entry;

void glue_enlist(glue_entry *entry);
foreign_t glue_call(predicate_body body, term_t first);

/* Defines and registers a deterministic predicate; a block follows. The arguments are `argument`,
   `argument + 1` and so on. The block runs under a guard, so an abort becomes an exception, and
   `scratch` is cleared however it ends. */
#define PREDICATE(name, arity)                                                                     \
  static bool name##_body(term_t argument, pool *scratch);                                         \
  static foreign_t name##_entry(term_t first, int count, control_t control) {                      \
    (void)count, (void)control;                                                                    \
    return glue_call(name##_body, first);                                                          \
  }                                                                                                \
  __attribute__((constructor)) static void name##_enlist(void) {                                   \
    static glue_entry entry = {#name, arity, name##_entry, NULL};                                  \
    glue_enlist(&entry);                                                                           \
  }                                                                                                \
  static bool name##_body(__attribute__((unused)) term_t argument,                                 \
                          __attribute__((unused)) pool *scratch)

/* Prolog collects a blob only after every use of it, by means that ThreadSanitizer cannot see.
   These tell it so: the first ends any use, and the second begins a collection. */
void blob_use_ends(void);
void blob_collection_begins(void);

term_t new_term(void);
term_t get_argument(term_t compound, size_t index);
size_t get_length(term_t list);
uint32_t get_index(term_t integer, uint64_t bound); /* from 0, below the bound */
int64_t get_integer(term_t integer);
double get_number(term_t number);
bool get_boolean(term_t boolean);

/* Bit strings are unbounded integers in Prolog. */
limb *get_bits(pool *owner, term_t integer, size_t bits);
bool unify_bits(term_t integer, const limb *string, size_t limbs);

/* Sets the time limit of the running predicate from a number of seconds, which may be inf. */
void set_time_limit(term_t seconds);

/* Makes Prolog callable from this thread, which may be a worker, and opens a foreign frame. */
fid_t open_call_back(void);

/* Calls a predicate once. Its exception unwinds, and the running foreign predicate throws it. */
bool call_back(predicate_t predicate, term_t arguments);

/* MPI if it has been started, else threads alone. */
const transport *current_transport(void);
void set_transport(const transport *link);

#endif
