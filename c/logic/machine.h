/* The working memory in which one thread evaluates chromosomes under a view. */
#ifndef LAMARCK_MACHINE_H
#define LAMARCK_MACHINE_H

#include "logic/kernel.h"
#include "logic/view.h"

#define NO_CASE UINT32_MAX

typedef struct {
  const view *part;
  uint64_t *narrow, *wide;
  limb *in_narrow, *in_wide; /* the chromosome that each memory holds in all lanes */
  tally_term *terms;         /* room for one for each penalty */
  uint64_t work;             /* operations so far: the clock of every schedule */
} machine;

machine *machine_create(pool *owner, const view *part);

/* Evaluates a chromosome on a block of cases. Returns the cases that it violates. */
uint64_t machine_check_block(machine *unit, const limb *chromosome, uint32_t block);

/* A wire's value in each case of the block last checked. */
static inline uint64_t machine_value(const machine *unit, wire signal) {
  return unit->narrow[unit->part->narrow->offset[node_of(signal)]] ^ inversion(signal);
}

/* The first case from `from` on, cyclically by blocks, that the chromosome violates, or NO_CASE.
   machine_value() then reads that case's block. */
uint32_t machine_failing_case(machine *unit, const limb *chromosome, uint32_t from);

/* Wide passes. A chromosome fills all lanes; one case fills all lanes, or a block every word. */
void machine_load_genes(machine *unit, const limb *chromosome);
void machine_load_case(machine *unit, uint32_t index);
void machine_load_block(machine *unit, uint32_t block);
void machine_pass(machine *unit);

static inline uint64_t *machine_slot(const machine *unit, uint32_t n) {
  return unit->wide + unit->part->wide->offset[n];
}

/* Inverts a node in the lanes of one variant, of which each has `width`: 1 or 64. */
static inline void machine_invert(machine *unit, uint32_t n, uint32_t variant, uint32_t width) {
  machine_slot(unit, n)[variant * width / 64] ^=
      width == 1 ? (uint64_t)1 << variant % 64 : ~(uint64_t)0;
}

/* The lanes of a pass hold variants in one case, or cases for a few variants. Returns the width of
   a variant that takes the fewer passes. */
static inline uint32_t machine_width(uint64_t variants, uint64_t cases, uint64_t blocks) {
  return cases * ((variants + WIDE_LANES - 1) / WIDE_LANES) <
                 blocks * ((variants + WIDE_WORDS - 1) / WIDE_WORDS)
             ? 1
             : 64;
}

/* Chromosomes told by the genes in which they differ from another: those of variant i are
   genes[first[i]] up to genes[end[i]]. */
typedef struct {
  uint32_t count;
  const uint32_t *first, *end, *genes;
} variants;

/* For each variant of `base`, the sum over all cases of the weights of its penalties. */
void machine_score_variants(machine *unit, const limb *base, variants list, const float *weights,
                            double *sums);

/* The same for consecutive chromosomes. */
void machine_score(machine *unit, pool *scratch, const limb *chromosomes, uint32_t count,
                   const float *weights, double *sums);

#endif
