/* Learn as Lamma, Pereira and Riguzzi have it ("Belief revision by multi-agent genetic search"):
   derive support sets of the violations, and flip a set of genes that hits each.

   The paper takes all support sets, of which a circuit has exponentially many. This takes a few for
   each violation and, in a large model, only for the violations that it can afford. */
#include "base/job.h"
#include "base/tuning.h"
#include "eval/fit.h"
#include "search/learn/operator.h"
#include "search/random_hitting_set.h"

typedef struct {
  learner *learner;
  uint64_t set_work; /* of one support set, as last measured */
} hitting_state;

static void *create(learner *learner, const void *analysis) {
  (void)analysis;
  hitting_state *self = NEW(learner->memory, hitting_state, 1);
  self->learner = learner;
  return self;
}

static void learn(void *state, limb *chromosome, limb *touched, const search_progress *progress,
                  rng *random) {
  (void)progress;
  hitting_state *self = state;
  learner *learner = self->learner;
  const view *view = learner->view;
  u32_vector sets = {0};
  bool small = view->compiled->source->atom_count <= tuning.small_model;
  uint64_t until = learner->evaluator->work + tuning.learn_work;
  for (uint32_t round = 0; round < MIN(tuning.cases_per_learn, view->known.case_count); round++) {
    if (job_expired() || (!small && learner->evaluator->work >= until))
      break;
    uint32_t index = fit_first_failing_case(learner->evaluator, chromosome,
                                            rng_below(random, view->known.case_count));
    if (index == NO_CASE)
      break;
    uint32_t affordable =
        supports_affordable(tuning.learn_work / tuning.sets_per_violation, self->set_work);
    support_demand demand = {small ? UINT32_MAX : affordable, tuning.sets_per_violation};
    self->set_work = supports_of_violations(learner->supports, learner->evaluator, chromosome,
                                            index, demand, random, learner->memory, &sets);
    learner->counts.derivations++;
  }
  flip_hitting_set(learner->memory, &sets, learner->own, NULL, view->limbs, chromosome, touched,
                   random);
  pool_release(sets.at);
}

const learn_operator hitting_set_operator = {OPERATOR_HITTING_SET, NULL, create, learn, NULL};
