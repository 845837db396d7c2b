#include "swipl/terms.h"

#include <string.h>

#include "base/rng.h"

/* The low bits of a cell. Any other constant (a float, a string, a large number) is a cell with its
   length in cells, followed by its external record. */
typedef enum { CELL_ATOM, CELL_FUNCTOR, CELL_INTEGER, CELL_VARIABLE, CELL_OTHER } cell_tag;

/* The last of several arguments, as in a list, takes no C stack and counts only as size. A chain
   such as s(s(...)) counts as nesting, which stops a goal that grows that way early. */
enum { TAG_BITS = 3, MAX_NESTING = 4000, MAX_CELLS = 1 << 24 };

static uint64_t cell(cell_tag tag, uint64_t value) {
  return value << TAG_BITS | tag;
}

static cell_tag tag_of(uint64_t word) {
  return (cell_tag)(word & ((1U << TAG_BITS) - 1));
}

static void add_cell(flat_term *flat, cell_tag tag, uint64_t value) {
  PUSH(flat->owner, flat->cells, cell(tag, value));
}

static void add_variable(flat_term *flat, term_t variable) {
  size_t number = 0;
  while (number < flat->variables.size && PL_compare(flat->variables.at[number], variable))
    number++;
  if (number == flat->variables.size) {
    term_t kept = PL_copy_term_ref(variable);
    must(kept != 0);
    PUSH(flat->owner, flat->variables, kept);
    flat->constrained |= PL_is_attvar(variable) != 0;
  }
  add_cell(flat, CELL_VARIABLE, number);
}

static void erase_record(void *record) {
  PL_erase_external(record);
}

/* The constant is recorded inside a list: SWI-Prolog 10.0 records a bare 1r3 as 3. */
static void add_other(flat_term *flat, term_t constant) {
  size_t bytes = 0;
  term_t wrapped = new_term();
  must(PL_put_nil(wrapped) && PL_cons_list(wrapped, constant, wrapped));
  pool *keeper = flat->keeper = flat->keeper ? flat->keeper : pool_child(flat->owner);
  char *record = PL_record_external(wrapped, &bytes);
  if (!record)
    job_abort(ABORT_MEMORY);
  pool_defer(keeper, erase_record, record);
  size_t count = (bytes + 7) / 8;
  add_cell(flat, CELL_OTHER, count);
  RESERVE(flat->owner, flat->cells, flat->cells.size + count);
  flat->cells.at[flat->cells.size + count - 1] = 0;
  memcpy(flat->cells.at + flat->cells.size, record, bytes);
  flat->cells.size += count;
  pool_clear(keeper);
}

/* Adds the cell of a term's root, and returns the number of its arguments. */
static size_t add_root(flat_term *flat, term_t term) {
  atom_t atom = 0;
  functor_t functor = 0;
  int64_t integer = 0;
  size_t arity = 0;
  if (PL_get_atom(term, &atom))
    add_cell(flat, CELL_ATOM, atom);
  else if (PL_get_functor(term, &functor) && (arity = PL_functor_arity_sz(functor)))
    add_cell(flat, CELL_FUNCTOR, functor);
  else if (PL_is_integer(term) && PL_get_int64(term, &integer) &&
           (int64_t)cell(CELL_INTEGER, (uint64_t)integer) >> TAG_BITS == integer)
    add_cell(flat, CELL_INTEGER, (uint64_t)integer);
  else if (PL_is_variable(term))
    add_variable(flat, term);
  else
    add_other(flat, term);
  return arity;
}

/* Overwrites the reference `term`. */
static void add_arguments(flat_term *flat, term_t term, size_t arity, unsigned nesting) {
  term_t part = new_term();
  while (arity) {
    nesting += arity == 1;
    if (nesting > MAX_NESTING || flat->cells.size > MAX_CELLS)
      job_abort_at_limit("term_size");
    for (size_t i = 1; i < arity; i++) {
      _PL_get_arg_sz(i, term, part);
      size_t inner = add_root(flat, part);
      if (inner)
        add_arguments(flat, part, inner, nesting + 1);
    }
    _PL_get_arg_sz(arity, term, term);
    arity = add_root(flat, term);
  }
  if (!flat->variables.size)
    PL_reset_term_refs(part);
}

void flatten(flat_term *flat, term_t term) {
  flat->cells.size = flat->variables.size = 0;
  flat->constrained = false;
  size_t arity = add_root(flat, term);
  if (!arity)
    return;
  term_t cursor = PL_copy_term_ref(term);
  must(cursor != 0);
  add_arguments(flat, cursor, arity, 0);
  PL_reset_term_refs(cursor);
}

static size_t start_of(const term_store *store, uint32_t term) {
  return term ? store->ends.at[term - 1] : 0;
}

