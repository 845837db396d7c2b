/* For each case the network is folded down to what the suspects and the open probes can change.
   It is then run for each rival, with one outcome in each lane. */
#include "eval/probes.h"

#include <string.h>

#include "base/job.h"
#include "eval/settle.h"

typedef struct {
  pool *scratch;
  const compiled_program *compiled;
  const case_list *probes;
  const limb *suspects; /* the genes that some rival sets */
  u32_vector open;      /* the probes that can be made in this case */
  u32_vector outcomes;  /* their input wires, probe after probe */
  const network *net;
  wire violated;
  evaluator *evaluator; /* NULL unless there are free inputs */
  limb *witnessed;
  const tape *code;
  uint64_t *memory;
  limb *refuted;  /* the outcomes that the rival in hand does not allow */
  double *chance; /* of each outcome */
  double *noise;  /* of each open probe: the entropy of its outcome once the revision is known */
} screen;

const case_list *probed_case(pool *owner, const compiled_program *compiled, const probing *given,
                             uint32_t which, uint32_t outcome) {
  const case_list *cases = &given->cases;
  case_list *one = NEW(owner, case_list, 1);
  *one = (case_list){1, NEW(owner, uint64_t, 2),
                     NEW(owner, uint32_t, cases->first[which + 1] - cases->first[which] + 1)};
  for (uint64_t i = cases->first[which]; i <= cases->first[which + 1]; i++) {
    uint32_t seen = i < cases->first[which + 1] ? cases->observables[i] : outcome;
    if (seen < compiled->source->observable_count)
      one->observables[one->first[1]++] = seen;
  }
  return one;
}

/* Observed inputs become true and the outcomes of open probes stay free. The rest are false. */
static void open_probes(screen *self, const probing *given, uint32_t which, wire *image) {
  bool *seen = NEW(self->scratch, bool, given->outcome_count);
  for (uint64_t i = given->cases.first[which]; i < given->cases.first[which + 1]; i++)
    seen[given->cases.observables[i]] = true;
  const network *net = self->compiled->net;
  uint32_t observables = self->compiled->source->observable_count;
  for (uint32_t observable = 0; observable < observables; observable++)
    image[node_of(observable_wire(net, observable))] = seen[observable] ? WIRE_TRUE : WIRE_FALSE;
  for (uint32_t probe = 0; probe < self->probes->count; probe++) {
    const uint32_t *outcomes = self->probes->observables + self->probes->first[probe];
    size_t count = probe_outcomes(self->probes, probe), unseen = 0;
    while (unseen < count && !seen[outcomes[unseen]])
      unseen++;
    if (unseen < count)
      continue;
    PUSH(self->scratch, self->open, probe);
    for (size_t i = 0; i < count; i++) {
      wire input = outcomes[i] < observables ? observable_wire(net, outcomes[i]) : WIRE_FALSE;
      image[node_of(input)] = input;
      PUSH(self->scratch, self->outcomes, input);
    }
  }
}

static void set_up(screen *self, const probing *given, uint32_t which) {
  const network *whole = self->compiled->net;
  wire *image = NEW(self->scratch, wire, whole->nodes.size);
  EACH_BIT (gene, self->suspects, bits_limbs(whole->genes))
    image[node_of(gene_wire((uint32_t)gene))] = gene_wire((uint32_t)gene);
  open_probes(self, given, which, image);
  for (uint32_t free = 0; free < self->compiled->free_count; free++)
    image[node_of(free_wire(self->compiled, free))] = free_wire(self->compiled, free);
  network *net = net_create(self->scratch, whole->genes, whole->observables, whole->nodes.size);
  net_copy(net, whole, NULL, image);
  uint32_t constraints = self->compiled->source->constraint_count;
  wire *violations = NEW(self->scratch, wire, constraints);
  for (uint32_t i = 0; i < constraints; i++) {
    uint32_t excuse = excuse_of(self->compiled, i);
    violations[i] =
        net_and(net, wire_image(image, violation_wire(self->compiled, i)),
                excuse == NO_EXCUSE ? WIRE_TRUE : free_wire(self->compiled, excuse) ^ 1);
  }
  self->violated = net_any(net, violations, constraints);
  self->net = net;
  self->code = tape_build(self->scratch, net, net_cone(net, self->scratch, &self->violated, 1),
                          &self->violated, 1, WIDE_WORDS);
  self->memory = tape_memory(self->scratch, self->code);
  self->refuted = NEW(self->scratch, limb, bits_limbs(self->outcomes.size) + WIDE_WORDS);
  self->chance = NEW(self->scratch, double, self->outcomes.size);
  self->noise = NEW(self->scratch, double, self->open.size);
}

