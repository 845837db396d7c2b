#include "logic/supports.h"

/* What Prolog's work on an atom costs, in operations of the evaluator. */
enum { DERIVATION_WORK = 500, MODEL_WORK = 8, CALL_WORK = 10000 };

uint64_t supports_overhead(const view *part) {
  return CALL_WORK + MODEL_WORK * (uint64_t)part->compiled->source->atom_count;
}

uint64_t supports_of_violations(const support_source *source, machine *unit, const limb *chromosome,
                                uint32_t index, support_demand demand, rng *random, pool *owner,
                                u32_vector *genes) {
  const view *part = unit->part;
  const program *ground = part->compiled->source;
  uint32_t *atoms = NEW(owner, uint32_t, part->violations), count = 0;
  for (uint32_t i = 0; i < part->violations; i++)
    if (machine_value(unit, part->penalties.at[i].signal) >> index % 64 & 1)
      atoms[count++] = ground->constraints[part->penalties.at[i].constraint];
  rng_sample(random, atoms, count, demand.constraints);

  size_t limbs = bits_limbs(ground->atom_count);
  limb *proved = NEW(owner, limb, 2 * limbs), *possible = proved + limbs;
  logic_model(part->compiled, owner, chromosome, part->all_cases, view_case(part, index), proved,
              possible);
  uint64_t visited =
      source->derive(source->model, proved, possible, atoms, MIN(count, demand.constraints),
                     demand.sets, rng_word(random), owner, genes);
  unit->work += DERIVATION_WORK * visited + supports_overhead(part);
  pool_release(proved);
  pool_release(atoms);
  return 1 +
         DERIVATION_WORK * visited / MAX(1, (uint64_t)MIN(count, demand.constraints) * demand.sets);
}
