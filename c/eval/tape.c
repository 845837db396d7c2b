#include "eval/tape.h"

#include <assert.h>
#include <string.h>

#include "base/job.h"

/* Gates are sorted by level within stretches of this many: longer stretches give longer runs,
   shorter ones keep fewer values alive. */
enum { STRETCH = 4096, GATE_KINDS = 4 };

typedef struct {
  pool *owner, *scratch;
  const network *net;
  const bool *cone;
  tape *code;
  uint32_t *readers; /* of each node, still to be scheduled; NULL if no slot is reused */
  uint32_t *level;   /* of each node, within its stretch */
  u32_vector spare;  /* slots to reuse */
  u32_vector held;   /* slots that become spare when the current loop ends */
  bool in_loop;
  uint32_t gates[STRETCH], keys[STRETCH], sorted[STRETCH], starts[GATE_KINDS * (STRETCH + 1) + 1];
} scheduler;

static bool wanted(const scheduler *job, uint32_t n) {
  return !job->cone || job->cone[n];
}

static void assign_slot(scheduler *job, uint32_t n) {
  tape *code = job->code;
  if (job->spare.size) {
    code->offset[n] = job->spare.at[--job->spare.size];
  } else {
    code->offset[n] = code->memory;
    code->memory += code->words;
  }
}

static uint32_t read_operand(scheduler *job, wire operand) {
  uint32_t n = node_of(operand), offset = job->code->offset[n];
  if (job->readers && n >= first_gate(job->net) && --job->readers[n] == 0) {
    u32_vector *list = job->in_loop ? &job->held : &job->spare;
    PUSH(job->scratch, *list, offset);
  }
  return offset;
}

static void open_run(scheduler *job, run_kind kind, uint32_t again) {
  uint32_t at = (uint32_t)job->code->operations.size;
  PUSH(job->owner, job->code->runs, (run){kind, at, at, again});
}

static void emit(scheduler *job, operation step) {
  PUSH(job->owner, job->code->operations, step);
  job->code->runs.at[job->code->runs.size - 1].end++;
}

static run_kind kind_of(node gate) {
  return gate.kind == NODE_XOR ? RUN_XOR : (run_kind)(RUN_AND + (gate.a & 1) + (gate.b & 1));
}

static void emit_gate(scheduler *job, uint32_t n) {
  node gate = job->net->nodes.at[n];
  uint32_t a = read_operand(job, gate.a & 1 ? gate.b : gate.a);
  uint32_t b = read_operand(job, gate.a & 1 ? gate.a : gate.b);
  assign_slot(job, n);
  emit(job, (operation){job->code->offset[n], a, b});
  job->code->ready[n] = (uint32_t)job->code->runs.size;
}

/* A counting sort by level and kind. */
static void emit_stretch(scheduler *job, uint32_t count) {
  uint32_t keys = 0;
  for (uint32_t i = 0; i < count; i++) {
    node gate = job->net->nodes.at[job->gates[i]];
    uint32_t level = MAX(job->level[node_of(gate.a)], job->level[node_of(gate.b)]);
    job->level[job->gates[i]] = level + 1;
    job->keys[i] = GATE_KINDS * level + kind_of(gate);
    keys = MAX(keys, job->keys[i] + 1);
  }
  memset(job->starts, 0, (keys + 1) * sizeof(uint32_t));
  for (uint32_t i = 0; i < count; i++)
    job->starts[job->keys[i] + 1]++;
  for (uint32_t key = 0; key < keys; key++)
    job->starts[key + 1] += job->starts[key];
  for (uint32_t i = 0; i < count; i++) {
    job->sorted[job->starts[job->keys[i]]++] = i;
    job->level[job->gates[i]] = 0;
  }
  for (uint32_t i = 0; i < count; i++) {
    uint32_t key = job->keys[job->sorted[i]];
    if (i == 0 || key != job->keys[job->sorted[i - 1]])
      open_run(job, (run_kind)(key % GATE_KINDS), 0);
    emit_gate(job, job->gates[job->sorted[i]]);
  }
}

static void emit_gates(scheduler *job, uint32_t first, uint32_t end) {
  while (first < end) {
    uint32_t count = 0;
    for (; first < end && count < STRETCH; first++)
      if (wanted(job, first) && !is_state(job->net->nodes.at[first].kind))
        job->gates[count++] = first;
    emit_stretch(job, count);
    job_poll();
  }
}

