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
      atoms[count++] = i;
  assert(count > 0);
  /* Of a flat view, the violations that come from one case are taken. */
  uint32_t origin =
      view->unflattened ? view->penalties.at[atoms[rng_below(random, count)]].index : 0;
  uint32_t which =
      view->unflattened ? view_case(view->unflattened, origin) : view_case(view, index);
  uint32_t violated = count;
  for (uint32_t i = count = 0; i < violated; i++)
    if (view->penalties.at[atoms[i]].index == origin)
      atoms[count++] = ground->constraints[view->penalties.at[atoms[i]].constraint];
  rng_sample(random, atoms, count, demand.constraints);

  size_t limbs = bits_limbs(ground->atom_count);
  limb *proved = NEW(owner, limb, 2 * limbs), *possible = proved + limbs;
  limb *whole = NEW(owner, limb, view->limbs);
  bits_copy(whole, chromosome, view->limbs);
  if (view->known.assumed)
    mpn_ior_n(whole, whole, view->known.assumed, (mp_size_t)view->member_limbs);
  model_values(source->whole, owner, whole, view->all_cases, which, proved, possible);
  pool_release(whole);
  uint64_t visited =
      source->derive(source->model, proved, possible, atoms, MIN(count, demand.constraints),
                     demand.sets, rng_word(random), owner, genes);
  evaluator->work += tuning.derivation_atom_work * visited + supports_overhead(view);
  pool_release(proved);
  pool_release(atoms);
  return 1 + tuning.derivation_atom_work * visited /
                 MAX(1, (uint64_t)MIN(count, demand.constraints) * demand.sets);
}