static void append(pool *owner, cell_vector *to, const uint64_t *cells, size_t count) {
  RESERVE(owner, *to, to->size + count);
  memcpy(to->at + to->size, cells, count * sizeof *cells);
  to->size += count;
}

void flatten_wrapped(flat_term *flat, functor_t name, uint32_t integer, const term_store *store,
                     uint32_t term) {
  size_t start = start_of(store, term);
  flat->cells.size = 0;
  add_cell(flat, CELL_FUNCTOR, name);
  add_cell(flat, CELL_INTEGER, integer);
  append(flat->owner, &flat->cells, store->cells.at + start, store->ends.at[term] - start);
}

static void each_atom(const cell_vector *cells, void (*action)(atom_t)) {
  for (size_t i = 0; i < cells->size; i++)
    if (tag_of(cells->at[i]) == CELL_ATOM)
      action(cells->at[i] >> TAG_BITS);
    else if (tag_of(cells->at[i]) == CELL_OTHER)
      i += cells->at[i] >> TAG_BITS;
}

static void release_atoms(void *store) {
  each_atom(&((term_store *)store)->cells, PL_unregister_atom);
}

void terms_init(term_store *store, pool *owner) {
  *store = (term_store){.owner = pool_child(owner)};
  pool_defer(owner, release_atoms, store);
}

typedef struct {
  const term_store *store;
  const cell_vector *cells;
} term_key;

static bool is_term(const void *wanted, uint32_t term) {
  const term_key *key = wanted;
  size_t start = start_of(key->store, term), count = key->cells->size;
  return key->store->ends.at[term] - start == count &&
         !memcmp(key->store->cells.at + start, key->cells->at, count * sizeof(uint64_t));
}

static uint32_t hash_of(const cell_vector *cells) {
  uint64_t hash = 0;
  for (size_t i = 0; i < cells->size; i++)
    hash = hash_step(hash, cells->at[i]);
  return (uint32_t)rng_mix(hash);
}

uint32_t terms_find(const term_store *store, const flat_term *flat) {
  return index_find(&store->index, hash_of(&flat->cells), is_term,
                    &(term_key){store, &flat->cells});
}

uint32_t terms_intern(term_store *store, const flat_term *flat) {
  uint32_t term = terms_find(store, flat);
  if (term != NO_ITEM)
    return term;
  if (store->cells.size + flat->cells.size >= UINT32_MAX / 2)
    job_abort_at_limit("term_size");
  term = (uint32_t)store->ends.size;
  append(store->owner, &store->cells, flat->cells.at, flat->cells.size);
  each_atom(&flat->cells, PL_register_atom);
  PUSH(store->owner, store->ends, (uint32_t)store->cells.size);
  index_add(store->owner, &store->index, hash_of(&flat->cells), term);
  return term;
}

typedef struct {
  const uint64_t *next;
  pool *scratch;
  VECTOR(term_t) variables;
} term_reader;

static bool unify_leaf(term_reader *reader, uint64_t word, term_t term) {
  uint64_t value = word >> TAG_BITS;
  if (tag_of(word) == CELL_ATOM)
    return PL_unify_atom(term, value);
  if (tag_of(word) == CELL_INTEGER)
    return PL_unify_int64(term, (int64_t)word >> TAG_BITS);
  if (tag_of(word) == CELL_VARIABLE) {
    while (value >= reader->variables.size) {
      term_t fresh = new_term();
      PUSH(reader->scratch, reader->variables, fresh);
    }
    return PL_unify(term, reader->variables.at[value]);
  }
  term_t constant = new_term();
  const char *record = (const char *)reader->next;
  reader->next += value;
  return PL_recorded_external(record, constant) && PL_get_head(constant, constant) &&
         PL_unify(term, constant);
}

/* Overwrites the reference `term`. */
static bool unify_next(term_reader *reader, term_t term) {
  term_t part = 0;
  uint64_t word = 0;
  while (tag_of(word = *reader->next++) == CELL_FUNCTOR) {
    size_t arity = PL_functor_arity_sz(word >> TAG_BITS);
    if (!PL_unify_functor(term, word >> TAG_BITS))
      return false;
    part = part ? part : new_term();
    for (size_t i = 1; i < arity; i++) {
      _PL_get_arg_sz(i, term, part);
      if (!unify_next(reader, part))
        return false;
    }
    _PL_get_arg_sz(arity, term, term);
  }
  return unify_leaf(reader, word, term);
}

bool terms_unify(const term_store *store, uint32_t term, term_t with, pool *scratch) {
  term_reader reader = {.next = store->cells.at + start_of(store, term), .scratch = scratch};
  term_t cursor = PL_copy_term_ref(with);
  bool unified = cursor && unify_next(&reader, cursor);
  pool_release(reader.variables.at);
  if (unified)
    PL_reset_term_refs(cursor);
  return unified;
}
