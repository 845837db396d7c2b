#include "ground/assemble.h"

#include "base/job.h"
#include "eval/model_values.h"
#include "ground/costs.h"

enum { POLL_MASK = 0xffff };

typedef struct {
  pool *owner;
  store *found;
  VECTOR(ground_atom) atoms;
  VECTOR(uintptr_t) sources;
  u32_vector entry_of, gene_of, first_rule, first_literal, literals;
  u32_vector genes, observables, unobservables, constraints;
  lists exclusive;
  VECTOR(uint64_t) weights; /* of the rules up to the last of a sum */
  VECTOR(grid) grids;
  VECTOR(formula) formulas;
  uint32_t *hidden_gene; /* of each entry, or 0 while it has none; NULL unless genes inhibit */
  u32_vector answers;
  u32_vector reversed; /* an atom's rules are linked from last to first */
} assembler;

static uint32_t new_atom(assembler *work, uint32_t item) {
  PUSH(work->owner, work->entry_of, item);
  return (uint32_t)work->entry_of.size - 1;
}

static uint32_t atom_for(assembler *work, uint32_t item) {
  entry *reached = &work->found->entries.at[item];
  if (reached->atom == NO_ATOM)
    reached->atom = new_atom(work, item);
  return reached->atom;
}

/* The atom that is set when a gene's or an unobservable's entry is. */
static uint32_t input_for(assembler *work, uint32_t item) {
  uint32_t own = atom_for(work, item);
  if (!work->hidden_gene || work->found->entries.at[item].kind != ATOM_GENE)
    return own;
  if (!work->hidden_gene[item])
    work->hidden_gene[item] = new_atom(work, item);
  return work->hidden_gene[item];
}

static void start_rule(assembler *work, uintptr_t source) {
  PUSH(work->owner, work->first_literal, (uint32_t)work->literals.size);
  PUSH(work->owner, work->sources, source);
}

static void add_literal(assembler *work, uint32_t atom, uint32_t negated) {
  PUSH(work->owner, work->literals, 2 * atom + negated);
}

static void add_count_rules(assembler *work, uint32_t subgoal) {
  store_answers(work->found, subgoal, 0, work->owner, &work->answers);
  for (size_t i = 0; i < work->answers.size; i++) {
    start_rule(work, 0);
    add_literal(work, atom_for(work, work->answers.at[i]), 0);
  }
}

static void add_group_rules(assembler *work, uint32_t group) {
  EACH_ITEM (member, &work->found->groups, group) {
    uint32_t input = input_for(work, *member);
    start_rule(work, 0);
    add_literal(work, input, 0);
    PUSH(work->owner, work->exclusive.items, input);
  }
  lists_close(work->owner, &work->exclusive);
}

static void add_stored_rules(assembler *work, uint32_t last) {
  const store *found = work->found;
  for (uint32_t rule = last; rule != NO_ITEM; rule = found->rules.at[rule].previous)
    PUSH(work->owner, work->reversed, rule);
  while (work->reversed.size) {
    uint32_t rule = work->reversed.at[--work->reversed.size];
    start_rule(work, found->rules.at[rule].source);
    for (uint32_t i = rule_start(found, rule); i < found->rules.at[rule].end; i++)
      add_literal(work, atom_for(work, found->literals.at[i] / 2), found->literals.at[i] % 2);
  }
}

static void define_calculation(assembler *work, const calculation *how, ground_atom *made) {
  for (size_t i = how->first; i < how->end; i++) {
    operand each = work->found->operands.at[i];
    start_rule(work, how->source);
    if (each.literal != TRUE_LITERAL)
      add_literal(work, atom_for(work, each.literal / 2), each.literal % 2);
    while (made->kind == ATOM_SUM && work->weights.size < work->sources.size)
      PUSH(work->owner, work->weights, each.weight);
  }
  made->need = MAX(how->need, 1);
  if (made->kind == ATOM_FORMULA) {
    made->input = (uint32_t)work->formulas.size;
    PUSH(work->owner, work->formulas, how->formula);
  }
}

static uint32_t enlist(assembler *work, u32_vector *list, uint32_t atom) {
  PUSH(work->owner, *list, atom);
  return (uint32_t)list->size - 1;
}

