#include "search/incumbent.h"

#include <assert.h>

#include "base/job.h"
#include "eval/fit.h"
#include "eval/redundancy.h"
#include "eval/settle.h"

incumbent *incumbent_create(pool *owner, const view *joint, double cost_scale, int64_t lower_bound,
                            bool any) {
  incumbent *made = NEW(owner, incumbent, 1);
  *made = (incumbent){.revision = NEW(owner, limb, joint->limbs),
                      .cost = INT64_MAX,
                      .lower_bound = lower_bound,
                      .cost_scale = cost_scale,
                      .evaluator = evaluator_create(owner, joint),
                      .offer = NEW(owner, limb, joint->limbs),
                      .scratch = any ? NULL : pool_child(owner)};
  if (!incumbent_offer(made, made->revision, "changing nothing") && !joint->free.size) {
    int64_t cheapest = INT64_MAX;
    for (size_t i = 0; i < joint->genes.size; i++)
      cheapest = MIN(cheapest, gene_cost(joint, joint->genes.at[i]));
    incumbent_raise_bound(made, cheapest);
  }
  return made;
}

bool incumbent_offer(incumbent *incumbent, const limb *chromosome, const char *finder) {
  const view *joint = incumbent->evaluator->view;
  mpn_and_n(incumbent->offer, chromosome, joint->relevant, (mp_size_t)joint->limbs);
  if (view_member_cost(joint, incumbent->offer) >= incumbent->cost)
    return false;
  settle(incumbent->evaluator, incumbent->offer);
  if (view_cost(joint, incumbent->offer) >= incumbent->cost)
    return false;
  incumbent->evaluations++;
  if (!fit_all_cases(incumbent->evaluator, incumbent->offer))
    return false;
  assert(incumbent->found != VERDICT_NO);
  if (incumbent->scratch)
    drop_redundant_genes(incumbent->evaluator, incumbent->scratch, incumbent->offer);
  bits_copy(incumbent->revision, incumbent->offer, joint->limbs);
  incumbent->cost = view_cost(joint, incumbent->offer);
  incumbent->found = VERDICT_YES;
  assert(incumbent->cost >= incumbent->lower_bound);
  job_trace("cost %.10g, found by %s", (double)incumbent->cost / incumbent->cost_scale, finder);
  return true;
}

void incumbent_raise_bound(incumbent *incumbent, int64_t bound) {
  assert(bound <= incumbent->cost);
  if (bound <= incumbent->lower_bound)
    return;
  incumbent->lower_bound = bound;
  if (bound < INT64_MAX)
    job_trace("lower bound %.10g", (double)bound / incumbent->cost_scale);
}

void incumbent_refute(incumbent *incumbent) {
  assert(incumbent->found != VERDICT_YES);
  incumbent->found = VERDICT_NO;
  job_trace("there is no revision");
}
