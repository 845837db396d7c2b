/* The one source of the kernels. kernel.c includes it once for each, having defined

     NAME(x)   the name of function x      TARGET   the instruction set, as an attribute
     WORDS     the words of a slot         VECTOR_WORDS   the words of a register */

#define PARTS (WORDS / VECTOR_WORDS)
#define SLOT(offset) ((NAME(vector) *)(memory + (offset)))

/* Both operands are read before anything is written, since `out` may reuse the slot of either. */
#define EACH_OPERATION(statement)                                                                  \
  for (; step < stop; step++) {                                                                    \
    NAME(vector) *out = SLOT(step->out), *left = SLOT(step->a), *right = SLOT(step->b);            \
    _Pragma("GCC unroll 4") for (int view = 0; view < PARTS; view++, out++) {                      \
      NAME(vector) a = left[view], b = right[view];                                                \
      statement;                                                                                   \
    }                                                                                              \
  }

typedef uint64_t NAME(vector) __attribute__((vector_size(8 * VECTOR_WORDS), may_alias));

TARGET static inline bool NAME(any)(NAME(vector) lanes) {
  uint64_t all = 0;
  for (int i = 0; i < VECTOR_WORDS; i++)
    all |= lanes[i];
  return all != 0;
}

TARGET static uint64_t NAME(run)(const tape *code, uint64_t *memory, uint32_t first, uint32_t end) {
  const operation *operations = code->operations.at;
  const run *runs = code->runs.at;
  uint64_t done = 0;
  while (first < end) {
    const run *current = &runs[first++];
    const operation *step = operations + current->first, *stop = operations + current->end;
    NAME(vector) changed = {0};
    done += current->end - current->first;
    switch (current->kind) {
    case RUN_AND:
      EACH_OPERATION(*out = a & b)
      break;
    case RUN_AND_NOT:
      EACH_OPERATION(*out = a & ~b)
      break;
    case RUN_NOR:
      EACH_OPERATION(*out = ~(a | b))
      break;
    case RUN_XOR:
    case RUN_RESET: /* its operands are false */
      EACH_OPERATION(*out = a ^ b)
      break;
    case RUN_FEED:
      EACH_OPERATION(changed |= *out ^ a ^ b; *out = a ^ b)
      if (NAME(any)(changed)) {
        first = current->again;
        job_poll();
      }
      break;
    }
  }
  return done;
}

#if WORDS > 1
#define FLOATS (2 * VECTOR_WORDS)

typedef int32_t NAME(masks) __attribute__((vector_size(8 * VECTOR_WORDS)));
typedef float NAME(floats) __attribute__((vector_size(8 * VECTOR_WORDS), aligned(4), may_alias));

TARGET static void NAME(tally)(const uint64_t *memory, const tally_term *terms, size_t count,
                               float *sums) {
  NAME(masks) bit;
  for (int i = 0; i < FLOATS; i++)
    bit[i] = 1 << i;
  for (const tally_term *term = terms; term < terms + count; term++) {
    NAME(masks) weight = (NAME(masks))((NAME(floats)){0} + term->weight);
    for (size_t word = 0; word < WORDS; word++) {
      uint64_t lanes = (memory[term->offset + word] ^ term->reference) & term->mask;
      if (!lanes)
        continue;
      NAME(floats) *sum = (NAME(floats) *)(sums + 64 * word);
#pragma GCC unroll 16
      for (int i = 0; i < 64; i += FLOATS)
        *sum++ += (NAME(floats))(weight & ((bit & (int32_t)(lanes >> i & 0xffff)) != 0));
    }
  }
}

#undef FLOATS
#endif

#undef EACH_OPERATION
#undef SLOT
#undef PARTS
#undef NAME
#undef TARGET
#undef WORDS
#undef VECTOR_WORDS
