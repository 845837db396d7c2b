#include "eval/supports.h"

#include <assert.h>

#include "base/tuning.h"

uint64_t supports_overhead(const view *view) {
  return tuning.derivation_call_work +
         tuning.derivation_model_work * (uint64_t)view->compiled->source->atom_count;
}

uint64_t supports_of_violations(const support_source *source, evaluator *evaluator,
                                const limb *chromosome, uint32_t index, support_demand demand,
                                rng *random, pool *owner, u32_vector *genes) {
  const view *view = evaluator->view;
  const program *ground = view->compiled->source;
  uint32_t *atoms = NEW(owner, uint32_t, view->violations), count = 0;
  for (uint32_t i = 0; i < view->violations; i++)
    if (evaluator_value(evaluator, view->penalties.at[i].signal) >> index % 64 & 1)
      atoms[count++] = ground->constraints[view->penalties.at[i].constraint];
  assert(count > 0);
  rng_sample(random, atoms, count, demand.constraints);

  size_t limbs = bits_limbs(ground->atom_count);
  limb *proved = NEW(owner, limb, 2 * limbs), *possible = proved + limbs;
  model_values(source->whole, owner, chromosome, view->all_cases, view_case(view, index), proved,
               possible);
  uint64_t visited =
      source->derive(source->model, proved, possible, atoms, MIN(count, demand.constraints),
                     demand.sets, rng_word(random), owner, genes);
  evaluator->work += tuning.derivation_atom_work * visited + supports_overhead(view);
  pool_release(proved);
  pool_release(atoms);
  return 1 + tuning.derivation_atom_work * visited /
                 MAX(1, (uint64_t)MIN(count, demand.constraints) * demand.sets);
}
