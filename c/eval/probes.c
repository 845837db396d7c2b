/* For each case the network is folded down to what the suspects and the open probes can change.
   It is then run for each rival, with one outcome in each lane. */
#include "eval/probes.h"

#include <math.h>
#include <string.h>

#include "base/job.h"
#include "eval/kernel.h"

/* A smaller difference between gains is rounding error. */
#define NOTICEABLE 1e-9

typedef struct {
  pool *scratch;
  const compiled_program *compiled;
  const case_list *probes;
  const limb *suspects; /* the genes that some rival sets */
  u32_vector open;      /* the probes that can be made in this case */
  u32_vector outcomes;  /* their input wires, probe after probe */
  const network *net;
  wire violated;
  const tape *code;
  uint64_t *memory;
  limb *refuted;  /* the outcomes that the rival in hand does not allow */
  double *chance; /* of each outcome */
  double *noise;  /* of each open probe: the entropy of its outcome once the revision is known */
} bench;

static size_t outcome_count(const case_list *probes, uint32_t probe) {
  return probes->first[probe + 1] - probes->first[probe];
}

/* Observed inputs become true and the outcomes of open probes stay free. The rest are false. */
static void open_probes(bench *b, const probing *given, uint32_t which, wire *image) {
  bool *seen = NEW(b->scratch, bool, given->outcome_count);
  for (uint64_t i = given->cases.first[which]; i < given->cases.first[which + 1]; i++)
    seen[given->cases.observables[i]] = true;
  const network *net = b->compiled->net;
  for (uint32_t observable = 0; observable < net->observables; observable++)
    image[node_of(observable_wire(net, observable))] = seen[observable] ? WIRE_TRUE : WIRE_FALSE;
  for (uint32_t probe = 0; probe < b->probes->count; probe++) {
    const uint32_t *outcomes = b->probes->observables + b->probes->first[probe];
    size_t count = outcome_count(b->probes, probe), unseen = 0;
    while (unseen < count && !seen[outcomes[unseen]])
      unseen++;
    if (unseen < count)
      continue;
    PUSH(b->scratch, b->open, probe);
    for (size_t i = 0; i < count; i++) {
      wire input = outcomes[i] < net->observables ? observable_wire(net, outcomes[i]) : WIRE_FALSE;
      image[node_of(input)] = input;
      PUSH(b->scratch, b->outcomes, input);
    }
  }
}

static void set_up(bench *b, const probing *given, uint32_t which) {
  const network *whole = b->compiled->net;
  wire *image = NEW(b->scratch, wire, whole->nodes.size);
  EACH_BIT (gene, b->suspects, bits_limbs(whole->genes))
    image[node_of(gene_wire((uint32_t)gene))] = gene_wire((uint32_t)gene);
  open_probes(b, given, which, image);
  network *net = net_create(b->scratch, whole->genes, whole->observables, whole->nodes.size);
  net_copy(net, whole, NULL, image);
  uint32_t constraints = b->compiled->source->constraint_count;
  wire *violations = NEW(b->scratch, wire, constraints);
  for (uint32_t i = 0; i < constraints; i++)
    violations[i] = wire_image(image, violation_wire(b->compiled, i));
  b->violated = net_any(net, violations, constraints);
  b->net = net;
  b->code = tape_build(b->scratch, net, net_cone(net, b->scratch, &b->violated, 1), &b->violated, 1,
                       WIDE_WORDS);
  b->memory = tape_memory(b->scratch, b->code);
  b->refuted = NEW(b->scratch, limb, bits_limbs(b->outcomes.size) + WIDE_WORDS);
  b->chance = NEW(b->scratch, double, b->outcomes.size);
  b->noise = NEW(b->scratch, double, b->open.size);
}

/* An input that no constraint depends on has no slot. */
static void flip_lanes(const bench *b, size_t first) {
  for (size_t i = first; i < MIN(first + WIDE_LANES, b->outcomes.size); i++) {
    uint32_t offset = b->code->offset[node_of(b->outcomes.at[i])];
    if (offset)
      b->memory[offset + (i - first) / 64] ^= (uint64_t)1 << i % 64;
  }
}

static void try_outcomes(const bench *b, const limb *chromosome) {
  EACH_BIT (gene, b->suspects, bits_limbs(b->net->genes)) {
    uint32_t offset = b->code->offset[node_of(gene_wire((uint32_t)gene))];
    if (offset)
      memset(b->memory + offset, bits_get(chromosome, gene) ? 0xff : 0, WIDE_LANES / 8);
  }
  const uint64_t *verdict = b->memory + b->code->offset[node_of(b->violated)];
  for (size_t first = 0; first < b->outcomes.size; first += WIDE_LANES) {
    job_poll();
    flip_lanes(b, first);
    kernel_pass(b->code, b->memory);
    for (size_t word = 0; word < WIDE_WORDS; word++)
      b->refuted[first / 64 + word] = verdict[word] ^ inversion(b->violated);
    flip_lanes(b, first);
  }
}

static void spread_share(const bench *b, double share) {
  for (size_t p = 0, first = 0; p < b->open.size; p++) {
    size_t count = outcome_count(b->probes, b->open.at[p]), allowed = 0;
    for (size_t i = first; i < first + count; i++)
      allowed += !bits_get(b->refuted, i);
    double ways = (double)(allowed ? allowed : count);
    for (size_t i = first; i < first + count; i++)
      b->chance[i] += allowed && bits_get(b->refuted, i) ? 0 : share / ways;
    b->noise[p] += ways > 1 ? share * log2(ways) : 0;
    first += count;
  }
}

static double surprise(double chance) {
  return chance > 0 ? -chance * log2(chance) : 0;
}

static void keep_best(const bench *b, uint32_t which, pool *owner, probe_choice *best) {
  for (size_t p = 0, first = 0; p < b->open.size; p++) {
    size_t count = outcome_count(b->probes, b->open.at[p]);
    double gain = -b->noise[p];
    for (size_t i = first; i < first + count; i++)
      gain += surprise(b->chance[i]);
    if (gain > best->gain + NOTICEABLE) {
      *best = (probe_choice){b->open.at[p], which, gain,
                             pool_resize(owner, best->chances, count, sizeof(double))};
      memcpy(best->chances, b->chance + first, count * sizeof(double));
    }
    first += count;
  }
}

probe_choice probe_best(pool *owner, const compiled_program *compiled, const probing *given) {
  size_t limbs = bits_limbs(compiled->source->gene_count);
  limb *suspects = NEW(owner, limb, limbs);
  for (size_t i = 0; i < given->rival_count; i++)
    mpn_ior_n(suspects, suspects, given->rivals[i].chromosome, (mp_size_t)limbs);
  probe_choice best = {0};
  pool *scratch = pool_child(owner);
  for (uint32_t which = 0; which < given->cases.count; which++) {
    bench b = {
        .scratch = scratch, .compiled = compiled, .probes = &given->probes, .suspects = suspects};
    set_up(&b, given, which);
    for (size_t i = 0; i < given->rival_count; i++) {
      try_outcomes(&b, given->rivals[i].chromosome);
      spread_share(&b, given->rivals[i].share);
    }
    keep_best(&b, which, owner, &best);
    pool_clear(scratch);
  }
  return best;
}
