/* The fitness of revise/2. Any revision is fitter than any other chromosome, and the cheaper of two
   revisions is the fitter. Among the others, a violation weighs a little more than a gene. */
#ifndef LAMARCK_SEARCH_FITNESS_H
#define LAMARCK_SEARCH_FITNESS_H

#include "base/tuning.h"
#include "network/view.h"

typedef struct {
  double all_genes;    /* what they cost together, with all excuses */
  double average_gene; /* 1 if all are free */
} cost_scale;

static inline cost_scale cost_scale_of(const view *view) {
  const program *source = view->compiled->source;
  double members = 0, excuses = 0;
  for (uint32_t gene = 0; gene < source->gene_count; gene++)
    members += (double)source->costs[gene];
  for (uint32_t free = source->unobservable_count; free < view->compiled->free_count; free++)
    excuses += (double)view->compiled->free_costs[free];
  uint32_t tolerable = view->compiled->free_count - source->unobservable_count;
  return (cost_scale){members + excuses * view->all_cases->count,
                      members > 0   ? members / source->gene_count
                      : excuses > 0 ? excuses / tolerable
                                    : 1};
}

static inline double fitness_of(cost_scale scale, int64_t cost, double penalty) {
  double fitness = -(double)cost;
  return penalty > 0
             ? fitness - scale.all_genes - tuning.violation_cost * scale.average_gene * penalty
             : fitness;
}

#endif
