#include "eval/blame.h"

#include <string.h>

#include "base/job.h"
#include "base/ranked.h"
#include "base/tuning.h"
#include "eval/relevance.h"

struct blame {
  pool *owner;
  evaluator *evaluator;
  uint64_t *work;
  uint64_t *cases;  /* for each node, those in which it matters; 0 between uses */
  uint32_t *within; /* for each violation, how many of `genes` it and those before it read */
  u32_vector genes; /* in the order in which they are first read */
  uint32_t index;   /* of the case last blamed */
};

static ranked *by_depth(pool *scratch, const view *view) {
  const network *net = view->net;
  uint32_t *depth = NEW(scratch, uint32_t, net->nodes.size);
  for (uint32_t n = first_gate(net); n < net->nodes.size; n++)
    depth[n] = 1 + MAX(depth[node_of(net->nodes.at[n].a)], depth[node_of(net->nodes.at[n].b)]);
  ranked *order = NEW(scratch, ranked, view->violations);
  for (uint32_t i = 0; i < view->violations; i++)
    order[i] = (ranked){0, depth[node_of(view->penalties.at[i].signal)], i};
  ranked_sort(order, view->violations);
  return order;
}

/* Lists the gates that a signal depends on and that have not been met, and notes its new genes. */
static void list_new_gates(blame *self, const network *net, wire signal, bool *met, pool *scratch,
                           u32_vector *gates) {
  u32_vector pending = {0};
  for (PUSH(scratch, pending, node_of(signal)); pending.size;) {
    uint32_t n = pending.at[--pending.size];
    if (met[n])
      continue;
    met[n] = true;
    if (n && n <= net->genes)
      PUSH(self->owner, self->genes, n - 1);
    if (n < first_gate(net))
      continue;
    const node_range *loop = net_loop_of(net, n);
    for (uint32_t each = loop ? loop->first : n; each < (loop ? loop->end : n + 1); each++) {
      met[each] = true;
      PUSH(scratch, *gates, each);
      PUSH(scratch, pending, node_of(net->nodes.at[each].a));
      PUSH(scratch, pending, node_of(net->nodes.at[each].b));
    }
  }
  pool_release(pending.at);
}

static const view *shallow_first(blame *self, const view *whole) {
  pool *scratch = pool_child(self->owner);
  const network *from = whole->net;
  network *net = net_create(self->owner, from->genes, from->observables, from->gates.count);
  wire *image = NEW(scratch, wire, from->nodes.size);
  for (uint32_t n = 0; n < first_gate(from); n++)
    image[n] = 2 * n;
  bool *met = NEW(scratch, bool, from->nodes.size);
  const ranked *order = by_depth(scratch, whole);
  view *view = view_like(self->owner, whole);
  u32_vector gates = {0};
  for (uint32_t i = 0; i < whole->violations; i++, gates.size = 0) {
    penalty term = whole->penalties.at[order[i].index];
    list_new_gates(self, from, term.signal, met, scratch, &gates);
    net_sort_nodes(gates);
    net_copy_nodes(net, from, gates, image);
    term.signal = wire_image(image, term.signal);
    PUSH(self->owner, view->penalties, term);
    self->within[i] = (uint32_t)self->genes.size;
  }
  pool_clear(scratch);
  view->net = net;
  view->violations = whole->violations;
  view_find_relevant(self->owner, view);
  return view_with_tapes(self->owner, view);
}

blame *blame_create(pool *owner, const view *whole, uint64_t *work) {
  assert(!whole->compiled->free_count);
  blame *self = NEW(owner, blame, 1);
  *self = (blame){.owner = owner, .within = NEW(owner, uint32_t, whole->violations)};
  self->work = work;
  self->evaluator = evaluator_create(owner, shallow_first(self, whole));
  self->cases = NEW(owner, uint64_t, self->evaluator->view->net->nodes.size);
  return self;
}

/* Runs a tape on until a signal has its value. */
static void run_until(blame *self, const tape *code, uint64_t *memory, uint32_t *done,
                      wire signal) {
  uint32_t ready = code->ready[node_of(signal)];
  if (*done < ready)
    *self->work += kernel_run(code, memory, *done, ready);
  *done = MAX(*done, ready);
  ++*self->work;
}

/* The failing case in which the fewest genes matter, of the first few. */
static uint64_t narrowest_case(const blame *self, uint32_t violation, uint64_t failing) {
  enum { COMPARED = 4 };
  uint64_t best = failing & -failing;
  uint32_t fewest = UINT32_MAX;
  for (int i = 0; i < COMPARED && (i ? failing : failing & (failing - 1));
       i++, failing &= failing - 1) {
    uint32_t count = 0;
    for (uint32_t k = 0; k < self->within[violation]; k++)
      count += (self->cases[node_of(gene_wire(self->genes.at[k]))] & failing & -failing) != 0;
    best = count < fewest ? failing & -failing : best;
    fewest = MIN(fewest, count);
  }
  return best;
}

