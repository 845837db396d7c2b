/* Where the best revisions are too many to list, they are split by a gene, and one side is taken at
   random, again and again, until a cell is left whose revisions can all be listed. Each of those
   stands for as many as the cell was unlikely. That estimates the weight of any kind of revision
   without bias (Knuth, "Estimating the efficiency of backtrack programs", 1975). */
#include "exact/shares.h"

#include <math.h>

#include "base/job.h"
#include "base/tuning.h"
#include "eval/redundancy.h"
#include "exact/enumerator.h"
#include "exact/minimal.h"

typedef struct {
  pool *owner, *scratch;
  weighing *question;
  suspicion result;
  revision_list known;
  sample_list samples;
  uint32_t cells;   /* that they come from */
  u32_vector fixed; /* the cell: twice each gene that it was split by, plus 1 if that is set */
  u32_vector in_cell;
  uint64_t work;
  limb *revision, *subset;
} estimator;

static bool has_gene(const revision_list *known, uint32_t which, uint32_t gene) {
  EACH_ITEM (member, &known->members, which)
    if (*member == gene)
      return true;
  return false;
}

/* By the gene that halves the known revisions best. Returns the chance of the side that it takes.
 */
static double split(estimator *self) {
  u32_vector *in_cell = &self->in_cell;
  rng *random = &self->question->random;
  uint32_t *counts =
      NEW(self->scratch, uint32_t, self->question->view->compiled->source->gene_count);
  for (size_t i = 0; i < in_cell->size; i++)
    EACH_ITEM (gene, &self->known.members, in_cell->at[i])
      counts[*gene]++;
  uint32_t best = 0;
  double most_even = 0;
  for (uint32_t gene = 0; gene < self->question->view->compiled->source->gene_count; gene++) {
    double even =
        (double)MIN(counts[gene], in_cell->size - counts[gene]) * (1 + rng_unit(random) / 2);
    best = even > most_even ? gene : best;
    most_even = MAX(most_even, even);
  }
  double chance =
      fmin(fmax(counts[best] / (double)in_cell->size, tuning.least_side), 1 - tuning.least_side);
  bool set = rng_unit(random) < chance;
  size_t kept = 0;
  for (size_t i = 0; i < in_cell->size; i++)
    if (has_gene(&self->known, in_cell->at[i], best) == set)
      in_cell->at[kept++] = in_cell->at[i];
  in_cell->size = kept;
  PUSH(self->owner, self->fixed, 2 * best + set);
  pool_clear(self->scratch);
  return set ? chance : 1 - chance;
}

/* One that is minimal in its cell may have a subset outside it. */
static bool is_minimal(estimator *self, relaxation *relaxation) {
  const view *view = relaxation->view;
  if (!self->question->slack && !subset_may_tie(view, self->revision))
    return true;
  bits_copy(self->subset, self->revision, view->limbs);
  drop_redundant_genes(relaxation->evaluator, pool_child(self->scratch), self->subset);
  make_minimal(view, self->question->supports, self->scratch, self->subset, UNLIMITED);
  return bits_equal(self->subset, self->revision, view->member_limbs);
}

/* Returns VERDICT_NO if the cell has no more than those that are now known, and they are few. */
static verdict list_cell(estimator *self) {
  const view *view = self->question->view;
  relaxation *relaxation = relaxation_create(self->scratch, view, self->question->supports);
  for (const uint32_t *fixed = self->fixed.at; fixed < self->fixed.at + self->fixed.size; fixed++)
    CLAUSE(relaxation->formula, (*fixed & 1 ? 1 : -1) * relaxation_gene(relaxation, *fixed / 2));
  for (size_t i = 0; i < self->in_cell.size; i++) {
    bits_clear(self->revision, view->limbs);
    revision_list_get(&self->known, self->in_cell.at[i], self->revision);
    relaxation_exclude(relaxation, self->revision);
  }
  prover *prover = prover_create(self->scratch, relaxation, NULL);
  int64_t limit = self->known.costs.at[0] + self->question->slack + 1;
  verdict found = VERDICT_YES;
  while (self->in_cell.size <= 2 * (size_t)tuning.cell_revisions &&
         (found = prover_next_minimal(prover, limit, self->scratch, self->revision)) == VERDICT_YES)
    if (is_minimal(self, relaxation) && revision_list_add(&self->known, view, self->revision))
      PUSH(self->owner, self->in_cell, lists_count(&self->known.members) - 1);
  self->work += relaxation->formula->work;
  pool_clear(self->scratch);
  return found;
}

