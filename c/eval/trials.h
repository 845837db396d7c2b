/* Trying many sets of genes on many cases, to see how near each comes to fitting them.

   A search looks for what fits. This measures given _variants_, of which perhaps none does, so that
   they can be ranked. Unobservables are false here, and no violation is excused.

   An _occasional_ gene of a variant is set in just the cases that it suits. With _carries_ the
   cases are steps in time, so that setting it also bears on later ones. A few of the best histories
   are then followed side by side (a beam search), and the best of all may be missed. */
#ifndef LAMARCK_EVAL_TRIALS_H
#define LAMARCK_EVAL_TRIALS_H

#include "network/compiled.h"

enum { MAX_OCCASIONAL = 5 };

/* The observable holds in a step if the atom held in the step before. */
typedef struct {
  uint32_t atom, observable;
} carry;

/* What all variants are tried on. Bit strings over steps have bits_limbs(steps.size) limbs. */
typedef struct {
  const compiled_program *compiled;
  const case_list *cases;
  u32_vector steps;  /* the cases to run, in this order */
  u32_vector common; /* genes that every variant has */
  VECTOR(carry) carries;
  float case_cost, violation_cost, use_cost; /* what the setting of occasional genes minimises */
} trial;

typedef struct {
  uint32_t gene;  /* or NO_ATOM, which has no effect */
  limb *set;      /* the steps in which it is set */
  limb *mattered; /* those in which that made a difference to the cost, or to what is carried */
} occasional_gene;

/* Sums over the steps. A doubt is a constraint that is undefined. */
typedef struct {
  uint64_t violations, doubts;
  uint32_t failing_steps;
} misfit;

typedef struct {
  u32_vector genes;
  occasional_gene *occasional;
  uint32_t occasional_count;
  misfit found;
  limb *values; /* a bit string over the steps for each watched wire, end to end */
} variant;

/* Fills in `found`, and the zeroed strings of the occasional genes. */
void trials_fit(pool *scratch, const trial *given, variant *list, size_t count);

/* Sets the occasional genes as their strings say, and fills in the zeroed `values` with the steps
   in which each wire of the whole network is true. */
void trials_watch(pool *scratch, const trial *given, u32_vector watched, variant *list,
                  size_t count);

#endif
