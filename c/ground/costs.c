#include "ground/costs.h"

#include <math.h>

#include "base/job.h"

enum { USUAL_COST_SCALE = 1000000000, LEAST_SCALED_COST = 1000000 };
#define FINEST_COST_SCALE 1e18
static const double MAX_TOTAL_COST = 0x1p59;

/* A tolerance is paid in each case. Decimal places leave room to pay them all in so many. */
static const double CASES_WITH_ROOM = 0x1p16;

static bool is_whole(double scaled) {
  return fabs(scaled - round(scaled)) <= scaled * 0x1p-50;
}

/* A tiny cost gets more decimal places, or it would be 0 or like its neighbours. */
static bool may_refine(double scale, double cost, double total) {
  return (scale < USUAL_COST_SCALE || scale * cost < LEAST_SCALED_COST) &&
         scale < FINEST_COST_SCALE && 10 * scale * total <= MAX_TOTAL_COST;
}

static double refined(double scale, double cost, double total) {
  while (!is_whole(cost * scale) && may_refine(scale, cost, total))
    scale *= 10;
  return scale;
}

static int64_t scaled(double cost, double scale) {
  return MAX(llround(cost * scale), cost > 0);
}

int64_t scale_costs(pool *owner, const store *found, const uint32_t *entry_of, program *ground) {
  double genes = 0, violations = 0, scale = 1;
  bool tolerates = false;
  for (uint32_t gene = 0; gene < ground->gene_count; gene++)
    genes += weight_of(found, entry_of[ground->genes[gene]]).cost;
  for (uint32_t constraint = 0; constraint < ground->constraint_count; constraint++) {
    uint32_t item = entry_of[ground->constraints[constraint]];
    if (found->entries.at[item].tolerable) {
      tolerates = true;
      violations += weight_of(found, item).cost;
    }
  }
  if (genes + violations > MAX_TOTAL_COST)
    job_abort_at_limit("total_cost");

  double total = genes + CASES_WITH_ROOM * violations;
  for (uint32_t gene = 0; gene < ground->gene_count; gene++)
    scale = refined(scale, weight_of(found, entry_of[ground->genes[gene]]).cost, total);
  for (uint32_t constraint = 0; tolerates && constraint < ground->constraint_count; constraint++) {
    uint32_t item = entry_of[ground->constraints[constraint]];
    if (found->entries.at[item].tolerable)
      scale = refined(scale, weight_of(found, item).cost, total);
  }

  ground->costs = NEW(owner, int64_t, ground->gene_count);
  for (uint32_t gene = 0; gene < ground->gene_count; gene++)
    ground->costs[gene] = scaled(weight_of(found, entry_of[ground->genes[gene]]).cost, scale);
  ground->tolerances = tolerates ? NEW(owner, int64_t, ground->constraint_count) : NULL;
  for (uint32_t constraint = 0; tolerates && constraint < ground->constraint_count; constraint++) {
    uint32_t item = entry_of[ground->constraints[constraint]];
    ground->tolerances[constraint] = found->entries.at[item].tolerable
                                         ? scaled(weight_of(found, item).cost, scale)
                                         : INTOLERABLE;
  }
  return (int64_t)scale;
}
