/* A network as straight-line code for the evaluator, one bit a lane.

   Operations of one kind that do not depend on each other form a run, so the evaluator dispatches
   once a run and the processor overlaps their work. Operands are offsets, in 64-bit words, into a
   memory that the caller owns and zeroes. Slot 0 is false and slot 1 is true.

   A narrow tape has 64 lanes and keeps every node's value. A wide one has 512 and reuses slots, so
   that it stays in cache: it keeps only the inputs and the roots. */
#ifndef LAMARCK_EVAL_TAPE_H
#define LAMARCK_EVAL_TAPE_H

#include "network/view.h"

enum { CONSTANT_SLOTS = 2 };
enum { NARROW_WORDS = 1, WIDE_WORDS = 8, WIDE_LANES = 64 * WIDE_WORDS };

typedef enum {
  RUN_AND,
  RUN_AND_NOT, /* a and not b */
  RUN_NOR,
  RUN_XOR,
  RUN_RESET,
  RUN_FEED /* out = a xor b; if that changed anything, go back to the run `again` */
} run_kind;

typedef struct {
  uint32_t out, a, b;
} operation;

typedef struct {
  run_kind kind;
  uint32_t first, end, again;
} run;

typedef struct tape {
  uint32_t words;  /* of a slot */
  uint32_t memory; /* words in all */
  VECTOR(operation) operations;
  VECTOR(run) runs;
  uint32_t *offset; /* of each node; 0 outside the cone */
  uint32_t *ready;  /* for each node, how many runs make its value final */
} tape;

/* Code for the marked nodes (all, if `cone` is NULL). */
const tape *tape_build(pool *owner, const network *net, const bool *cone, const wire *roots,
                       size_t root_count, uint32_t words);

/* Makes a new view ready for evaluation, and returns it. */
const view *view_with_tapes(pool *owner, view *view);

uint64_t *tape_memory(pool *owner, const tape *code);

#endif
