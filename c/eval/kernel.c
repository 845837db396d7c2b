#include "eval/kernel.h"

#include <assert.h>

#include "base/job.h"

#define NAME(x) narrow_##x
#define TARGET
#define WORDS 1
#define VECTOR_WORDS 1
#include "eval/kernel_body.h"

#define NAME(x) baseline_##x
#define TARGET
#define WORDS 8
#define VECTOR_WORDS 2
#include "eval/kernel_body.h"

#ifdef __x86_64__
#define NAME(x) avx2_##x
#define TARGET __attribute__((target("avx2")))
#define WORDS 8
#define VECTOR_WORDS 4
#include "eval/kernel_body.h"

#define NAME(x) avx512_##x
#define TARGET __attribute__((target("avx512f")))
#define WORDS 8
#define VECTOR_WORDS 8
#include "base/tuning.h"
#include "eval/kernel_body.h"
#endif

typedef struct {
  const char *name;
  uint64_t (*run)(const tape *, uint64_t *, uint32_t, uint32_t);
  void (*tally)(const uint64_t *, const tally_term *, size_t, float *);
} instruction_set;

static instruction_set available[3];
static size_t available_count;

__attribute__((constructor)) static void detect_instruction_sets(void) {
#ifdef __x86_64__
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx512f"))
    available[available_count++] = (instruction_set){"avx512", avx512_run, avx512_tally};
  if (__builtin_cpu_supports("avx2"))
    available[available_count++] = (instruction_set){"avx2", avx2_run, avx2_tally};
#endif
  available[available_count++] = (instruction_set){"baseline", baseline_run, baseline_tally};
}

static const instruction_set *current(void) {
  return &available[MIN(tuning.instruction_set, available_count - 1)];
}

uint64_t kernel_run(const tape *code, uint64_t *memory, uint32_t first, uint32_t end) {
  assert(first <= end && end <= code->runs.size);
  return (code->words == NARROW_WORDS ? narrow_run : current()->run)(code, memory, first, end);
}

void kernel_tally(const uint64_t *memory, const tally_term *terms, size_t count, float *sums) {
  current()->tally(memory, terms, count, sums);
}

const char *kernel_available(size_t index) {
  return index < available_count ? available[index].name : NULL;
}
