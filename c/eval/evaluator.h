/* The working memory in which one thread evaluates chromosomes under a view. */
#ifndef LAMARCK_EVAL_EVALUATOR_H
#define LAMARCK_EVAL_EVALUATOR_H

#include "eval/kernel.h"
#include "network/view.h"

typedef struct evaluator {
  pool *owner;
  const view *view;
  uint64_t *narrow, *wide;
  limb *in_narrow, *in_wide; /* the genes that each memory holds in all lanes */
  const limb *witness;       /* the chromosome last loaded, whose witness goes with the cases */
  struct settler *settler;   /* the memory of settle.h; NULL until it is needed */
  struct flip_gains *gains;  /* that of redundancy.h, likewise */
  bool gains_sought;
  tally_term *terms;        /* room for one for each penalty */
  float *violation_weights; /* for each penalty: 1 if it is a violation, else 0 */
  uint64_t work;            /* operations so far: the clock of every schedule */
} evaluator;

evaluator *evaluator_create(pool *owner, const view *view);

/* Evaluates a chromosome on a block of cases. fit.h tells what came of it. */
void evaluator_run_block(evaluator *evaluator, const limb *chromosome, uint32_t block);

/* Only sets the inputs, for a caller that runs the narrow tape piece by piece. */
void evaluator_prepare_block(evaluator *evaluator, const limb *chromosome, uint32_t block);

/* A wire's value in each case of the block last run. */
static inline uint64_t evaluator_value(const evaluator *evaluator, wire signal) {
  return evaluator->narrow[evaluator->view->narrow->offset[node_of(signal)]] ^ inversion(signal);
}

/* Wide passes. A chromosome fills all lanes; one case fills all lanes, or a block every word. The
   chromosome is loaded first, and must last while cases are. */
void evaluator_load_genes(evaluator *evaluator, const limb *chromosome);
void evaluator_load_case(evaluator *evaluator, uint32_t index);
void evaluator_load_block(evaluator *evaluator, uint32_t block);
void evaluator_pass(evaluator *evaluator);

static inline uint64_t *evaluator_slot(const evaluator *evaluator, uint32_t n) {
  assert(n < evaluator->view->net->nodes.size);
  return evaluator->wide + evaluator->view->wide->offset[n];
}

/* Inverts a node in the lanes of one variant, of which each has `width`: 1 or 64. */
static inline void evaluator_invert(evaluator *evaluator, uint32_t n, uint32_t variant,
                                    uint32_t width) {
  assert((width == 1 || width == 64) && variant * width < WIDE_LANES && evaluator->view->cone[n]);
  evaluator_slot(evaluator, n)[variant * width / 64] ^=
      width == 1 ? (uint64_t)1 << variant % 64 : ~(uint64_t)0;
}

/* The lanes of a pass hold variants in one case, or cases for a few variants. Returns the width of
   a variant that takes the fewer passes. */
static inline uint32_t evaluator_width(uint64_t variants, uint64_t cases, uint64_t blocks) {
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

/* Just the chromosome itself. */
static inline variants no_variant(void) {
  static const uint32_t zero;
  return (variants){1, &zero, &zero, NULL};
}

/* For each variant of `base`, which keeps its witness, the sum over all cases of the weights of its
 * penalties. */
void evaluator_score_variants(evaluator *evaluator, const limb *base, variants list,
                              const float *weights, double *sums);

/* The same for consecutive chromosomes. */
void evaluator_score(evaluator *evaluator, pool *scratch, const limb *chromosomes, uint32_t count,
                     const float *weights, double *sums);

#endif
