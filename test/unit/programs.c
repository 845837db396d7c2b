#include "programs.h"

enum {
  OBSERVABLES = 3,
  DERIVED = 28,
  CONSTRAINTS = 8,
  MOST_RULES = 4,
  MOST_LITERALS = 3,
  MOST_ATOMS = 64
};

static uint32_t *count_from(pool *memory, uint32_t first, uint32_t count) {
  uint32_t *numbers = NEW(memory, uint32_t, count);
  for (uint32_t i = 0; i < count; i++)
    numbers[i] = first + i;
  return numbers;
}

static uint32_t random_literal(rng *random, program_shape shape, uint32_t genes, uint32_t head) {
  uint32_t inputs = genes + OBSERVABLES, constraints = inputs + DERIVED - CONSTRAINTS;
  if (shape == SHAPE_ANY)
    return rng_below(random, 2 * head);
  if (head >= constraints)
    return 2 * (inputs + rng_below(random, constraints - inputs)) +
           (shape != SHAPE_MIXED || head + 1 < constraints + CONSTRAINTS);
  return 2 * rng_below(random, shape == SHAPE_COVER || rng_below(random, 2) ? genes : constraints);
}

static program *random_program(pool *memory, rng *random, program_shape shape, uint32_t genes) {
  uint32_t inputs = genes + OBSERVABLES, atoms = inputs + DERIVED, rules = 0, literals = 0;
  program *made = NEW(memory, program, 1);
  *made = (program){.atom_count = atoms,
                    .gene_count = genes,
                    .observable_count = OBSERVABLES,
                    .constraint_count = CONSTRAINTS,
                    .atoms = NEW(memory, ground_atom, atoms),
                    .first_rule = NEW(memory, uint32_t, atoms + 1),
                    .first_literal = NEW(memory, uint32_t, (size_t)DERIVED * MOST_RULES + 1),
                    .literals = NEW(memory, uint32_t, (size_t)DERIVED * MOST_RULES * MOST_LITERALS),
                    .genes = count_from(memory, 0, genes),
                    .observables = count_from(memory, genes, OBSERVABLES),
                    .constraints = count_from(memory, atoms - CONSTRAINTS, CONSTRAINTS),
                    .costs = NEW(memory, int64_t, genes)};
  for (uint32_t atom = 0; atom < genes; atom++) {
    made->atoms[atom] = (ground_atom){ATOM_GENE, atom, NO_ATOM, 1};
    made->costs[atom] = rng_below(random, 12);
  }
  for (uint32_t atom = genes; atom < inputs; atom++)
    made->atoms[atom] = (ground_atom){ATOM_OBSERVABLE, atom - genes, NO_ATOM, 1};
  for (uint32_t atom = inputs; atom < atoms; atom++) {
    bool constraint = atom >= atoms - CONSTRAINTS;
    uint32_t count = constraint ? 1 : 1 + rng_below(random, MOST_RULES);
    uint32_t need = shape == SHAPE_COVER ? 1 : 1 + rng_below(random, (count + 1) / 2);
    uint32_t longest =
        shape == SHAPE_COVER || (constraint && shape != SHAPE_ANY) ? 1 : MOST_LITERALS;
    made->atoms[atom] = (ground_atom){ATOM_DERIVED, 0, NO_ATOM, need};
    for (; count > 0; count--) {
      for (uint32_t left = 1 + rng_below(random, longest); left > 0; left--)
        made->literals[literals++] = random_literal(random, shape, genes, atom);
      made->first_literal[++rules] = literals;
    }
    made->first_rule[atom + 1] = rules;
  }
  return made;
}

/* All the genes make a support set, if a poor one. */
static uint64_t blame_all_genes(uintptr_t genes, const limb *proved, const limb *possible,
                                const uint32_t *atoms, size_t count, uint32_t per_atom,
                                uint64_t seed, pool *owner, u32_vector *sets) {
  (void)proved, (void)possible, (void)atoms, (void)count, (void)per_atom, (void)seed;
  for (uint32_t gene = 0; gene < genes; gene++)
    PUSH(owner, *sets, gene);
  PUSH(owner, *sets, END_OF_SET);
  return genes;
}

