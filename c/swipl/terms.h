/* Prolog terms numbered up to variance, in the order in which they were first seen.

   A term is stored flat: one cell for each subterm in prefix order, with variables numbered by
   first occurrence. Variants therefore have equal cells, however their subterms are shared. */
#ifndef LAMARCK_SWIPL_TERMS_H
#define LAMARCK_SWIPL_TERMS_H

#include "base/hash_index.h"
#include "swipl/glue.h"

typedef VECTOR(uint64_t) cell_vector;

/* A buffer for one term. Set the owner and zero the rest. */
typedef struct {
  pool *owner, *keeper; /* the second holds a record while it is copied */
  cell_vector cells;
  VECTOR(term_t) variables;
  bool constrained; /* some variable has attributes */
} flat_term;

typedef struct {
  pool *owner;
  cell_vector cells;
  u32_vector ends; /* of each term's cells */
  hash_index index;
} term_store;

void flatten(flat_term *flat, term_t term);

/* Makes `flat` the term Name(Integer, Term), where Term is a term of the store. */
void flatten_wrapped(flat_term *flat, functor_t name, uint32_t integer, const term_store *store,
                     uint32_t term);

/* The store keeps its terms' atoms from garbage collection until the pool is cleared. */
void terms_init(term_store *store, pool *owner);

uint32_t terms_find(const term_store *store, const flat_term *flat); /* or NO_ITEM */
uint32_t terms_intern(term_store *store, const flat_term *flat);

/* Unifies with a fresh copy of a term. */
bool terms_unify(const term_store *store, uint32_t term, term_t with, pool *scratch);

#endif
