/* Evaluating one chromosome on the whole network, with no view to build first. */
#include "logic/compiled.h"

#include <pthread.h>

#include "base/fault.h"
#include "logic/kernel.h"

/* Most searches never ask for a whole model, so its tape is built by the first thread that does. */
typedef struct lazy_tape {
  pthread_mutex_t lock;
  pool *memory;
  const network *net;
  _Atomic(const tape *) code;
} lazy_tape;

static void destroy_lock(void *lock) {
  pthread_mutex_destroy(lock);
}

lazy_tape *lazy_tape_create(pool *owner) {
  lazy_tape *whole = NEW(owner, lazy_tape, 1);
  whole->memory = pool_child(owner);
  pthread_mutex_init(&whole->lock, NULL);
  pool_defer(owner, destroy_lock, &whole->lock);
  return whole;
}

static void build_tape(void *argument) {
  lazy_tape *whole = argument;
  pool_clear(whole->memory);
  whole->code = tape_build(whole->memory, whole->net, NULL, NULL, 0, NARROW_WORDS);
}

/* Prolog's signal handlers must not run under the lock, so this thread acts as a worker. */
static const tape *whole_tape(const logic *compiled) {
  lazy_tape *whole = compiled->whole;
  if (!whole->code) {
    pthread_mutex_lock(&whole->lock);
    whole->net = compiled->net;
    if (!whole->code)
      fault_guard(watch_current(), false, build_tape, whole);
    pthread_mutex_unlock(&whole->lock);
    watch_poll();
  }
  return whole->code;
}

/* Evaluates up to 64 consecutive cases, one in each lane. */
static uint64_t *evaluate(const logic *compiled, pool *scratch, const limb *chromosome,
                          const case_list *cases, uint32_t first, uint32_t count) {
  const tape *code = whole_tape(compiled);
  uint64_t *memory = NEW(scratch, uint64_t, code->memory);
  memory[1] = ~(uint64_t)0;
  EACH_BIT (gene, chromosome, bits_limbs(compiled->source->gene_count))
    memory[code->offset[node_of(gene_wire((uint32_t)gene))]] = ~(uint64_t)0;
  for (uint32_t lane = 0; lane < count; lane++)
    for (uint64_t i = cases->first[first + lane]; i < cases->first[first + lane + 1]; i++)
      memory[code->offset[node_of(observable_wire(compiled->net, cases->observables[i]))]] |=
          (uint64_t)1 << lane;
  kernel_pass(code, memory);
  return memory;
}

void logic_violated(const logic *compiled, pool *scratch, const limb *chromosome,
                    const case_list *cases, limb *constraints) {
  const tape *code = whole_tape(compiled);
  for (uint32_t first = 0; first < cases->count; first += 64) {
    uint32_t count = MIN(64, cases->count - first);
    uint64_t *memory = evaluate(compiled, scratch, chromosome, cases, first, count);
    for (uint32_t c = 0; c < compiled->source->constraint_count; c++) {
      wire signal = violation_wire(compiled, c);
      if ((memory[code->offset[node_of(signal)]] ^ inversion(signal)) << (64 - count))
        bits_set(constraints, c);
    }
    pool_release(memory);
    watch_poll();
  }
}

void logic_model(const logic *compiled, pool *scratch, const limb *chromosome,
                 const case_list *cases, uint32_t which, limb *proved, limb *possible) {
  const program *source = compiled->source;
  const tape *code = whole_tape(compiled);
  uint64_t *memory = evaluate(compiled, scratch, chromosome, cases, which, 1);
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
