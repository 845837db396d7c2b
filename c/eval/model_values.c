#include "eval/model_values.h"

#include <assert.h>
#include <pthread.h>

#include "base/job.h"
#include "eval/kernel.h"

struct model_evaluator {
  pthread_mutex_t lock;
  pool *memory;
  const compiled_program *compiled;
  _Atomic(const tape *) code;
};

static void destroy_lock(void *lock) {
  pthread_mutex_destroy(lock);
}

model_evaluator *model_evaluator_create(pool *owner, const compiled_program *compiled) {
  model_evaluator *whole = NEW(owner, model_evaluator, 1);
  whole->compiled = compiled;
  whole->memory = pool_child(owner);
  pthread_mutex_init(&whole->lock, NULL);
  pool_defer(owner, destroy_lock, &whole->lock);
  return whole;
}

static void build_tape(void *argument) {
  model_evaluator *whole = argument;
  pool_clear(whole->memory);
  whole->code = tape_build(whole->memory, whole->compiled->net, NULL, NULL, 0, NARROW_WORDS);
}

/* Prolog's signal handlers must not run under the lock, so this thread acts as a worker. */
static const tape *whole_tape(model_evaluator *whole) {
  if (!whole->code) {
    pthread_mutex_lock(&whole->lock);
    if (!whole->code)
      job_guard(job_current(), false, build_tape, whole);
    pthread_mutex_unlock(&whole->lock);
    job_poll();
  }
  return whole->code;
}

/* Evaluates up to 64 consecutive cases, one in each lane. */
static uint64_t *evaluate(model_evaluator *whole, pool *scratch, const limb *chromosome,
                          const case_list *cases, uint32_t first, uint32_t count) {
  assert(count >= 1 && count <= 64 && first + count <= cases->count);
  const compiled_program *compiled = whole->compiled;
  const tape *code = whole_tape(whole);
  uint64_t *memory = NEW(scratch, uint64_t, code->memory);
  memory[1] = ~(uint64_t)0;
  EACH_BIT (gene, chromosome, bits_limbs(compiled->source->gene_count))
    memory[code->offset[node_of(gene_wire((uint32_t)gene))]] = ~(uint64_t)0;
  witness_layout layout = witness_layout_of(compiled, cases->count);
  for (uint32_t free = 0; free < compiled->source->unobservable_count; free++)
    memory[code->offset[node_of(free_wire(compiled, free))]] =
        witness_word(&layout, chromosome, free, first / 64) >> first % 64;
  for (uint32_t lane = 0; lane < count; lane++)
    for (uint64_t i = cases->first[first + lane]; i < cases->first[first + lane + 1]; i++)
      memory[code->offset[node_of(observable_wire(compiled->net, cases->observables[i]))]] |=
          (uint64_t)1 << lane;
  kernel_pass(code, memory);
  return memory;
}

void model_violations(model_evaluator *whole, pool *scratch, const limb *chromosome,
                      const case_list *cases, uint64_t *counts) {
  const compiled_program *compiled = whole->compiled;
  const tape *code = whole_tape(whole);
  for (uint32_t first = 0; first < cases->count; first += 64) {
    uint32_t count = MIN(64, cases->count - first);
    uint64_t *memory = evaluate(whole, scratch, chromosome, cases, first, count);
    for (uint32_t c = 0; c < compiled->source->constraint_count; c++) {
      wire signal = violation_wire(compiled, c);
      uint64_t lanes = memory[code->offset[node_of(signal)]] ^ inversion(signal);
      counts[c] += (uint64_t)__builtin_popcountll(lanes << (64 - count));
    }
    pool_release(memory);
    job_poll();
  }
}

void model_values(model_evaluator *whole, pool *scratch, const limb *chromosome,
                  const case_list *cases, uint32_t which, limb *proved, limb *possible) {
  const compiled_program *compiled = whole->compiled;
  const program *source = compiled->source;
  const tape *code = whole_tape(whole);
  uint64_t *memory = evaluate(whole, scratch, chromosome, cases, which, 1);
  limb *strings[] = {proved, possible};
  for (size_t side = 0; side < 2; side++) {
    bits_clear(strings[side], bits_limbs(source->atom_count));
    for (size_t atom = 0; atom < source->atom_count; atom++) {
      wire signal = compiled->rails[2 * atom + side];
      strings[side][atom / 64] |= ((memory[code->offset[node_of(signal)]] ^ signal) & 1)
                                  << atom % 64;
    }
  }
  pool_release(memory);
}
