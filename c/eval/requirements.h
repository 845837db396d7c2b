/* A view as many small _requirements_: the conjuncts of what its constraints demand, each with its
   own copy of the gates between it and its genes.

   Genes are known here by their places in the view's list. */
#ifndef LAMARCK_EVAL_REQUIREMENTS_H
#define LAMARCK_EVAL_REQUIREMENTS_H

#include "network/view.h"

/* Operands number the requirement's genes and then its gates, twice, plus 1 if inverted. */
typedef struct {
  uint16_t a, b;
  bool is_xor;
} local_gate;

#define SEVERAL_CONSTRAINTS UINT32_MAX

typedef struct {
  uint32_t constraint;             /* that demands it, or SEVERAL_CONSTRAINTS */
  uint32_t first_word;             /* of its strings, which have a bit for each of its genes */
  uint32_t first_gate, gate_count; /* no gates if it is a clause */
  bool inverted;                   /* it holds if its last gate is false */
} requirement;

typedef struct {
  uint32_t requirement, position;
} occurrence;

typedef struct {
  const view *view;
  VECTOR(requirement) all;
  lists genes; /* of each requirement */
  VECTOR(local_gate) gates;
  VECTOR(limb) negative;      /* the string of the genes that a clause wants false */
  uint32_t *first_occurrence; /* of each gene */
  occurrence *occurrences;
  uint32_t *flip_work; /* of each gene */
  uint32_t registers;  /* the most that one requirement needs */
} requirement_list;

/* NULL unless the view has one case and no loop, and its requirements are small and share little.
 */
const requirement_list *requirements_of(pool *owner, const view *view);

static inline uint32_t requirement_words(const requirement_list *list, uint32_t index) {
  return (lists_size(&list->genes, index) + 63) / 64;
}

#define EACH_OCCURRENCE(each, list, gene)                                                          \
  for (const occurrence *each = (list)->occurrences + (list)->first_occurrence[gene],              \
                        *each##_end = (list)->occurrences + (list)->first_occurrence[(gene) + 1];  \
       each < each##_end; each++)

#endif
