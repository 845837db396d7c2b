/* Where the best revisions are too many to list, they are split by whether they have one of some
   genes, and one side is taken at random, again and again, until a cell is left whose revisions can
   all be listed. Each of those stands for as many as the cell was unlikely. That estimates the
   weight of any kind of revision without bias (Knuth, "Estimating the efficiency of backtrack
   programs", 1975). */
#include "exact/shares.h"

#include <math.h>

#include "base/job.h"
#include "base/tuning.h"
#include "eval/redundancy.h"
#include "exact/enumerator.h"
#include "exact/minimal.h"

/* The revisions that have one of the genes or, unless `wanted`, those that have none. */
typedef struct {
  limb *genes;
  bool wanted;
} cut;

typedef struct {
  pool *owner, *scratch, *cutting;
  weighing *question;
  suspicion result;
  revision_list known;
  sample_list samples;
  uint32_t cells;     /* that they come from */
  VECTOR(cut) cuts;   /* which make the cell */
  u32_vector in_cell; /* all the known revisions that are in it */
  uint64_t work;
  limb *revision, *subset;
} estimator;

static bool has_any(const revision_list *known, uint32_t which, const limb *genes) {
  EACH_ITEM (member, &known->members, which)
    if (bits_get(genes, *member))
      return true;
  return false;
}

static bool is_in_cell(const estimator *self, uint32_t which) {
  for (size_t i = 0; i < self->cuts.size; i++)
    if (has_any(&self->known, which, self->cuts.at[i].genes) != self->cuts.at[i].wanted)
      return false;
  return true;
}

/* `holders` has, for each gene, the places in the cell of the known revisions that have it. */
static uint32_t most_even_gene(estimator *self, const lists *holders) {
  uint32_t best = 0;
  double most_even = 0;
  for (uint32_t gene = 0; gene < lists_count(holders); gene++) {
    size_t count = lists_size(holders, gene);
    double even = (double)MIN(count, self->in_cell.size - count) *
                  (1 + rng_unit(&self->question->random) / 2);
    best = even > most_even ? gene : best;
    most_even = MAX(most_even, even);
  }
  return best;
}

/* Where each gene is in few revisions, as with many single faults, no one gene halves them. Genes
   are then taken in random order until half the known revisions have one, and so about half of the
   others do. Returns how many of the known do. */
static size_t take_random_genes(estimator *self, const lists *holders, limb *genes) {
  u32_vector all = self->question->view->genes;
  uint32_t count = 0, *order = NEW(self->scratch, uint32_t, all.size);
  for (size_t i = 0; i < all.size; i++)
    if (all.at[i] < lists_count(holders))
      order[count++] = all.at[i];
  rng_sample(&self->question->random, order, count, count);
  bool *met = NEW(self->scratch, bool, self->in_cell.size);
  size_t having = 0;
  for (uint32_t i = 0; i < count && 2 * having < self->in_cell.size; i++) {
    if (2 * (size_t)lists_size(holders, order[i]) >= self->in_cell.size)
      continue;
    bits_set(genes, order[i]);
    EACH_ITEM (place, holders, order[i]) {
      having += !met[*place];
      met[*place] = true;
    }
  }
  return having;
}

/* Whether a best revision may still be within the slack with one more gene. Every revision outside
   a cell would then come up in it with one of a cut's many genes added, only to be turned down. */
static bool slack_affords_a_gene(const weighing *question) {
  const view *view = question->view;
  for (size_t i = 0; i < view->genes.size; i++)
    if (view->genes.at[i] < view->compiled->source->gene_count &&
        gene_cost(view, view->genes.at[i]) <= question->slack)
      return true;
  return false;
}

/* Halves the known revisions as well as it can. Returns the chance of the side that it takes. */
static double split(estimator *self) {
  const view *view = self->question->view;
  u32_vector *in_cell = &self->in_cell;
  lists members = {0};
  for (size_t i = 0; i < in_cell->size; i++) {
    EACH_ITEM (gene, &self->known.members, in_cell->at[i])
      PUSH(self->scratch, members.items, *gene);
    lists_close(self->scratch, &members);
  }
  lists holders = lists_transpose(self->scratch, &members, view->compiled->source->gene_count);
  cut made = {.genes = NEW(self->cutting, limb, view->member_limbs)};
  uint32_t gene = most_even_gene(self, &holders);
  size_t having = lists_size(&holders, gene);
  bool uneven = 4 * MIN(having, in_cell->size - having) < in_cell->size;
  size_t taken = uneven && !slack_affords_a_gene(self->question)
                     ? take_random_genes(self, &holders, made.genes)
                     : 0;
  if (taken) {
    having = taken;
  } else {
    bits_clear(made.genes, view->member_limbs);
    bits_set(made.genes, gene);
  }
  double chance =
      fmin(fmax((double)having / (double)in_cell->size, tuning.least_side), 1 - tuning.least_side);
  made.wanted = rng_unit(&self->question->random) < chance;
  size_t kept = 0;
  for (size_t i = 0; i < in_cell->size; i++)
    if (has_any(&self->known, in_cell->at[i], made.genes) == made.wanted)
      in_cell->at[kept++] = in_cell->at[i];
  in_cell->size = kept;
  PUSH(self->owner, self->cuts, made);
  pool_clear(self->scratch);
  return made.wanted ? chance : 1 - chance;
}

static void impose(estimator *self, relaxation *relaxation, cut side) {
  literal_vector any = {0};
  EACH_BIT (gene, side.genes, relaxation->view->member_limbs)
    if (side.wanted)
      PUSH(self->scratch, any, relaxation_gene(relaxation, (uint32_t)gene));
    else
      CLAUSE(relaxation->formula, -relaxation_gene(relaxation, (uint32_t)gene));
  if (side.wanted)
    sat_clause(relaxation->formula, any.at, any.size);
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

/* Returns VERDICT_NO if the cell has no more than those that are now known, and they are few. The
 * prover may leave the cell when it drops a gene that costs nothing. */
static verdict list_cell(estimator *self) {
  const view *view = self->question->view;
  relaxation *relaxation = relaxation_create(self->scratch, view, self->question->supports);
  for (size_t i = 0; i < self->cuts.size; i++)
    impose(self, relaxation, self->cuts.at[i]);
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
    if (is_minimal(self, relaxation) && revision_list_add(&self->known, view, self->revision) &&
        is_in_cell(self, lists_count(&self->known.members) - 1))
      PUSH(self->owner, self->in_cell, lists_count(&self->known.members) - 1);
  self->work += relaxation->formula->work;
  pool_clear(self->scratch);
  return found;
}

/* Returns false at the time limit. */
static bool sample_cell(estimator *self) {
  self->cuts.size = self->in_cell.size = 0;
  pool_clear(self->cutting);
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
                    .cutting = pool_child(owner),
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
