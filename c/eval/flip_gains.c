#include "eval/flip_gains.h"

#include "base/job.h"

#define NO_WORD UINT32_MAX

/* The lanes in which a requirement holds, each with one gene of that word inverted. */
static uint64_t run_gates(const flip_gains *state, uint32_t index, uint32_t word) {
  const requirement_list *list = state->list;
  requirement own = list->all.at[index];
  const limb *values = state->values + own.first_word;
  uint64_t *registers = state->registers;
  uint32_t count = lists_size(&list->genes, index);
  for (uint32_t i = 0; i < count; i++)
    registers[i] = -(values[i / 64] >> i % 64 & 1) ^ (uint64_t)(i / 64 == word) << i % 64;
  const local_gate *gate = list->gates.at + own.first_gate;
  for (const local_gate *end = gate + own.gate_count; gate < end; gate++) {
    uint64_t a = registers[gate->a / 2] ^ inversion(gate->a);
    uint64_t b = registers[gate->b / 2] ^ inversion(gate->b);
    registers[count++] = gate->is_xor ? a ^ b : a & b;
  }
  return registers[count - 1] ^ -(uint64_t)own.inverted;
}

/* Counts up to 2. */
static uint32_t true_literals(const flip_gains *state, uint32_t index) {
  const requirement_list *list = state->list;
  uint32_t count = 0, first = list->all.at[index].first_word;
  for (uint32_t word = first; word < first + requirement_words(list, index); word++) {
    limb holding = state->values[word] ^ list->negative.at[word];
    count += (uint32_t)(holding != 0) + ((holding & (holding - 1)) != 0);
  }
  return count;
}

static void add_gains(flip_gains *state, const uint32_t *genes, limb which, int64_t amount) {
  for (; which; which &= which - 1) {
    uint32_t gene = genes[__builtin_ctzll(which)];
    state->gains[gene] += amount;
    if (amount > 0)
      PUSH(state->owner, state->raised, gene);
    ++*state->work;
  }
}

static void set_violated(flip_gains *state, uint32_t index, bool violated) {
  if (violated) {
    PUSH(state->owner, state->violated, index);
    state->place[index] = (uint32_t)state->violated.size;
    return;
  }
  uint32_t last = state->violated.at[--state->violated.size];
  state->violated.at[state->place[index] - 1] = last;
  state->place[last] = state->place[index];
  state->place[index] = 0;
}

/* Brings the gains in line with a requirement's new values. */
static void update(flip_gains *state, uint32_t index, bool violated) {
  const requirement_list *list = state->list;
  requirement own = list->all.at[index];
  bool changed = violated != (state->place[index] != 0);
  int64_t amount = violated ? state->weights[index] : -state->weights[index];
  const uint32_t *genes = list->genes.items.at + list->genes.bounds.at[index];
  uint32_t count = lists_size(&list->genes, index);
  bool sole = !own.gate_count && !violated && true_literals(state, index) == 1;
  for (uint32_t word = 0; 64 * word < count; word++, genes += 64) {
    uint32_t at = own.first_word + word;
    limb all = ~(limb)0 >> (64 - MIN(64, count - 64 * word)), old = state->critical[at];
    limb now = own.gate_count ? (run_gates(state, index, word) ^ ((limb)violated - 1)) & all
               : violated     ? all
               : sole         ? state->values[at] ^ list->negative.at[at]
                              : 0;
    state->critical[at] = now;
    add_gains(state, genes, changed ? old : old & ~now, changed ? amount : -amount);
    add_gains(state, genes, changed ? now : now & ~old, amount);
  }
  if (changed)
    set_violated(state, index, violated);
}

flip_gains *flip_gains_create(pool *owner, const requirement_list *list, uint64_t *work) {
  flip_gains *state = NEW(owner, flip_gains, 1);
  *state = (flip_gains){.list = list,
                        .set = NEW(owner, bool, list->view->genes.size),
                        .values = NEW(owner, limb, list->negative.size),
                        .critical = NEW(owner, limb, list->negative.size),
                        .weights = NEW(owner, int64_t, list->all.size),
                        .gains = NEW(owner, int64_t, list->view->genes.size),
                        .place = NEW(owner, uint32_t, list->all.size),
                        .registers = NEW(owner, uint64_t, list->registers),
                        .owner = owner};
  state->work = work;
  for (uint32_t index = 0; index < list->all.size; index++) {
    state->weights[index] = 1;
    update(state, index,
           list->all.at[index].gate_count ? !run_gates(state, index, NO_WORD)
                                          : !true_literals(state, index));
    state->raised.size = 0;
  }
  return state;
}

void flip_gains_flip(flip_gains *state, uint32_t gene) {
  const requirement_list *list = state->list;
  state->set[gene] = !state->set[gene];
  EACH_OCCURRENCE(each, list, gene) {
    size_t bit = 64 * (size_t)list->all.at[each->requirement].first_word + each->position;
    bits_flip(state->values, bit);
    update(state, each->requirement,
           (state->place[each->requirement] != 0) != bits_get(state->critical, bit));
  }
  *state->work += list->flip_work[gene];
}

void flip_gains_load(flip_gains *state, const limb *chromosome) {
  const view *view = state->list->view;
  for (uint32_t gene = 0; gene < view->genes.size; gene++) {
    if (gene % 1024 == 0)
      job_poll();
    if (state->set[gene] != bits_get(chromosome, view->genes.at[gene]))
      flip_gains_flip(state, gene);
    state->raised.size = 0;
  }
  *state->work += view->genes.size;
}

void flip_gains_reweigh(flip_gains *state, uint32_t index, int64_t weight) {
  const requirement_list *list = state->list;
  int64_t change = (weight - state->weights[index]) * (state->place[index] ? 1 : -1);
  const uint32_t *genes = list->genes.items.at + list->genes.bounds.at[index];
  state->weights[index] = weight;
  for (uint32_t word = 0; word < requirement_words(list, index); word++, genes += 64)
    add_gains(state, genes, state->critical[list->all.at[index].first_word + word], change);
}
