#include "eval/evaluator.h"

#include "base/job.h"

evaluator *evaluator_create(pool *owner, const view *view) {
  assert(view->narrow && view->wide);
  evaluator *evaluator = NEW(owner, struct evaluator, 1);
  evaluator->owner = owner;
  evaluator->view = view;
  evaluator->narrow = tape_memory(owner, view->narrow);
  evaluator->wide = tape_memory(owner, view->wide);
  evaluator->in_narrow = NEW(owner, limb, bits_limbs(view->net->genes));
  evaluator->in_wide = NEW(owner, limb, bits_limbs(view->net->genes));
  evaluator->terms = NEW(owner, tally_term, view->penalties.size);
  evaluator->violation_weights = NEW(owner, float, view->penalties.size);
  for (uint32_t i = 0; i < view->violations; i++)
    evaluator->violation_weights[i] = 1;
  return evaluator;
}

/* An input outside the cone has no slot. */
static inline void fill(const tape *code, uint64_t *memory, uint32_t n, uint64_t word) {
  uint32_t offset = code->offset[n], words = offset ? code->words : 0;
  for (uint32_t i = 0; i < words; i++)
    memory[offset + i] = word;
}

static void load_genes(const view *view, const tape *code, uint64_t *memory, limb *loaded,
                       const limb *chromosome) {
  size_t limbs = bits_limbs(view->net->genes);
  mpn_xor_n(loaded, loaded, chromosome, (mp_size_t)limbs);
  EACH_BIT (gene, loaded, limbs)
    fill(code, memory, node_of(gene_wire((uint32_t)gene)), -(uint64_t)bits_get(chromosome, gene));
  bits_copy(loaded, chromosome, limbs);
}

static void load_block(const view *view, const tape *code, uint64_t *memory, const limb *chromosome,
                       uint32_t block) {
  const uint64_t *values = view_block(view, block);
  for (size_t i = 0; i < view->varying.size; i++)
    fill(code, memory, view->varying.at[i], values[i]);
  for (size_t i = 0; i < view->free.size; i++)
    fill(code, memory, view_free_node(view, view->free.at[i]),
         view_witness(view, chromosome, view->free.at[i], block));
}

void evaluator_prepare_block(evaluator *evaluator, const limb *chromosome, uint32_t block) {
  const view *view = evaluator->view;
  job_poll();
  load_genes(view, view->narrow, evaluator->narrow, evaluator->in_narrow, chromosome);
  load_block(view, view->narrow, evaluator->narrow, chromosome, block);
}

void evaluator_run_block(evaluator *evaluator, const limb *chromosome, uint32_t block) {
  evaluator_prepare_block(evaluator, chromosome, block);
  evaluator->work += kernel_pass(evaluator->view->narrow, evaluator->narrow);
}

void evaluator_load_genes(evaluator *evaluator, const limb *chromosome) {
  evaluator->witness = chromosome;
  load_genes(evaluator->view, evaluator->view->wide, evaluator->wide, evaluator->in_wide,
             chromosome);
}

void evaluator_load_case(evaluator *evaluator, uint32_t index) {
  const view *view = evaluator->view;
  const uint64_t *values = view_block(view, index / 64);
  for (size_t i = 0; i < view->varying.size; i++)
    fill(view->wide, evaluator->wide, view->varying.at[i], -(values[i] >> index % 64 & 1));
  for (size_t i = 0; i < view->free.size; i++) {
    uint32_t bit = witness_bit(&view->layout, view->free.at[i], view_case(view, index));
    fill(view->wide, evaluator->wide, view_free_node(view, view->free.at[i]),
         -(uint64_t)bits_get(evaluator->witness, bit));
  }
}

void evaluator_load_block(evaluator *evaluator, uint32_t block) {
  load_block(evaluator->view, evaluator->view->wide, evaluator->wide, evaluator->witness, block);
}

void evaluator_pass(evaluator *evaluator) {
  job_poll();
  evaluator->work += kernel_pass(evaluator->view->wide, evaluator->wide);
}

