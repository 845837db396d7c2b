#include "search/prices.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <string.h>

#include "base/job.h"
#include "base/tuning.h"

typedef struct {
  double price;
  uint32_t atom;
} offer;

typedef enum { UNREACHED, REACHED, DERIVED } atom_state;

struct pricer {
  pool *owner;
  const monotone_program *program;
  double *prices;
  uint32_t *best_rule;
  uint8_t *states;
  uint32_t *missing, *all_missing; /* for each rule, the atoms in its body that are not reached */
  u32_vector first_rules;          /* those that have only genes there */
  VECTOR(offer) heap;              /* an entry is stale if its atom has become cheaper */
  u32_vector pending;
  uint64_t rules_seen;
};

pricer *pricer_create(pool *owner, const monotone_program *program) {
  size_t rules = program->heads.size;
  pricer *made = NEW(owner, pricer, 1);
  *made = (pricer){.owner = owner,
                   .program = program,
                   .prices = NEW(owner, double, program->atoms),
                   .best_rule = NEW(owner, uint32_t, program->atoms),
                   .states = NEW(owner, uint8_t, program->atoms),
                   .missing = NEW(owner, uint32_t, rules),
                   .all_missing = NEW(owner, uint32_t, rules)};
  for (uint32_t rule = 0; rule < rules; rule++) {
    EACH_ITEM (atom, &program->bodies, rule)
      made->all_missing[rule] += *atom >= program->genes;
    if (!made->all_missing[rule])
      PUSH(owner, made->first_rules, rule);
  }
  return made;
}

static void heap_push(pricer *pricer, offer added) {
  PUSH(pricer->owner, pricer->heap, added);
  offer *heap = pricer->heap.at;
  size_t at = pricer->heap.size - 1;
  for (; at && heap[(at - 1) / 2].price > added.price; at = (at - 1) / 2)
    heap[at] = heap[(at - 1) / 2];
  heap[at] = added;
}

static offer heap_pop(pricer *pricer) {
  offer *heap = pricer->heap.at, least = heap[0], last = heap[--pricer->heap.size];
  size_t at = 0;
  for (size_t child; (child = 2 * at + 1) < pricer->heap.size; at = child) {
    child += heap[child + 1].price < heap[child].price;
    if (heap[child].price >= last.price)
      break;
    heap[at] = heap[child];
  }
  heap[at] = last;
  return least;
}

/* Only a strictly lower price replaces a rule, so the best rules never form a cycle. Shared genes
   count once for each use, which can overflow. */
static void try_rule(pricer *pricer, uint32_t rule) {
  uint32_t head = pricer->program->heads.at[rule];
  double price = 0;
  EACH_ITEM (atom, &pricer->program->bodies, rule)
    price += pricer->prices[*atom];
  price = MIN(price, DBL_MAX);
  if (price < pricer->prices[head]) {
    pricer->prices[head] = price;
    pricer->best_rule[head] = rule;
    heap_push(pricer, (offer){price, head});
    pricer->rules_seen += 4;
  }
}

static void pass_on(pricer *pricer, uint32_t atom, bool first_time) {
  pricer->rules_seen += lists_size(&pricer->program->uses, atom);
  EACH_ITEM (rule, &pricer->program->uses, atom)
    if (!(pricer->missing[*rule] -= first_time))
      try_rule(pricer, *rule);
}

static void mend(pricer *pricer, uint32_t goal, limb *chromosome) {
  const monotone_program *program = pricer->program;
  u32_vector *derivation = &pricer->pending;
  derivation->size = 0;
  PUSH(pricer->owner, *derivation, goal);
  pricer->states[goal] = DERIVED;
  for (size_t i = 0; i < derivation->size; i++) {
    uint32_t atom = derivation->at[i];
    pricer->prices[atom] = 0;
    if (atom < program->genes) {
      bits_set(chromosome, atom);
      continue;
    }
    EACH_ITEM (needed, &program->bodies, pricer->best_rule[atom])
      if (pricer->states[*needed] != DERIVED) {
        assert(*needed < program->genes || pricer->states[*needed] == REACHED);
        pricer->states[*needed] = DERIVED;
        PUSH(pricer->owner, *derivation, *needed);
      }
  }
  for (size_t i = 0; i < derivation->size; i++)
    pass_on(pricer, derivation->at[i], false);
}

/* Prices are settled only as far as the next goal's, so most of a large program is never priced
   twice. */
bool pricer_mend_all(pricer *pricer, const double *gene_prices, limb *chromosome, uint64_t *work) {
  const monotone_program *program = pricer->program;
  bits_clear(chromosome, program->limbs);
  memcpy(pricer->prices, gene_prices, program->genes * sizeof(double));
  memset(pricer->states, UNREACHED, program->atoms);
  memcpy(pricer->missing, pricer->all_missing, program->heads.size * sizeof(uint32_t));
  for (uint32_t atom = program->genes; atom < program->atoms; atom++)
    pricer->prices[atom] = INFINITY;
  pricer->heap.size = 0;
  pricer->rules_seen = pricer->first_rules.size + program->atoms / 2;
  for (size_t i = 0; i < pricer->first_rules.size; i++)
    try_rule(pricer, pricer->first_rules.at[i]);
  uint32_t open = program->goals;
  for (uint32_t steps = 0; open && pricer->heap.size; steps++) {
    if (steps % 4096 == 0)
      job_poll();
    offer next = heap_pop(pricer);
    atom_state state = pricer->states[next.atom];
    if (state == DERIVED || next.price > pricer->prices[next.atom])
      continue;
    if (is_goal(program, next.atom)) {
      mend(pricer, next.atom, chromosome);
      open--;
    } else {
      pricer->states[next.atom] = REACHED;
      pass_on(pricer, next.atom, state == UNREACHED);
    }
  }
  *work += tuning.rule_work * pricer->rules_seen;
  return !open;
}
