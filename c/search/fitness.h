/* The fitness of revise/2. Any revision is fitter than any other chromosome, and the cheaper of two
   revisions is the fitter. Among the others, a violation weighs a little more than a gene. */
#ifndef LAMARCK_SEARCH_FITNESS_H
#define LAMARCK_SEARCH_FITNESS_H

#include "base/tuning.h"
#include "network/view.h"

typedef struct {
  double all_genes;    /* what they cost together */
  double average_gene; /* 1 if all are free */
} cost_scale;

static inline cost_scale cost_scale_of(const view *view) {
  cost_scale scale = {0, 1};
  for (uint32_t gene = 0; gene < view->net->genes; gene++)
    scale.all_genes += (double)gene_cost(view, gene);
  if (scale.all_genes > 0)
    scale.average_gene = scale.all_genes / view->net->genes;
  return scale;
}

static inline double fitness_of(cost_scale scale, int64_t cost, double penalty) {
  double fitness = -(double)cost;
  return penalty > 0
             ? fitness - scale.all_genes - tuning.violation_cost * scale.average_gene * penalty
             : fitness;
}

#endif