static void define(assembler *work, uint32_t atom) {
  uint32_t item = work->entry_of.at[atom], gene = NO_ATOM;
  const entry *source = &work->found->entries.at[item];
  ground_atom made = {.kind = source->kind, .opposite = NO_ATOM, .need = MAX(source->need, 1)};
  PUSH(work->owner, work->first_rule, (uint32_t)work->sources.size);
  if (source->atom == atom && source->kind == ATOM_OBSERVABLE && source->last_rule != NO_ITEM) {
    uint32_t hidden = new_atom(work, item);
    made.input = enlist(work, &work->observables, hidden);
    made.kind = ATOM_DERIVED;
    start_rule(work, 0);
    add_literal(work, hidden, 0);
    add_stored_rules(work, source->last_rule);
  } else if (source->atom != atom) {
    made.input = work->atoms.at[source->atom].input;
    gene = work->gene_of.at[source->atom];
  } else if (source->kind == ATOM_GENE && work->hidden_gene) {
    uint32_t hidden = input_for(work, item);
    gene = made.input = enlist(work, &work->genes, hidden);
    made.kind = ATOM_DERIVED;
    start_rule(work, 0);
    add_literal(work, hidden, 0);
    add_literal(work, atom, 1);
  } else if (source->kind == ATOM_GENE) {
    gene = made.input = enlist(work, &work->genes, atom);
  } else if (source->kind == ATOM_UNOBSERVABLE) {
    made.input = enlist(work, &work->unobservables, atom);
  } else if (source->kind == ATOM_QUANTITY) {
    made.input = (uint32_t)work->grids.size;
    PUSH(work->owner, work->grids, work->found->grids.at[source->counted]);
    add_stored_rules(work, source->last_rule);
  } else if (source->kind == ATOM_SUM || source->kind == ATOM_FORMULA) {
    define_calculation(work, &work->found->calculations.at[source->counted], &made);
  } else if (source->exclusive) {
    made.need = 2;
    add_group_rules(work, source->counted);
  } else if (source->certain) {
    start_rule(work, 0);
  } else if (source->need == EVERY_ANSWER) {
    made.need = MAX(work->found->entries.at[source->counted].answer_count, 1);
    add_count_rules(work, source->counted);
    if (!work->answers.size)
      start_rule(work, 0);
  } else if (source->need) {
    add_count_rules(work, source->counted);
  } else {
    add_stored_rules(work, source->last_rule);
  }
  if (source->atom == atom && made.kind == ATOM_OBSERVABLE)
    made.input = enlist(work, &work->observables, atom);
  if (source->constraint)
    enlist(work, &work->constraints, atom);
  if (source->atom == atom && source->opposite != NO_ITEM)
    made.opposite = atom_for(work, source->opposite);
  PUSH(work->owner, work->atoms, made);
  PUSH(work->owner, work->gene_of, gene);
}

assembly assemble(pool *owner, store *found, const u32_vector *roots, bool inhibit) {
  assembler work = {.owner = owner, .found = found};
  if (inhibit)
    work.hidden_gene = NEW(owner, uint32_t, found->entries.size);
  for (size_t i = 0; i < roots->size; i++)
    atom_for(&work, roots->at[i]);
  for (uint32_t atom = 0; atom < work.entry_of.size; atom++) {
    if ((atom & POLL_MASK) == POLL_MASK)
      job_poll();
    define(&work, atom);
  }
  PUSH(owner, work.first_rule, (uint32_t)work.sources.size);
  start_rule(&work, 0);
  pool_release(work.answers.at);
  pool_release(work.reversed.at);
  pool_release(work.hidden_gene);
  assembly made = {.ground = {.atom_count = (uint32_t)work.atoms.size,
                              .gene_count = (uint32_t)work.genes.size,
                              .observable_count = (uint32_t)work.observables.size,
                              .unobservable_count = (uint32_t)work.unobservables.size,
                              .constraint_count = (uint32_t)work.constraints.size,
                              .atoms = work.atoms.at,
                              .first_rule = work.first_rule.at,
                              .first_literal = work.first_literal.at,
                              .literals = work.literals.at,
                              .genes = work.genes.at,
                              .observables = work.observables.at,
                              .unobservables = work.unobservables.at,
                              .constraints = work.constraints.at,
                              .exclusive = work.exclusive,
                              .weights = work.weights.at,
                              .quantity_count = (uint32_t)work.grids.size,
                              .grids = work.grids.at,
                              .formulas = work.formulas.at},
                   .entry_of = work.entry_of.at,
                   .gene_of = work.gene_of.at,
                   .sources = work.sources.at};
  made.cost_scale = scale_costs(owner, found, made.entry_of, &made.ground);
  made.priors = NEW(owner, double, made.ground.gene_count);
  for (uint32_t gene = 0; gene < made.ground.gene_count; gene++)
    made.priors[gene] = weight_of(found, made.entry_of[made.ground.genes[gene]]).prior;
  return made;
}

assembly assemble_trial(pool *owner, store *found, const u32_vector *roots) {
  assembly made = assemble(owner, found, roots, false);
  for (uint32_t atom = 0; atom < made.ground.atom_count; atom++)
    found->entries.at[made.entry_of[atom]].atom = NO_ATOM;
  return made;
}

static void evaluate_fixed(store *found, uint32_t root, pool *scratch) {
  assembly made = assemble_trial(scratch, found, &(u32_vector){&root, 1, 1});
  uint32_t count = made.ground.atom_count;
  limb *proved = NEW(scratch, limb, bits_limbs(count));
  limb *possible = NEW(scratch, limb, bits_limbs(count));
  case_list nothing_observed = {.count = 1, .first = (uint64_t[]){0, 0}};
  model_evaluator *whole = model_evaluator_create(scratch, compile_program(scratch, &made.ground));
  model_values(whole, scratch, &(limb){0}, &nothing_observed, 0, proved, possible);
  for (uint32_t atom = 0; atom < count; atom++) {
    entry *known = &found->entries.at[made.entry_of[atom]];
    known->certain = bits_get(proved, atom);
    if (!bits_get(possible, atom))
      known->last_rule = NO_ITEM;
  }
}

uint32_t fixed_value(store *found, uint32_t atom, pool *scratch) {
  const entry *asked = &found->entries.at[atom];
  if (!asked->certain && entry_possible(asked))
    evaluate_fixed(found, atom, scratch);
  if (asked->certain)
    return TRUE_LITERAL;
  return entry_possible(asked) ? 0 : FALSE_LITERAL;
}
