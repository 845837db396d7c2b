/* The evaluator's inner loops, for the best instruction set that the processor has. */
#ifndef LAMARCK_EVAL_KERNEL_H
#define LAMARCK_EVAL_KERNEL_H

#include "eval/tape.h"

/* A slot of a wide tape to add up: each lane of `mask` in which it differs from `reference` gets
   the weight. Both repeat in every word. */
typedef struct {
  uint32_t offset;
  float weight;
  uint64_t reference, mask;
} tally_term;

/* Executes the runs from `first` up to `end`, which splits no loop. Returns the operations done. */
uint64_t kernel_run(const tape *code, uint64_t *memory, uint32_t first, uint32_t end);

static inline uint64_t kernel_pass(const tape *code, uint64_t *memory) {
  return kernel_run(code, memory, 0, (uint32_t)code->runs.size);
}

/* Adds to WIDE_LANES sums. Each instruction set adds in the same order, and so rounds alike. */
void kernel_tally(const uint64_t *memory, const tally_term *terms, size_t count, float *sums);

/* The names of the instruction sets that this processor runs, best first; NULL after the last. */
const char *kernel_available(size_t index);

#endif
