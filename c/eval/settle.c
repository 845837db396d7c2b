#include "eval/settle.h"

#include <string.h>

#include "base/tuning.h"
#include "eval/fit.h"

typedef struct settler {
  uint64_t *open; /* for each node, the lanes in which unobservables can change it */
  uint64_t *live; /* and those in which that can change a violation */
  live_list inputs;
  float *weights; /* of the violations: all that are tolerable weigh less than one that is not */
} settler;

static settler *settler_of(evaluator *evaluator) {
  if (evaluator->settler)
    return evaluator->settler;
  const view *view = evaluator->view;
  settler *made = NEW(evaluator->owner, settler, 1);
  made->open = NEW(evaluator->owner, uint64_t, view->net->nodes.size);
  made->live = NEW(evaluator->owner, uint64_t, view->net->nodes.size);
  made->weights = NEW(evaluator->owner, float, view->violations);
  double total = 1;
  for (size_t i = view->unobservables; i < view->free.size; i++)
    total += 1 + (double)view->compiled->free_costs[view->free.at[i]];
  for (uint32_t i = 0; i < view->violations; i++) {
    uint32_t excuse = excuse_of(view->compiled, view->penalties.at[i].constraint);
    made->weights[i] =
        excuse == NO_EXCUSE ? 1 : (float)((double)view->compiled->free_costs[excuse] / total);
  }
  return evaluator->settler = made;
}

/* Any operand of a loop may reach any of its nodes. */
static void spread_over_loop(const network *net, node_range loop, uint64_t *lanes, bool forward) {
  uint64_t all = 0;
  for (uint32_t n = loop.first; n < loop.end; n++) {
    node gate = net->nodes.at[n];
    all |= forward ? lanes[node_of(gate.a)] | lanes[node_of(gate.b)] : lanes[n];
  }
  for (uint32_t n = loop.first; n < loop.end; n++) {
    lanes[n] = all;
    if (!forward) {
      lanes[node_of(net->nodes.at[n].a)] |= all;
      lanes[node_of(net->nodes.at[n].b)] |= all;
    }
  }
}

/* Three-valued simulation. The evaluator has the values of what is not open. */
static void find_open(const evaluator *evaluator, uint64_t *open, uint64_t lanes) {
  const view *view = evaluator->view;
  const network *net = view->net;
  memset(open, 0, net->nodes.size * sizeof *open);
  for (uint32_t i = 0; i < view->unobservables; i++)
    open[view_free_node(view, view->free.at[i])] = lanes;
  size_t loop = 0;
  for (uint32_t n = first_gate(net); n < net->nodes.size; n++) {
    if (loop < net->loops.size && net->loops.at[loop].first == n) {
      spread_over_loop(net, net->loops.at[loop], open, true);
      n = net->loops.at[loop++].end - 1;
      continue;
    }
    node gate = net->nodes.at[n];
    uint64_t a = open[node_of(gate.a)], b = open[node_of(gate.b)];
    if ((a | b) && gate.kind == NODE_AND)
      open[n] = (a | b) & (a | evaluator_value(evaluator, gate.a)) &
                (b | evaluator_value(evaluator, gate.b));
    else
      open[n] = a | b;
  }
}

static void find_live(evaluator *evaluator, settler *self, uint64_t lanes) {
  const view *view = evaluator->view;
  const network *net = view->net;
  uint64_t *live = self->live;
  find_open(evaluator, self->open, lanes);
  memset(live, 0, net->nodes.size * sizeof *live);
  for (uint32_t i = 0; i < view->violations; i++)
    live[node_of(view->penalties.at[i].signal)] = lanes;
  size_t loop = net->loops.size;
  for (uint32_t n = (uint32_t)net->nodes.size; n-- > 1;) {
    if (loop && net->loops.at[loop - 1].end == n + 1) {
      spread_over_loop(net, net->loops.at[--loop], live, false);
      n = net->loops.at[loop].first;
    } else if ((live[n] &= self->open[n]) && n >= first_gate(net)) {
      live[node_of(net->nodes.at[n].a)] |= live[n];
      live[node_of(net->nodes.at[n].b)] |= live[n];
    }
  }
  evaluator->work += 2 * net->nodes.size;
}

/* Returns the most that are live in a lane. */
static uint32_t rank_live(const evaluator *evaluator, const settler *self, uint64_t lanes,
                          live_list *inputs) {
  const view *view = evaluator->view;
  uint32_t most = 0, ranks[64] = {0};
  inputs->size = 0;
  for (uint32_t i = 0; i < view->unobservables; i++)
    for (uint64_t left = self->live[view_free_node(view, view->free.at[i])] & lanes; left;) {
      live_input input = {view->free.at[i], ranks[__builtin_ctzll(left)], 0};
      for (uint64_t rest = left; rest; rest &= rest - 1)
        if (ranks[__builtin_ctzll(rest)] == input.rank) {
          ranks[__builtin_ctzll(rest)]++;
          input.lanes |= rest & -rest;
        }
      left &= ~input.lanes;
      most = MAX(most, input.rank + 1);
      PUSH(evaluator->owner, *inputs, input);
    }
  return most;
}

/* A trial inverts the live inputs whose ranks are its bits or, `singly`, the one of its number less
   one. So trial 0 is the witness as it stands. */
static bool trial_inverts(uint32_t trial, uint32_t rank, bool singly) {
  return singly ? trial == rank + 1 : trial >> rank & 1;
}

