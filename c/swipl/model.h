/* A model: a ground program, its compiled form, and the Prolog terms that its atoms stand for.

   A model does not change, and threads share it. Prolog holds it by a handle (handle.h);
   the memory goes with the last user, so a pointer is good only inside with_model/4. */
#ifndef LAMARCK_SWIPL_MODEL_H
#define LAMARCK_SWIPL_MODEL_H

#include "eval/model_values.h"
#include "swipl/glue.h"
#include "swipl/terms.h"

typedef struct {
  program ground;
  const compiled_program *compiled;
  model_evaluator *whole;
  term_store terms;
  uint32_t *term_of;  /* of each atom */
  uint32_t *atom_of;  /* of each term, or NO_ATOM */
  uint32_t *gene_of;  /* of each atom that is a revisable, else NO_ATOM */
  uintptr_t *sources; /* of each rule: a clause reference, or 0 */
  double *priors;     /* of each gene, or 0 */
  int64_t cost_scale;
  pool *memory; /* its handle's */
} model;

const model *get_model(term_t term);

/* The atom that stands for a term, or NO_ATOM. */
uint32_t find_atom(const model *source, flat_term *buffer, term_t term);

/* The gene that withdraws something is not(Literal) or retract(Clause) to the user. Since a goal
   may be written the same, it is stored as this term, '$withdrawal'(Change). */
term_t withdrawal_term(term_t change);

/* The term of an atom, as the user knows it if that is a gene. */
void put_input_term(term_t term, const model *source, uint32_t atom, pool *scratch);

/* An empty model with one user, for the grounder to fill. */
model *new_model(term_t term, pool *scratch);

#endif
