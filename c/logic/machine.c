#include "logic/machine.h"

#include "base/fault.h"

machine *machine_create(pool *owner, const view *part) {
  machine *unit = NEW(owner, machine, 1);
  unit->part = part;
  unit->narrow = tape_memory(owner, part->narrow);
  unit->wide = tape_memory(owner, part->wide);
  unit->in_narrow = NEW(owner, limb, part->limbs);
  unit->in_wide = NEW(owner, limb, part->limbs);
  unit->terms = NEW(owner, tally_term, part->penalties.size);
  return unit;
}

/* An input outside the cone has no slot. */
static inline void fill(const tape *code, uint64_t *memory, uint32_t n, uint64_t word) {
  uint32_t offset = code->offset[n], words = offset ? code->words : 0;
  for (uint32_t i = 0; i < words; i++)
    memory[offset + i] = word;
}

static void load_genes(const view *part, const tape *code, uint64_t *memory, limb *loaded,
                       const limb *chromosome) {
  mpn_xor_n(loaded, loaded, chromosome, (mp_size_t)part->limbs);
  EACH_BIT (gene, loaded, part->limbs)
    fill(code, memory, node_of(gene_wire((uint32_t)gene)), -(uint64_t)bits_get(chromosome, gene));
  bits_copy(loaded, chromosome, part->limbs);
}

static void load_block(const view *part, const tape *code, uint64_t *memory, uint32_t block) {
  const uint64_t *values = view_block(part, block);
  for (size_t i = 0; i < part->varying.size; i++)
    fill(code, memory, part->varying.at[i], values[i]);
}

uint64_t machine_check_block(machine *unit, const limb *chromosome, uint32_t block) {
  const view *part = unit->part;
  watch_poll();
  load_genes(part, part->narrow, unit->narrow, unit->in_narrow, chromosome);
  load_block(part, part->narrow, unit->narrow, block);
  unit->work += kernel_pass(part->narrow, unit->narrow);
  uint64_t failing = 0;
  for (uint32_t i = 0; i < part->violations; i++)
    failing |= machine_value(unit, part->penalties.at[i].signal);
  return failing & view_lanes(part, block);
}

uint32_t machine_failing_case(machine *unit, const limb *chromosome, uint32_t from) {
  for (uint32_t i = 0; i < unit->part->blocks; i++) {
    uint32_t block = (from / 64 + i) % unit->part->blocks;
    uint64_t failing = machine_check_block(unit, chromosome, block), later = failing >> from % 64;
    if (failing)
      return 64 * block + (later ? from % 64 : 0) +
             (uint32_t)__builtin_ctzll(later ? later : failing);
  }
  return NO_CASE;
}

void machine_load_genes(machine *unit, const limb *chromosome) {
  load_genes(unit->part, unit->part->wide, unit->wide, unit->in_wide, chromosome);
}

void machine_load_case(machine *unit, uint32_t index) {
  const view *part = unit->part;
  const uint64_t *values = view_block(part, index / 64);
  for (size_t i = 0; i < part->varying.size; i++)
    fill(part->wide, unit->wide, part->varying.at[i], -(values[i] >> index % 64 & 1));
}

void machine_load_block(machine *unit, uint32_t block) {
  load_block(unit->part, unit->part->wide, unit->wide, block);
}

void machine_pass(machine *unit) {
  watch_poll();
  unit->work += kernel_pass(unit->part->wide, unit->wide);
}

/* A second call undoes the first. */
static void toggle_variants(machine *unit, variants list, uint32_t width) {
  for (uint32_t v = 0; v < list.count; v++)
    for (uint32_t i = list.first[v]; i < list.end[v]; i++)
      if (bits_get(unit->part->relevant, list.genes[i]))
        machine_invert(unit, node_of(gene_wire(list.genes[i])), v, width);
}

static void score_case_by_case(machine *unit, uint32_t count, const float *weights, double *sums) {
  const view *part = unit->part;
  for (size_t i = 0; i < part->penalties.size; i++) {
    wire signal = part->penalties.at[i].signal;
    unit->terms[i] = (tally_term){part->wide->offset[node_of(signal)], weights[i],
                                  inversion(signal), ~(uint64_t)0};
  }
  float lanes[WIDE_LANES] = {0};
  for (uint32_t index = 0; index < part->known.case_count; index++) {
    machine_load_case(unit, index);
    machine_pass(unit);
    kernel_tally(unit->wide, unit->terms, part->penalties.size, lanes);
  }
  for (uint32_t v = 0; v < count; v++)
    sums[v] = lanes[v];
}

static void score_block_by_block(machine *unit, uint32_t count, const float *weights,
                                 double *sums) {
  const view *part = unit->part;
  for (uint32_t v = 0; v < count; v++)
    sums[v] = 0;
  for (uint32_t block = 0; block < part->blocks; block++) {
    machine_load_block(unit, block);
    machine_pass(unit);
    for (size_t i = 0; i < part->penalties.size; i++) {
      wire signal = part->penalties.at[i].signal;
      const uint64_t *slot = machine_slot(unit, node_of(signal));
      for (uint32_t v = 0; v < count; v++) {
        uint64_t cases = (slot[v] ^ inversion(signal)) & view_lanes(part, block);
        if (cases)
          sums[v] += (double)weights[i] * __builtin_popcountll(cases);
      }
    }
  }
}

void machine_score_variants(machine *unit, const limb *base, variants list, const float *weights,
                            double *sums) {
  const view *part = unit->part;
  uint32_t width = machine_width(list.count, part->known.case_count, part->blocks);
  uint32_t batch = WIDE_LANES / width;
  machine_load_genes(unit, base);
  for (uint32_t done = 0; done < list.count; done += batch) {
    variants some = {MIN(batch, list.count - done), list.first + done, list.end + done, list.genes};
    toggle_variants(unit, some, width);
    (width == 1 ? score_case_by_case : score_block_by_block)(unit, some.count, weights,
                                                             sums + done);
    toggle_variants(unit, some, width);
  }
}

void machine_score(machine *unit, pool *scratch, const limb *chromosomes, uint32_t count,
                   const float *weights, double *sums) {
  size_t limbs = unit->part->limbs;
  uint32_t *first = NEW(scratch, uint32_t, (size_t)count + 1);
  limb *difference = NEW(scratch, limb, limbs);
  u32_vector genes = {0};
  for (uint32_t i = 0; i < count; i++) {
    watch_poll();
    mpn_xor_n(difference, chromosomes, chromosomes + i * limbs, (mp_size_t)limbs);
    EACH_BIT (gene, difference, limbs)
      PUSH(scratch, genes, (uint32_t)gene);
    if (genes.size > UINT32_MAX)
      fault_limit("population_genes");
    first[i + 1] = (uint32_t)genes.size;
  }
  machine_score_variants(unit, chromosomes, (variants){count, first, first + 1, genes.at}, weights,
                         sums);
  pool_release(genes.at);
  pool_release(difference);
  pool_release(first);
}