/* A second call undoes the first. */
static void toggle_trials(evaluator *evaluator, const settler *self, uint32_t first, bool singly) {
  for (const live_input *input = self->inputs.at; input < self->inputs.at + self->inputs.size;
       input++) {
    uint64_t *slot = evaluator_slot(evaluator, view_free_node(evaluator->view, input->free));
    for (uint32_t word = 0; word < WIDE_WORDS; word++)
      slot[word] ^= trial_inverts(first + word, input->rank, singly) ? input->lanes : 0;
  }
}

/* Takes the best trial in each lane. Returns the lanes that it has improved and not yet mended. */
static uint64_t take_best_trials(evaluator *evaluator, settler *self, limb *chromosome,
                                 uint32_t block, uint64_t lanes) {
  const view *view = evaluator->view;
  uint32_t most = rank_live(evaluator, self, lanes, &self->inputs), best[64] = {0};
  bool singly = most > tuning.tried_unobservables;
  uint32_t trials = singly ? most + 1 : 1U << most;
  if (!most)
    return 0;
  evaluator_load_genes(evaluator, chromosome);
  evaluator_load_block(evaluator, block);
  for (uint32_t i = 0; i < view->violations; i++) {
    wire signal = view->penalties.at[i].signal;
    evaluator->terms[i] = (tally_term){view->wide->offset[node_of(signal)], self->weights[i],
                                       inversion(signal), lanes};
  }
  float least[64];
  uint64_t improved = 0;
  for (uint32_t first = 0; first < trials && lanes; first += WIDE_WORDS) {
    float sums[WIDE_LANES] = {0};
    toggle_trials(evaluator, self, first, singly);
    evaluator_pass(evaluator);
    kernel_tally(evaluator->wide, evaluator->terms, view->violations, sums);
    toggle_trials(evaluator, self, first, singly);
    for (uint64_t left = lanes; left; left &= left - 1) {
      uint32_t lane = (uint32_t)__builtin_ctzll(left);
      least[lane] = first ? least[lane] : sums[lane];
      for (uint32_t word = 0; word < MIN(WIDE_WORDS, trials - first); word++)
        if (sums[64 * word + lane] < least[lane]) {
          least[lane] = sums[64 * word + lane];
          best[lane] = first + word;
          improved |= left & -left;
        }
      lanes ^= least[lane] > 0 ? 0 : left & -left;
    }
  }
  for (const live_input *input = self->inputs.at; input < self->inputs.at + self->inputs.size;
       input++) {
    uint64_t inverted = 0;
    for (uint64_t left = input->lanes & improved; left; left &= left - 1)
      inverted |=
          trial_inverts(best[__builtin_ctzll(left)], input->rank, singly) ? left & -left : 0;
    view_invert_witness(view, chromosome, input->free, block, inverted);
  }
  return singly ? improved & lanes : 0;
}

static void fill_dead(const view *view, const settler *self, limb *chromosome, uint32_t block,
                      uint64_t lanes, rng *random) {
  for (uint32_t i = 0; i < view->unobservables; i++) {
    uint32_t free = view->free.at[i];
    uint64_t changed = bits_get(view->compiled->inverting, free)
                           ? ~view_witness(view, chromosome, free, block)
                           : rng_word(random);
    view_invert_witness(view, chromosome, free, block,
                        changed & lanes & ~self->live[view_free_node(view, free)]);
  }
}

uint64_t settle_block(evaluator *evaluator, limb *chromosome, uint32_t block, uint64_t lanes,
                      rng *random) {
  const view *view = evaluator->view;
  for (size_t i = view->unobservables; i < view->free.size; i++)
    view_invert_witness(view, chromosome, view->free.at[i], block,
                        view_witness(view, chromosome, view->free.at[i], block) & lanes);
  uint64_t failing = fit_failing_cases(evaluator, chromosome, block) & lanes;
  if (!failing || !view->unobservables)
    return failing;
  settler *self = settler_of(evaluator);
  find_live(evaluator, self, lanes);
  if (random)
    fill_dead(view, self, chromosome, block, lanes, random);
  for (uint32_t round = 0; failing && round < tuning.settling_rounds; round++)
    failing = take_best_trials(evaluator, self, chromosome, block, failing);
  return fit_failing_cases(evaluator, chromosome, block) & lanes;
}

uint64_t excuse_block(evaluator *evaluator, limb *chromosome, uint32_t block, uint64_t lanes) {
  const view *view = evaluator->view;
  uint64_t failing = 0;
  for (uint32_t i = 0; i < view->violations; i++) {
    uint64_t violated = evaluator_value(evaluator, view->penalties.at[i].signal) & lanes;
    uint32_t excuse = excuse_of(view->compiled, view->penalties.at[i].constraint);
    if (excuse == NO_EXCUSE)
      failing |= violated;
    else
      view_invert_witness(view, chromosome, excuse, block, violated);
  }
  return failing;
}

void settle(evaluator *evaluator, limb *chromosome) {
  const view *view = evaluator->view;
  for (uint32_t block = 0; view->free.size && block < view->blocks; block++)
    if (settle_block(evaluator, chromosome, block, view_lanes(view, block), NULL))
      excuse_block(evaluator, chromosome, block, view_lanes(view, block));
}

uint32_t list_live(evaluator *evaluator, uint64_t lanes, live_list *live) {
  live->size = 0;
  if (!lanes || !evaluator->view->unobservables)
    return 0;
  return rank_live(evaluator, settler_of(evaluator), lanes, live);
}

uint32_t live_unobservables(pool *scratch, const view *view) {
  if (!view->unobservables || !view->blocks)
    return 0;
  evaluator *evaluator = evaluator_create(scratch, view);
  evaluator_run_block(evaluator, NEW(scratch, limb, view->limbs), 0);
  find_live(evaluator, settler_of(evaluator), view_lanes(view, 0));
  return list_live(evaluator, view_lanes(view, 0), &evaluator->settler->inputs);
}
