/* Asking the host for support sets, which it derives in Prolog. */
#ifndef LAMARCK_EVAL_SUPPORTS_H
#define LAMARCK_EVAL_SUPPORTS_H

#include "base/rng.h"
#include "eval/evaluator.h"
#include "eval/model_values.h"

#define END_OF_SET UINT32_MAX

/* Appends up to `per_atom` random support sets of each atom to `genes`, each ended by END_OF_SET,
   and returns the atoms that it visited. Any thread may call it. */
typedef struct {
  model_evaluator *whole; /* finds the model from which they are derived */
  uintptr_t model;        /* the host's handle */
  uint64_t (*derive)(uintptr_t model, const limb *proved, const limb *possible,
                     const uint32_t *atoms, size_t count, uint32_t per_atom, uint64_t seed,
                     pool *owner, u32_vector *genes);
} support_source;

typedef struct {
  uint32_t constraints; /* the most to take, at random, of those violated */
  uint32_t sets;        /* for each */
} support_demand;

/* How many constraints can have a set each for so much work, if the last set took `set_work`. At
   least one, and only one before any has been measured. */
static inline uint32_t supports_affordable(uint64_t work, uint64_t set_work) {
  return 1 + (set_work ? (uint32_t)MIN(work / set_work, UINT32_MAX - 1) : 0);
}

/* The work of a derivation before it visits any atom. */
uint64_t supports_overhead(const view *view);

/* Appends the support sets of constraints that the chromosome violates in a case. A chromosome that
   agrees with this one on all the members in a set, and on the witness, violates the constraint
   too. The case's block must be the last that the evaluator ran. Returns the work that a set took,
   on average. */
uint64_t supports_of_violations(const support_source *source, evaluator *evaluator,
                                const limb *chromosome, uint32_t index, support_demand demand,
                                rng *random, pool *owner, u32_vector *genes);

#endif