/* Returns the run that follows. */
static uint32_t emit_resets(scheduler *job, node_range loop, node_kind kind) {
  open_run(job, RUN_RESET, 0);
  for (uint32_t n = loop.first; n < loop.end; n++)
    if (job->net->nodes.at[n].kind == kind) {
      assign_slot(job, n);
      emit(job, (operation){job->code->offset[n], 0, 0});
    }
  return (uint32_t)job->code->runs.size;
}

static void emit_feeds(scheduler *job, node_range loop, node_kind kind, uint32_t again) {
  open_run(job, RUN_FEED, again);
  for (uint32_t n = loop.first; n < loop.end; n++)
    if (job->net->nodes.at[n].kind == kind) {
      wire feed = job->net->nodes.at[n].a;
      emit(job, (operation){job->code->offset[n], read_operand(job, feed),
                            (feed & 1) * job->code->words});
    }
}

static void emit_loop(scheduler *job, node_range loop) {
  job->in_loop = true;
  uint32_t outer = emit_resets(job, loop, NODE_PROVED);
  uint32_t inner = emit_resets(job, loop, NODE_POSSIBLE);
  emit_gates(job, loop.first, loop.end);
  emit_feeds(job, loop, NODE_POSSIBLE, inner);
  emit_feeds(job, loop, NODE_PROVED, outer);
  job->in_loop = false;
  for (uint32_t n = loop.first; n < loop.end; n++)
    job->code->ready[n] = (uint32_t)job->code->runs.size;
  while (job->held.size)
    PUSH(job->scratch, job->spare, job->held.at[--job->held.size]);
}

/* A root has one reader more than is ever scheduled. */
static void count_readers(scheduler *job, const wire *roots, size_t root_count) {
  const network *net = job->net;
  job->readers = NEW(job->scratch, uint32_t, net->nodes.size);
  for (size_t i = 0; i < root_count; i++)
    job->readers[node_of(roots[i])]++;
  for (uint32_t n = first_gate(net); n < net->nodes.size; n++)
    if (wanted(job, n)) {
      job->readers[node_of(net->nodes.at[n].a)]++;
      job->readers[node_of(net->nodes.at[n].b)]++;
    }
}

const tape *tape_build(pool *owner, const network *net, const bool *cone, const wire *roots,
                       size_t root_count, uint32_t words) {
  assert(words == NARROW_WORDS || words == WIDE_WORDS);
  tape *code = NEW(owner, tape, 1);
  *code = (tape){.words = words, .memory = CONSTANT_SLOTS * words};
  code->offset = NEW(owner, uint32_t, net->nodes.size);
  code->ready = NEW(owner, uint32_t, net->nodes.size);
  pool *scratch = pool_child(owner);
  scheduler *job = pool_resize(scratch, NULL, 1, sizeof(scheduler));
  memset(job, 0, offsetof(scheduler, gates));
  job->owner = owner;
  job->scratch = scratch;
  job->net = net;
  job->cone = cone;
  job->code = code;
  job->level = NEW(scratch, uint32_t, net->nodes.size);
  if (words == WIDE_WORDS)
    count_readers(job, roots, root_count);

  uint32_t n = 1;
  for (; n < first_gate(net); n++)
    if (wanted(job, n))
      assign_slot(job, n);
  for (size_t i = 0; i < net->loops.size; i++) {
    node_range loop = net->loops.at[i];
    if (wanted(job, loop.first)) {
      emit_gates(job, n, loop.first);
      emit_loop(job, loop);
      n = loop.end;
    }
  }
  emit_gates(job, n, (uint32_t)net->nodes.size);
  pool_clear(scratch);
  return code;
}

uint64_t *tape_memory(pool *owner, const tape *code) {
  uint64_t *memory = pool_aligned(owner, code->memory, sizeof(uint64_t));
  memset(memory + code->words, 0xff, code->words * sizeof(uint64_t));
  return memory;
}

const view *view_with_tapes(pool *owner, view *view) {
  wire *roots = view_roots(owner, view);
  size_t count = view->penalties.size;
  view->narrow = tape_build(owner, view->net, view->cone, roots, count, NARROW_WORDS);
  view->wide = tape_build(owner, view->net, view->cone, roots, count, WIDE_WORDS);
  pool_release(roots);
  return view;
}
