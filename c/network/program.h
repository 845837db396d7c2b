/* A ground extended logic program: what the grounder delivers and everything else starts from.

   Atoms are objective literals, numbered from 0. An atom holds if it is an input that is set, or if
   the bodies of `need` of its rules hold. `need` is 1 except for counts, which have one rule for
   each instance that they count. A constraint is an atom that must not hold; the clash of L with -L
   is a constraint like any other. A program does not change once it is complete.

   The inputs are the genes, which all cases share; the observables, which each case gives; and the
   unobservables, which in each case take whichever values fit.

   Numbers bring three more kinds of atom:
   - A _sum_ is a count whose rules have weights.
   - A _quantity_ always holds. Its one rule only lists its parts (quantity_parts()).
   - A _formula_ (formula.h) has a rule for each quantity that it reads, and two for each literal:
     one with that, and the next with its negation. It is in no loop. */
#ifndef LAMARCK_NETWORK_PROGRAM_H
#define LAMARCK_NETWORK_PROGRAM_H

#include "base/lists.h"
#include "network/formula.h"

#define NO_ATOM UINT32_MAX
#define INTOLERABLE (-1)

typedef enum {
  ATOM_DERIVED,
  ATOM_GENE,
  ATOM_OBSERVABLE,
  ATOM_UNOBSERVABLE,
  ATOM_SUM,
  ATOM_QUANTITY,
  ATOM_FORMULA
} atom_kind;

typedef struct {
  atom_kind kind;    /* an input has no rules */
  uint32_t input;    /* its index among the inputs, quantities or formulas */
  uint32_t opposite; /* the explicit negation, for coherence, or NO_ATOM if that can never hold */
  uint64_t need;     /* at least 1 */
} ground_atom;

typedef struct {
  uint32_t atom_count, gene_count, observable_count, unobservable_count, constraint_count;
  ground_atom *atoms;
  uint32_t *first_rule;    /* the rules of atom a are first_rule[a] up to first_rule[a + 1] */
  uint32_t *first_literal; /* the body of rule r is first_literal[r] up to first_literal[r + 1] */
  uint32_t *literals;      /* 2 * atom, plus 1 under `not` */
  uint32_t *genes, *observables, *unobservables, *constraints; /* their atoms */
  int64_t *costs; /* of each gene: none negative, their sum below 2^60 */
  /* For each constraint, what violating it costs in one case, or INTOLERABLE. NULL if all are. */
  int64_t *tolerances;
  /* The atoms of each exclusive group: two or more, all genes or all unobservables. The last
     constraints, one for each group and in their order, are that no two of its atoms hold. */
  lists exclusive;
  uint64_t *weights; /* of each rule of a sum; NULL if there are no sums */
  uint32_t quantity_count;
  grid *grids; /* of the quantities */
  formula *formulas;
} program;

static inline bool is_input(atom_kind kind) {
  return kind == ATOM_GENE || kind == ATOM_OBSERVABLE || kind == ATOM_UNOBSERVABLE;
}

static inline uint64_t rule_weight(const program *source, uint32_t atom, uint32_t rule) {
  return source->atoms[atom].kind == ATOM_SUM ? source->weights[rule] : 1;
}

/* As literals. The digits are those of its code, lowest first. */
typedef struct {
  uint32_t width;
  uint32_t read;               /* the observable of its having a reading */
  const uint32_t *read_digits; /* observables */
  const uint32_t *digits;      /* unobservables, which take the values of those if there is one */
} quantity;

static inline quantity quantity_parts(const program *source, uint32_t atom) {
  const uint32_t *bounds = source->first_literal + source->first_rule[atom];
  const uint32_t *parts = source->literals + bounds[0];
  uint32_t width = (bounds[1] - bounds[0]) / 2;
  return (quantity){width, parts[0], parts + 1, parts + 1 + width};
}

/* Observations. Case c sets observables[first[c]] up to observables[first[c + 1]], by index. */
typedef struct {
  uint32_t count;
  uint64_t *first;
  uint32_t *observables;
} case_list;

#endif