/* An input that no constraint depends on has no slot. */
static void flip_lanes(const screen *self, size_t first) {
  for (size_t i = first; i < MIN(first + WIDE_LANES, self->outcomes.size); i++) {
    uint32_t offset = self->code->offset[node_of(self->outcomes.at[i])];
    if (offset)
      self->memory[offset + (i - first) / 64] ^= (uint64_t)1 << i % 64;
  }
}

static void fill_lanes(const screen *self, wire input, bool value) {
  uint32_t offset = self->code->offset[node_of(input)];
  if (offset)
    memset(self->memory + offset, value ? 0xff : 0, WIDE_LANES / 8);
}

/* A view of the case as it stands, in which the rivals find their witnesses. */
static void set_up_witness(screen *self, const probing *given, uint32_t which) {
  const view *whole =
      view_create(self->scratch, self->compiled,
                  probed_case(self->scratch, self->compiled, given, which, UINT32_MAX),
                  (scope){.case_count = 1});
  self->evaluator = evaluator_create(
      self->scratch,
      view_with_tapes(self->scratch, view_restrict(self->scratch, whole, self->suspects)));
  self->witnessed = NEW(self->scratch, limb, whole->limbs);
}

static void load_witness(const screen *self, const limb *chromosome) {
  const view *view = self->evaluator->view;
  bits_copy(self->witnessed, chromosome, view->member_limbs);
  settle(self->evaluator, self->witnessed);
  for (size_t i = 0; i < view->free.size; i++)
    fill_lanes(self, free_wire(self->compiled, view->free.at[i]),
               view_witness(view, self->witnessed, view->free.at[i], 0));
}

static void try_outcomes(const screen *self, const limb *chromosome) {
  EACH_BIT (gene, self->suspects, bits_limbs(self->net->genes))
    fill_lanes(self, gene_wire((uint32_t)gene), bits_get(chromosome, gene));
  if (self->evaluator)
    load_witness(self, chromosome);
  const uint64_t *verdict = self->memory + self->code->offset[node_of(self->violated)];
  for (size_t first = 0; first < self->outcomes.size; first += WIDE_LANES) {
    job_poll();
    flip_lanes(self, first);
    kernel_pass(self->code, self->memory);
    for (size_t word = 0; word < WIDE_WORDS; word++)
      self->refuted[first / 64 + word] = verdict[word] ^ inversion(self->violated);
    flip_lanes(self, first);
  }
}

static void spread_share(const screen *self, double share) {
  for (size_t p = 0, first = 0; p < self->open.size; p++) {
    size_t count = probe_outcomes(self->probes, self->open.at[p]), allowed = 0;
    for (size_t i = first; i < first + count; i++)
      allowed += !bits_get(self->refuted, i);
    double ways = (double)(allowed ? allowed : count);
    for (size_t i = first; i < first + count; i++)
      self->chance[i] += allowed && bits_get(self->refuted, i) ? 0 : share / ways;
    self->noise[p] += ways > 1 ? share * log2(ways) : 0;
    first += count;
  }
}

static void add_gains(const screen *self, uint32_t which, pool *owner, probe_gains *gains) {
  for (size_t p = 0, first = 0; p < self->open.size; p++) {
    size_t count = probe_outcomes(self->probes, self->open.at[p]);
    double gain = -self->noise[p];
    for (size_t i = first; i < first + count; i++)
      gain += surprise(self->chance[i]);
    PUSH(owner, *gains, (probe_gain){self->open.at[p], which, gain});
    first += count;
  }
}

probe_gains screen_probes(pool *owner, const compiled_program *compiled, const probing *given) {
  size_t limbs = bits_limbs(compiled->source->gene_count);
  limb *suspects = NEW(owner, limb, limbs);
  for (size_t i = 0; i < given->rival_count; i++)
    mpn_ior_n(suspects, suspects, given->rivals[i].chromosome, (mp_size_t)limbs);
  probe_gains gains = {0};
  pool *scratch = pool_child(owner);
  for (uint32_t which = 0; which < given->cases.count; which++) {
    screen one = {
        .scratch = scratch, .compiled = compiled, .probes = &given->probes, .suspects = suspects};
    set_up(&one, given, which);
    if (compiled->free_count)
      set_up_witness(&one, given, which);
    for (size_t i = 0; i < given->rival_count; i++) {
      try_outcomes(&one, given->rivals[i].chromosome);
      spread_share(&one, given->rivals[i].share);
    }
    add_gains(&one, which, owner, &gains);
    pool_clear(scratch);
  }
  return gains;
}
