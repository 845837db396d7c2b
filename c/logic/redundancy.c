/* One pass tries the drop of 512 genes, each alone. Of those that may go, the next pass tries ever
   longer runs together, and the longest that leaves a revision goes. */
#include "logic/redundancy.h"

#include "base/ranked.h"
#include "base/rng.h"

enum { RUN_GROWTH = 4 }; /* each run is longer than the last by one part in so many */

typedef struct {
  machine *unit;
  limb *revision;
  uint32_t *genes, count; /* that may yet be dropped */
  uint32_t *zeros, *numbers, *ends;
  float *weights;
  double *violations;
} dropping;

/* Ties are in a scattered order, so that a run seldom has two genes that stand in for each other.
 */
static void list_genes(dropping *job, ranked *order) {
  const view *part = job->unit->part;
  job->count = 0;
  EACH_BIT (gene, job->revision, part->limbs)
    order[job->count++] =
        (ranked){(double)gene_cost(part, gene), (uint32_t)rng_mix(gene), (uint32_t)gene};
  ranked_sort(order, job->count);
  for (uint32_t i = 0; i < job->count; i++)
    job->genes[i] = order[i].index;
}

static bool keep_droppable(dropping *job) {
  variants singles = {job->count, job->numbers, job->numbers + 1, job->genes};
  machine_score_variants(job->unit, job->revision, singles, job->weights, job->violations);
  job->count = 0;
  for (uint32_t i = 0; i < singles.count; i++)
    if (job->violations[i] == 0)
      job->genes[job->count++] = job->genes[i];
  return job->count > 0;
}

static void drop_longest_run(dropping *job) {
  variants runs = {0, job->zeros, job->ends, job->genes};
  for (uint32_t length = 1; length <= job->count; length += 1 + length / RUN_GROWTH)
    job->ends[runs.count++] = length;
  machine_score_variants(job->unit, job->revision, runs, job->weights, job->violations);
  uint32_t longest = 1;
  for (uint32_t i = 0; i < runs.count; i++)
    if (job->violations[i] == 0)
      longest = job->ends[i];
  for (uint32_t i = 0; i < job->count; i++)
    if (i < longest)
      bits_flip(job->revision, job->genes[i]);
    else
      job->genes[i - longest] = job->genes[i];
  job->count -= longest;
}

void drop_redundant_genes(machine *unit, pool *scratch, limb *revision) {
  const view *part = unit->part;
  size_t size = bits_count(revision, part->limbs);
  dropping job = {.unit = unit,
                  .revision = revision,
                  .genes = NEW(scratch, uint32_t, size),
                  .zeros = NEW(scratch, uint32_t, size),
                  .numbers = NEW(scratch, uint32_t, size + 1),
                  .ends = NEW(scratch, uint32_t, size),
                  .weights = NEW(scratch, float, part->penalties.size),
                  .violations = NEW(scratch, double, size)};
  for (uint32_t i = 0; i <= size; i++)
    job.numbers[i] = i;
  for (uint32_t i = 0; i < part->violations; i++)
    job.weights[i] = 1;
  ranked *order = NEW(scratch, ranked, size);
  /* A gene that was needed may cease to be when another has gone, so all are tried again. */
  for (list_genes(&job, order); keep_droppable(&job); list_genes(&job, order))
    do
      drop_longest_run(&job);
    while (keep_droppable(&job));
  pool_clear(scratch);
}
