/* The lanes in which trials.c runs its variants, one step in each pass.

   The network is first specialised to the genes that some variants differ in. That leaves a
   fraction of one in which every node has genes of its own. */
#ifndef LAMARCK_EVAL_TRIAL_LANES_H
#define LAMARCK_EVAL_TRIAL_LANES_H

#include "eval/kernel.h"
#include "eval/trials.h"

typedef struct {
  const trial *given;
  const network *net;
  const wire *image; /* of each node of the whole network */
  const tape *code;
  uint64_t *memory;
  uint64_t *carried; /* WIDE_WORDS words for each carry */
} trial_lanes;

/* Lanes for these variants, in which the `watched` wires of the whole network can be read. */
trial_lanes lanes_create(pool *owner, const trial *given, u32_vector watched, const variant *list,
                         size_t count);

/* Clears the genes that are not common, and what is carried. */
void lanes_restart(const trial_lanes *lanes);

/* The word of a gene that has this lane, for the caller to change. NULL if it makes no difference.
 */
uint64_t *lanes_gene(const trial_lanes *lanes, uint32_t gene, uint32_t lane);

/* Evaluates a step, and notes what it carries to the next. */
void lanes_step(const trial_lanes *lanes, uint32_t step);

/* Where a watched wire is, as a term for kernel_tally(). */
tally_term lanes_term(const trial_lanes *lanes, wire watched, float weight);

#endif
