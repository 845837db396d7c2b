#include "search/neighbourhood/constraint_weights.h"

#include "base/tuning.h"
#include "search/fitness.h"

static float *ones(pool *owner, size_t count) {
  float *made = NEW(owner, float, count);
  for (size_t i = 0; i < count; i++)
    made[i] = 1;
  return made;
}

/* A violation that can be excused weighs what that costs, in average genes. Any other weighs as
   much as the dearest of those, or a gene. */
static float *weigh_penalties(pool *owner, const view *view) {
  float *weights = NEW(owner, float, view->penalties.size);
  double average = view->free.size ? cost_scale_of(view).average_gene : 1, dearest = 1;
  for (size_t i = view->unobservables; i < view->free.size; i++)
    dearest = MAX(dearest, (double)view->compiled->free_costs[view->free.at[i]] / average);
  for (size_t i = 0; i < view->penalties.size; i++) {
    penalty term = view->penalties.at[i];
    uint32_t excuse = view->free.size ? excuse_of(view->compiled, term.constraint) : NO_EXCUSE;
    weights[i] = term.size * (float)(excuse == NO_EXCUSE
                                         ? dearest
                                         : (double)view->compiled->free_costs[excuse] / average);
  }
  return weights;
}

constraint_weights *constraint_weights_create(pool *owner, const view *view) {
  constraint_weights *weights = NEW(owner, constraint_weights, 1);
  weights->of_constraint = ones(owner, view->compiled->source->constraint_count);
  weights->of_penalty = weigh_penalties(owner, view);
  weights->of_case = ones(owner, 64 * (size_t)view->blocks);
  return weights;
}

/* A lone case has no other to outweigh. */
void constraint_weights_raise(constraint_weights *weights, const working_set *cases) {
  const view *view = cases->learner->view;
  for (size_t b = 0; b < cases->blocks.size && view->known.case_count > 1; b++)
    for (uint64_t lanes = cases->blocks.at[b].failing; lanes; lanes &= lanes - 1)
      weights->of_case[64 * b + (size_t)__builtin_ctzll(lanes)] += tuning.case_weight_gain;
  for (uint32_t i = 0; i < view->violations; i++)
    for (size_t b = 0; b < cases->blocks.size; b++)
      if (cases->blocks.at[b].raised[i]) {
        weights->of_constraint[view->penalties.at[i].constraint] += tuning.constraint_weight_gain;
        break;
      }
}

static void ease(float *weight, float memory) {
  *weight = 1 + (*weight - 1) * memory;
}

void constraint_weights_ease(constraint_weights *weights, const working_set *cases) {
  const view *view = cases->learner->view;
  for (size_t place = 0; place < 64 * cases->blocks.size; place++)
    ease(&weights->of_case[place], tuning.case_weight_memory);
  for (uint32_t i = 0; i < view->violations; i++)
    ease(&weights->of_constraint[view->penalties.at[i].constraint],
         tuning.constraint_weight_memory);
}
