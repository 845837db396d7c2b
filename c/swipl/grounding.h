/* The grounding that is under way on this thread. Groundings nest, since a model may call holds/2.
 */
#ifndef LAMARCK_SWIPL_GROUNDING_H
#define LAMARCK_SWIPL_GROUNDING_H

#include "ground/schedule.h"
#include "swipl/model.h"
#include "swipl/progress.h"

typedef struct grounding {
  struct grounding *outer;
  pool memory;
  model *result; /* owns the terms, whose numbers are those of the entries */
  store found;
  schedule plan;
  flat_term flat;
  u32_vector buffer; /* for a body or a list of answers */
  u32_vector clashes;
  size_t steps;
  progress_line line;
} grounding;

grounding *current_grounding(void);

/* The entry of the term in `flat`, which is added if need be. */
uint32_t intern_flat(grounding *work, bool ground);

/* The running predicate fails if the term has attributed variables. */
uint32_t intern_term(grounding *work, term_t term);

/* The entry that a literal is about. */
uint32_t get_entry(const grounding *work, term_t literal);

/* Reads a list of literals into the buffer. */
void get_body(grounding *work, term_t literals);

#endif
