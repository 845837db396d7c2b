/* Tables as Prolog handles. */
#ifndef LAMARCK_SWIPL_TABLES_H
#define LAMARCK_SWIPL_TABLES_H

#include "swipl/glue.h"
#include "table/table.h"

/* The table of a handle. It stays alive until `scratch` is cleared, even if another thread frees
   the handle. */
const table *get_table(term_t term, pool *scratch);

/* The text of an atomic term in UTF-8, copied to `owner`. */
span get_span(term_t atomic, pool *owner);

word_set get_words(term_t list, pool *owner);

/* The index of an atom among some names. */
#define GET_CHOICE(term, names) get_choice(term, names, sizeof(names) / sizeof *(names))
uint32_t get_choice(term_t term, const char *const *names, uint32_t count);

/* A number is an integer if it is whole and exact. */
bool unify_number(term_t term, double number);

/* A number; date(Y, M, D), or date(Y, M, D, H, Mn, S, 0, -, -) unless it is midnight; or time(H,
 * Mn, S). */
bool unify_measure(term_t term, scale of, double value);

bool unify_atom(term_t term, span text);

/* A word that is spelt as Prolog writes an integer is that integer; any other is an atom. */
bool unify_word(term_t term, span word);

#endif