/* Returns false at the time limit. */
static bool sample_cell(estimator *self) {
  self->fixed.size = self->in_cell.size = 0;
  for (uint32_t which = 0; which < lists_count(&self->known.members); which++)
    PUSH(self->owner, self->in_cell, which);
  double log_times = 0;
  verdict more = VERDICT_YES;
  while (more == VERDICT_YES)
    if (self->in_cell.size > tuning.cell_revisions)
      log_times -= log(split(self));
    else
      more = list_cell(self);
  if (more == VERDICT_UNKNOWN)
    return false;
  RESERVE(self->owner, self->samples, self->samples.size + self->in_cell.size);
  for (size_t i = 0; i < self->in_cell.size; i++)
    PUSH(self->owner, self->samples, (sampled){self->in_cell.at[i], log_times});
  self->cells++;
  return true;
}

/* Stops at the last revision, at a diagram, or when enough has been spent. */
static verdict list_revisions(estimator *self, enumerator *all) {
  const weighing *question = self->question;
  uint64_t until = UNLIMITED;
  for (uint32_t count = 0;; count++) {
    verdict found = enumerator_next(all, self->scratch, self->revision);
    pool_clear(self->scratch);
    if (found != VERDICT_YES || count == question->most)
      return found;
    revision_list_add(&self->known, question->view, self->revision);
    until = MIN(until, 2 * all->work + tuning.listing_work);
    job_report("%u revisions", count + 1);
    if (question->most == UINT32_MAX &&
        (all->family || (all->work > until && count > tuning.cell_revisions)))
      return found;
  }
}

static void find_shares(void *argument) {
  estimator *self = argument;
  weighing *question = self->question;
  enumerator *all =
      enumerator_create(self->owner, question->view, question->supports, question->slack);
  verdict more = list_revisions(self, all);
  self->result.found = lists_count(&self->known.members) ? VERDICT_YES : more;
  if (more == VERDICT_NO)
    self->result.method = SHARES_EXACT;
  if (more != VERDICT_YES || question->most != UINT32_MAX)
    return;
  if (all->family) {
    suspicion whole = self->result;
    whole.shares = NEW(self->owner, double, question->view->compiled->source->gene_count);
    weigh_family(self->owner, question, all->family, &whole);
    self->result = whole.count ? whole : self->result;
    return;
  }
  while ((self->cells < tuning.least_cells || self->work < tuning.listing_work) &&
         sample_cell(self))
    job_report("%u samples of the revisions", self->cells);
}

suspicion weigh_revisions(pool *owner, weighing *question) {
  const view *view = question->view;
  estimator self = {.owner = owner,
                    .scratch = pool_child(owner),
                    .question = question,
                    .result = {.method = SHARES_PARTIAL,
                               .shares = NEW(owner, double, view->compiled->source->gene_count)},
                    .known.owner = owner,
                    .revision = NEW(owner, limb, view->limbs),
                    .subset = NEW(owner, limb, view->limbs)};
  job_run_strictly(find_shares, &self);
  if (self.result.count || !self.known.costs.size)
    return self.result;
  self.result.found = VERDICT_YES;
  if (self.samples.size)
    self.result.method = SHARES_ESTIMATED;
  for (size_t i = 0; i < self.samples.size; i++)
    self.samples.at[i].log_times -= log(self.cells);
  for (uint32_t which = 0; self.result.method != SHARES_ESTIMATED && which < self.known.costs.size;
       which++)
    PUSH(owner, self.samples, (sampled){which, 0});
  weigh_samples(owner, question, &self.known, self.samples, &self.result);
  return self.result;
}
