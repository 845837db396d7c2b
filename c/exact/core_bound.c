#include "exact/core_bound.h"

#include <math.h>

#include "base/tuning.h"

/* Far more than the share of a sum that rounding can add. */
#define ROUNDING 1e-9

static double evaluate(core_bound *self) {
  double bound = 0, *reduced = self->reduced;
  for (size_t i = 0; i < self->genes.size; i++)
    reduced[self->genes.at[i]] = (double)self->costs[self->genes.at[i]];
  for (uint32_t core = 0; core < self->multipliers.size; core++) {
    double multiplier = self->multipliers.at[core];
    bound += multiplier;
    if (multiplier > 0)
      EACH_ITEM (gene, &self->cores, core)
        reduced[*gene] -= multiplier;
  }
  double size = bound;
  for (size_t i = 0; i < self->genes.size; i++)
    bound += fmin(0, reduced[self->genes.at[i]]);
  return bound - ROUNDING * (2 * size - bound);
}

/* Returns false if the multipliers are at their best. */
static bool step(core_bound *self, double rise) {
  double norm = 0;
  RESERVE(self->owner, self->slopes, self->multipliers.size);
  for (uint32_t core = 0; core < self->multipliers.size; core++) {
    double slope = 1;
    EACH_ITEM (gene, &self->cores, core)
      slope -= self->reduced[*gene] < 0;
    self->slopes.at[core] = slope < 0 && self->multipliers.at[core] == 0 ? 0 : slope;
    norm += self->slopes.at[core] * self->slopes.at[core];
  }
  for (uint32_t core = 0; norm > 0 && core < self->multipliers.size; core++)
    self->multipliers.at[core] =
        fmax(0, self->multipliers.at[core] + rise / norm * self->slopes.at[core]);
  return norm > 0;
}

double core_bound_find(core_bound *self, int64_t room, uint32_t steps, uint64_t *work) {
  self->genes.size = 0;
  for (size_t i = 0; i < self->cores.items.size; i++)
    self->reduced[self->cores.items.at[i]] = 0;
  for (size_t i = 0; i < self->cores.items.size; i++)
    if (self->reduced[self->cores.items.at[i]]++ == 0)
      PUSH(self->owner, self->genes, self->cores.items.at[i]);
  double bound = evaluate(self), length = tuning.node_step;
  uint64_t taken = 0;
  for (; taken < steps && bound <= (double)room &&
         step(self, length * ((1 + tuning.node_overshoot) * (double)room - bound));
       taken++) {
    double before = bound;
    bound = evaluate(self);
    length *= bound < before ? tuning.node_step_decay : 1;
  }
  *work += 2 * (taken + 1) * (self->cores.items.size + self->genes.size);
  return bound;
}