task *random_task(pool *memory, rng *random, program_shape shape, uint32_t genes, uint32_t cases) {
  task *made = NEW(memory, task, 1);
  *made = (task){.compiled = compile_program(memory, random_program(memory, random, shape, genes)),
                 .cases = {cases, NEW(memory, uint64_t, cases + 1),
                           NEW(memory, uint32_t, (size_t)cases * OBSERVABLES)},
                 .cost_scale = 1,
                 .threads = 1,
                 .link = &thread_transport,
                 .seed = rng_word(random)};
  made->supports =
      (support_source){model_evaluator_create(memory, made->compiled), genes, blame_all_genes};
  for (uint32_t which = 0, size = 0; which < cases; made->cases.first[++which] = size)
    for (uint32_t observable = 0; observable < OBSERVABLES; observable++)
      if (rng_below(random, 2))
        made->cases.observables[size++] = observable;
  return made;
}

/* Returns whether an atom changed. A loop is positive and starts false, so it rises to its least
   fixpoint. */
static bool sweep(const program *ground, bool *holds) {
  bool changed = false;
  for (uint32_t atom = ground->gene_count + OBSERVABLES; atom < ground->atom_count; atom++) {
    uint32_t bodies = 0;
    for (uint32_t rule = ground->first_rule[atom]; rule < ground->first_rule[atom + 1]; rule++) {
      bool body = true;
      for (uint32_t i = ground->first_literal[rule]; i < ground->first_literal[rule + 1]; i++)
        body &= holds[ground->literals[i] / 2] != (ground->literals[i] & 1);
      bodies += body;
    }
    changed |= holds[atom] != (bodies >= ground->atoms[atom].need);
    holds[atom] = bodies >= ground->atoms[atom].need;
  }
  return changed;
}

limb oracle_violated(const task *task, limb chromosome, uint32_t which) {
  const program *ground = task->compiled->source;
  bool holds[MOST_ATOMS] = {0};
  EACH_BIT (gene, &chromosome, 1UL)
    holds[gene] = true;
  for (uint64_t i = task->cases.first[which]; i < task->cases.first[which + 1]; i++)
    holds[ground->observables[task->cases.observables[i]]] = true;
  while (sweep(ground, holds)) {
  }
  limb violated = 0;
  for (uint32_t i = 0; i < CONSTRAINTS; i++)
    violated |= (limb)holds[ground->constraints[i]] << i;
  return violated;
}

uint32_t oracle_violations(const task *task, limb chromosome, uint32_t which) {
  return (uint32_t)__builtin_popcountll(oracle_violated(task, chromosome, which));
}

bool oracle_fits(const task *task, limb chromosome) {
  for (uint32_t which = 0; which < task->cases.count; which++)
    if (oracle_violations(task, chromosome, which))
      return false;
  return true;
}

int64_t oracle_cost(const task *task, limb chromosome) {
  int64_t cost = 0;
  EACH_BIT (gene, &chromosome, 1UL)
    cost += task->compiled->source->costs[gene];
  return cost;
}

bool oracle_is_minimal(const task *task, limb revision) {
  for (limb subset = revision; subset;) {
    subset = (subset - 1) & revision;
    if (oracle_fits(task, subset))
      return false;
  }
  return oracle_fits(task, revision);
}

int64_t oracle_least_cost(const task *task) {
  int64_t least = INT64_MAX;
  for (limb chromosome = 0; !(chromosome >> task->compiled->source->gene_count); chromosome++)
    if (oracle_cost(task, chromosome) < least && oracle_fits(task, chromosome))
      least = oracle_cost(task, chromosome);
  return least;
}
