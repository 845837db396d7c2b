/* The order in which the literals of a model can be derived, so that no derivation is circular.

   Literals are numbered as in rule bodies. The premises of L are the literals of its rules whose
   bodies hold. Those of `not L` are -L and the complements of body literals of L's rules, as far as
   they hold. A formula rests on the bodies that hold, whichever its value. A literal of an even
   stage follows from premises of earlier stages. An odd stage is an unfounded set: default literals
   that also rest on each other. */
#ifndef LAMARCK_NETWORK_STAGES_H
#define LAMARCK_NETWORK_STAGES_H

#include "base/bits.h"
#include "base/pool.h"
#include "network/program.h"

/* A model, as model_values() gives it. */
typedef struct {
  const program *ground;
  const limb *proved, *possible;
} truth;

static inline bool truth_holds(const truth *model, uint32_t literal) {
  return literal & 1 ? !bits_get(model->possible, literal / 2)
                     : bits_get(model->proved, literal / 2);
}

typedef struct {
  u32_vector reached; /* the roots that hold, their premises, and so on */
  uint32_t *stage;    /* of each literal; 0 unless it was reached */
  uint32_t *loop;     /* shared by literals that are premises of each other; 0 outside loops */
  uint32_t loop_count;
} stages;

/* Takes time linear in what is reached, plus one pass over a loop for each unfounded set in it. */
stages stages_find(pool *owner, const truth *model, const uint32_t *roots, size_t count);

#endif