/* A gene that mends the violation alone matters in every case that has it. */
static void list_blamed(blame *self, const limb *chromosome, uint32_t violation, uint64_t failing,
                        bool alone, u32_vector *genes) {
  evaluator *evaluator = self->evaluator;
  const network *net = evaluator->view->net;
  uint32_t last = node_of(evaluator->view->penalties.at[violation].signal);
  self->cases[last] = failing;
  trace_relevance_from(evaluator, last, self->cases);
  uint64_t needed = alone ? failing : narrowest_case(self, violation, failing);
  for (uint32_t k = 0; k < self->within[violation]; k++) {
    uint32_t gene = self->genes.at[k];
    uint64_t *cases = &self->cases[node_of(gene_wire(gene))];
    if ((*cases & needed) == needed && !bits_get(chromosome, gene))
      PUSH(self->owner, *genes, gene);
    *cases = 0;
  }
  const node_range *loop = net_loop_of(net, last);
  uint32_t end = loop ? loop->end : last + 1;
  if (end > first_gate(net))
    memset(self->cases + first_gate(net), 0, (end - first_gate(net)) * sizeof(uint64_t));
  self->index = self->index / 64 * 64 + (uint32_t)__builtin_ctzll(needed);
  *self->work += evaluator->work + self->within[violation];
  evaluator->work = 0;
}

/* Where they fill few passes, trying all the genes that a violation reads is quicker than tracing.
 */
static void list_read(blame *self, const limb *chromosome, uint32_t violation, u32_vector *genes) {
  for (uint32_t k = 0; k < self->within[violation]; k++)
    if (!bits_get(chromosome, self->genes.at[k]))
      PUSH(self->owner, *genes, self->genes.at[k]);
  *self->work += self->within[violation];
}

/* It starts with the block that failed last. */
bool blame_violation(blame *self, const limb *chromosome, bool alone, u32_vector *genes) {
  evaluator *evaluator = self->evaluator;
  const view *view = evaluator->view;
  for (uint32_t tried = 0; tried < view->blocks; tried++) {
    uint32_t block = (self->index / 64 + tried) % view->blocks, done = 0;
    evaluator_prepare_block(evaluator, chromosome, block);
    *self->work += view->varying.size + view->limbs;
    for (uint32_t i = 0; i < view->violations; i++) {
      wire signal = view->penalties.at[i].signal;
      run_until(self, view->narrow, evaluator->narrow, &done, signal);
      uint64_t failing = evaluator_value(evaluator, signal) & view_lanes(view, block);
      if (failing) {
        self->index = 64 * block + (uint32_t)__builtin_ctzll(failing);
        if (alone && self->within[i] <= tuning.untraced_genes)
          list_read(self, chromosome, i, genes);
        else
          list_blamed(self, chromosome, i, failing, alone, genes);
        return true;
      }
    }
  }
  return false;
}

static void toggle_additions(evaluator *evaluator, const uint32_t *genes, uint32_t count) {
  for (uint32_t lane = 0; lane < count; lane++)
    if (bits_get(evaluator->view->relevant, genes[lane]))
      evaluator_invert(evaluator, node_of(gene_wire(genes[lane])), lane, 1);
}

void blame_try_additions(blame *self, const limb *chromosome, u32_vector genes, bool *fitting) {
  evaluator *evaluator = self->evaluator;
  const view *view = evaluator->view;
  evaluator_load_genes(evaluator, chromosome);
  evaluator_load_case(evaluator, self->index);
  *self->work += view->varying.size + view->limbs + 2 * genes.size;
  for (size_t first = 0; first < genes.size; first += WIDE_LANES) {
    uint32_t count = (uint32_t)MIN(WIDE_LANES, genes.size - first), done = 0;
    limb alive[WIDE_WORDS] = {0}, any = 1;
    for (uint32_t lane = 0; lane < count; lane++)
      bits_set(alive, lane);
    job_poll();
    toggle_additions(evaluator, genes.at + first, count);
    for (uint32_t i = 0; any && i < view->violations; i++) {
      wire signal = view->penalties.at[i].signal;
      run_until(self, view->wide, evaluator->wide, &done, signal);
      any = 0;
      for (uint32_t word = 0; word < WIDE_WORDS; word++)
        any |= alive[word] &= evaluator_slot(evaluator, node_of(signal))[word] ^ ~inversion(signal);
    }
    toggle_additions(evaluator, genes.at + first, count);
    for (uint32_t lane = 0; lane < count; lane++)
      fitting[first + lane] = bits_get(alive, lane);
  }
}
