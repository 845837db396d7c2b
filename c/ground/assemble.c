#include "ground/assemble.h"

#include <math.h>

#include "base/job.h"
#include "eval/model_values.h"

enum { USUAL_COST_SCALE = 1000000000, LEAST_SCALED_COST = 1000000, POLL_MASK = 0xffff };
#define FINEST_COST_SCALE 1e18
static const double MAX_TOTAL_COST = 0x1p59;

typedef struct {
  pool *owner;
  store *found;
  VECTOR(ground_atom) atoms;
  VECTOR(uintptr_t) sources;
  u32_vector entry_of, gene_of, first_rule, first_literal, literals;
  u32_vector genes, observables, constraints;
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

static uint32_t enlist(assembler *work, u32_vector *list, uint32_t atom) {
  PUSH(work->owner, *list, atom);
  return (uint32_t)list->size - 1;
}

static void define(assembler *work, uint32_t atom, bool inhibit) {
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
  } else if (source->kind == ATOM_GENE && inhibit) {
    uint32_t hidden = new_atom(work, item);
    gene = made.input = enlist(work, &work->genes, hidden);
    made.kind = ATOM_DERIVED;
    start_rule(work, 0);
    add_literal(work, hidden, 0);
    add_literal(work, atom, 1);
  } else if (source->kind == ATOM_GENE) {
    gene = made.input = enlist(work, &work->genes, atom);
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

static bool is_whole(double scaled) {
  return fabs(scaled - round(scaled)) <= scaled * 0x1p-50;
}

static gene_weight weight_of(const store *found, const assembly *made, uint32_t gene) {
  return found->weights.at[found->entries.at[made->entry_of[made->ground.genes[gene]]].gene];
}

/* A tiny cost gets more decimal places, or it would be 0 or like its neighbours. */
static bool may_refine(double scale, double cost, double total) {
  return (scale < USUAL_COST_SCALE || scale * cost < LEAST_SCALED_COST) &&
         scale < FINEST_COST_SCALE && 10 * scale * total <= MAX_TOTAL_COST;
}

/* The scale is the least power of ten that makes all costs whole, as far as there is room. */
static void scale_costs(pool *owner, const store *found, assembly *made) {
  uint32_t count = made->ground.gene_count;
  double total = 0, scale = 1;
  for (uint32_t gene = 0; gene < count; gene++)
    total += weight_of(found, made, gene).cost;
  if (total > MAX_TOTAL_COST)
    job_abort_at_limit("total_cost");
  for (uint32_t gene = 0; gene < count; gene++) {
    double cost = weight_of(found, made, gene).cost;
    while (!is_whole(cost * scale) && may_refine(scale, cost, total))
      scale *= 10;
  }
  made->cost_scale = (int64_t)scale;
  made->ground.costs = NEW(owner, int64_t, count);
  made->priors = NEW(owner, double, count);
  for (uint32_t gene = 0; gene < count; gene++) {
    double cost = weight_of(found, made, gene).cost;
    made->ground.costs[gene] = MAX(llround(cost * scale), cost > 0);
    made->priors[gene] = weight_of(found, made, gene).prior;
  }
}

assembly assemble(pool *owner, store *found, const u32_vector *roots, bool inhibit) {
  assembler work = {.owner = owner, .found = found};
  for (size_t i = 0; i < roots->size; i++)
    atom_for(&work, roots->at[i]);
  for (uint32_t atom = 0; atom < work.entry_of.size; atom++) {
    if ((atom & POLL_MASK) == POLL_MASK)
      job_poll();
    define(&work, atom, inhibit);
  }
  PUSH(owner, work.first_rule, (uint32_t)work.sources.size);
  start_rule(&work, 0);
  pool_release(work.answers.at);
  pool_release(work.reversed.at);
  assembly made = {.ground = {.atom_count = (uint32_t)work.atoms.size,
                              .gene_count = (uint32_t)work.genes.size,
                              .observable_count = (uint32_t)work.observables.size,
                              .constraint_count = (uint32_t)work.constraints.size,
                              .atoms = work.atoms.at,
                              .first_rule = work.first_rule.at,
                              .first_literal = work.first_literal.at,
                              .literals = work.literals.at,
                              .genes = work.genes.at,
                              .observables = work.observables.at,
                              .constraints = work.constraints.at},
                   .entry_of = work.entry_of.at,
                   .gene_of = work.gene_of.at,
                   .sources = work.sources.at};
  scale_costs(owner, found, &made);
  return made;
}

static void evaluate_fixed(store *found, uint32_t root, pool *scratch) {
  assembly made = assemble(scratch, found, &(u32_vector){&root, 1, 1}, false);
  uint32_t count = made.ground.atom_count;
  for (uint32_t atom = 0; atom < count; atom++)
    found->entries.at[made.entry_of[atom]].atom = NO_ATOM;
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