/* A second call undoes the first. */
static void toggle_variants(evaluator *evaluator, variants list, uint32_t width) {
  for (uint32_t v = 0; v < list.count; v++)
    for (uint32_t i = list.first[v]; i < list.end[v]; i++)
      if (bits_get(evaluator->view->relevant, list.genes[i]))
        evaluator_invert(evaluator, node_of(gene_wire(list.genes[i])), v, width);
}

static void score_case_by_case(evaluator *evaluator, uint32_t count, const float *weights,
                               double *sums) {
  const view *view = evaluator->view;
  for (size_t i = 0; i < view->penalties.size; i++) {
    wire signal = view->penalties.at[i].signal;
    evaluator->terms[i] = (tally_term){view->wide->offset[node_of(signal)], weights[i],
                                       inversion(signal), ~(uint64_t)0};
  }
  float lanes[WIDE_LANES] = {0};
  for (uint32_t index = 0; index < view->known.case_count; index++) {
    evaluator_load_case(evaluator, index);
    evaluator_pass(evaluator);
    kernel_tally(evaluator->wide, evaluator->terms, view->penalties.size, lanes);
  }
  for (uint32_t v = 0; v < count; v++)
    sums[v] = lanes[v];
}

static void score_block_by_block(evaluator *evaluator, uint32_t count, const float *weights,
                                 double *sums) {
  const view *view = evaluator->view;
  for (uint32_t v = 0; v < count; v++)
    sums[v] = 0;
  for (uint32_t block = 0; block < view->blocks; block++) {
    evaluator_load_block(evaluator, block);
    evaluator_pass(evaluator);
    for (size_t i = 0; i < view->penalties.size; i++) {
      wire signal = view->penalties.at[i].signal;
      const uint64_t *slot = evaluator_slot(evaluator, node_of(signal));
      for (uint32_t v = 0; v < count; v++) {
        uint64_t cases = (slot[v] ^ inversion(signal)) & view_lanes(view, block);
        if (cases)
          sums[v] += (double)weights[i] * __builtin_popcountll(cases);
      }
    }
  }
}

void evaluator_score_variants(evaluator *evaluator, const limb *base, variants list,
                              const float *weights, double *sums) {
  const view *view = evaluator->view;
  uint32_t width = evaluator_width(list.count, view->known.case_count, view->blocks);
  uint32_t batch = WIDE_LANES / width;
  evaluator_load_genes(evaluator, base);
  for (uint32_t done = 0; done < list.count; done += batch) {
    variants some = {MIN(batch, list.count - done), list.first + done, list.end + done, list.genes};
    toggle_variants(evaluator, some, width);
    (width == 1 ? score_case_by_case : score_block_by_block)(evaluator, some.count, weights,
                                                             sums + done);
    toggle_variants(evaluator, some, width);
  }
}

void evaluator_score(evaluator *evaluator, pool *scratch, const limb *chromosomes, uint32_t count,
                     const float *weights, double *sums) {
  size_t limbs = evaluator->view->limbs;
  if (evaluator->view->free.size) {
    for (uint32_t i = 0; i < count; i++)
      evaluator_score_variants(evaluator, chromosomes + i * limbs, no_variant(), weights, sums + i);
    return;
  }
  uint32_t *first = NEW(scratch, uint32_t, (size_t)count + 1);
  limb *difference = NEW(scratch, limb, limbs);
  u32_vector genes = {0};
  for (uint32_t i = 0; i < count; i++) {
    job_poll();
    mpn_xor_n(difference, chromosomes, chromosomes + i * limbs, (mp_size_t)limbs);
    mpn_and_n(difference, difference, evaluator->view->relevant, (mp_size_t)limbs);
    EACH_BIT (gene, difference, limbs)
      PUSH(scratch, genes, (uint32_t)gene);
    if (genes.size > UINT32_MAX)
      job_abort_at_limit("population_genes");
    first[i + 1] = (uint32_t)genes.size;
  }
  evaluator_score_variants(evaluator, chromosomes, (variants){count, first, first + 1, genes.at},
                           weights, sums);
  pool_release(genes.at);
  pool_release(difference);
  pool_release(first);
}
