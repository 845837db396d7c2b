/* One pass tries the drop of 512 genes, each alone. Of those that may go, the next pass tries ever
   longer runs together, and the longest that leaves a revision goes. That takes time in proportion
   to the genes times the network, so a large revision is pruned by its gains if the view has them.
 */
#include "eval/redundancy.h"

#include "base/job.h"
#include "base/ranked.h"
#include "base/rng.h"
#include "base/tuning.h"
#include "eval/fit.h"
#include "eval/flip_gains.h"

typedef struct {
  evaluator *evaluator;
  limb *revision;
  uint32_t *genes, count; /* that may yet be dropped */
  uint32_t *zeros, *numbers, *ends;
  double *violations;
} dropping;

/* Ties are in a scattered order, so that a run seldom has two genes that stand in for each other.
 */
static void list_genes(dropping *dropping, ranked *order) {
  const view *view = dropping->evaluator->view;
  dropping->count = 0;
  EACH_BIT (gene, dropping->revision, bits_limbs(view->net->genes))
    if (!is_unobservable_bit(&view->layout, gene))
      order[dropping->count++] =
          (ranked){(double)gene_cost(view, gene), (uint32_t)rng_mix(gene), (uint32_t)gene};
  ranked_sort(order, dropping->count);
  for (uint32_t i = 0; i < dropping->count; i++)
    dropping->genes[i] = order[i].index;
}

static bool keep_droppable(dropping *dropping) {
  variants singles = {dropping->count, dropping->numbers, dropping->numbers + 1, dropping->genes};
  fit_count_violations(dropping->evaluator, dropping->revision, singles, dropping->violations);
  dropping->count = 0;
  for (uint32_t i = 0; i < singles.count; i++)
    if (dropping->violations[i] == 0)
      dropping->genes[dropping->count++] = dropping->genes[i];
  return dropping->count > 0;
}

static void drop_longest_run(dropping *dropping) {
  variants runs = {0, dropping->zeros, dropping->ends, dropping->genes};
  for (uint32_t length = 1; length <= dropping->count; length += 1 + length / tuning.run_growth)
    dropping->ends[runs.count++] = length;
  fit_count_violations(dropping->evaluator, dropping->revision, runs, dropping->violations);
  uint32_t longest = 1;
  for (uint32_t i = 0; i < runs.count; i++)
    if (dropping->violations[i] == 0)
      longest = dropping->ends[i];
  for (uint32_t i = 0; i < dropping->count; i++)
    if (i < longest)
      bits_flip(dropping->revision, dropping->genes[i]);
    else
      dropping->genes[i - longest] = dropping->genes[i];
  dropping->count -= longest;
}

static flip_gains *gains_of(evaluator *evaluator) {
  const requirement_list *list =
      evaluator->gains_sought ? NULL : requirements_of(evaluator->owner, evaluator->view);
  evaluator->gains_sought = true;
  if (list)
    evaluator->gains = flip_gains_create(evaluator->owner, list, &evaluator->work);
  return evaluator->gains;
}

static void drop_by_gains(dropping *dropping, flip_gains *state, ranked *order) {
  flip_gains_load(state, dropping->revision);
  for (bool dropped = true; dropped;) {
    dropped = false;
    job_poll();
    list_genes(dropping, order);
    for (uint32_t i = 0; i < dropping->count; i++) {
      uint32_t place = view_gene_place(dropping->evaluator->view, dropping->genes[i]);
      if (state->gains[place] < 0)
        continue;
      flip_gains_flip(state, place);
      state->raised.size = 0;
      bits_flip(dropping->revision, dropping->genes[i]);
      dropped = true;
    }
  }
}

void drop_redundant_genes(evaluator *evaluator, pool *scratch, limb *revision) {
  const view *view = evaluator->view;
  size_t size = bits_count(revision, bits_limbs(view->net->genes));
  dropping dropping = {.evaluator = evaluator,
                       .revision = revision,
                       .genes = NEW(scratch, uint32_t, size),
                       .zeros = NEW(scratch, uint32_t, size),
                       .numbers = NEW(scratch, uint32_t, size + 1),
                       .ends = NEW(scratch, uint32_t, size),
                       .violations = NEW(scratch, double, size)};
  for (uint32_t i = 0; i <= size; i++)
    dropping.numbers[i] = i;
  ranked *order = NEW(scratch, ranked, size);
  /* A gene that was needed may cease to be when another has gone, so all are tried again. */
  if (size > tuning.pruned_by_passes && gains_of(evaluator))
    drop_by_gains(&dropping, evaluator->gains, order);
  else
    for (list_genes(&dropping, order); keep_droppable(&dropping); list_genes(&dropping, order))
      do
        drop_longest_run(&dropping);
      while (keep_droppable(&dropping));
  pool_clear(scratch);
}
