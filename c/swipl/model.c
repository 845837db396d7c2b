/* The model handle, and what Prolog can ask of a model. */
#include "swipl/model.h"

#include <stdio.h>

#include "base/rng.h"
#include "swipl/handle.h"

static PL_blob_t model_type = HANDLE_TYPE("model");

model *new_model(term_t term, pool *scratch) {
  handle *shared = handle_create(term, &model_type, scratch);
  model *made = shared->data = NEW(&shared->memory, model, 1);
  made->memory = &shared->memory;
  terms_init(&made->terms, made->memory);
  return made;
}

const model *get_model(term_t term) {
  const handle *shared = get_handle(term, &model_type);
  const model *found = shared->data;
  must((shared->users && found->compiled) || PL_existence_error(model_type.name, term));
  return found;
}

/* model_compile(+Model): the last step in making one, taken when the grounding's memory is free. */
PREDICATE(model_compile, 1) {
  handle *shared = handle_use(argument, &model_type, scratch);
  model *made = shared->data;
  const program *ground = &made->ground;
  (void)snprintf(shared->label, LABEL_SIZE, "%u atoms, %u revisables, %u constraints",
                 ground->atom_count, ground->gene_count, ground->constraint_count);
  job_report("compiling %u atoms", ground->atom_count);
  const compiled_program *compiled = compile_program(made->memory, ground);
  made->whole = model_evaluator_create(made->memory, compiled);
  made->compiled = compiled;
  return true;
}

/* model_acquire(+Model): adds a user. Fails if the last one has gone. */
PREDICATE(model_acquire, 1) {
  return handle_acquire(get_handle(argument, &model_type));
}

/* model_release(+Model) */
PREDICATE(model_release, 1) {
  handle_release(get_handle(argument, &model_type));
  return true;
}

uint32_t find_atom(const model *source, flat_term *buffer, term_t term) {
  flatten(buffer, term);
  uint32_t item = terms_find(&source->terms, buffer);
  return item == NO_ITEM ? NO_ATOM : source->atom_of[item];
}

typedef enum { WITHDRAWAL, NOT, NOT_PROVABLE, RETRACT, WRAPPERS } wrapper;

static functor_t functor_for(wrapper which) {
  static const char *const names[WRAPPERS] = {"$withdrawal", "not", "\\+", "retract"};
  static _Atomic(functor_t) functors[WRAPPERS];
  if (!functors[which])
    functors[which] = PL_new_functor(PL_new_atom(names[which]), 1);
  return functors[which];
}

term_t withdrawal_term(term_t change) {
  term_t stored = new_term();
  must(PL_cons_functor(stored, functor_for(WITHDRAWAL), change));
  return stored;
}

/* The gene that a member of a revision stands for, or NO_ATOM. `member` is overwritten. */
static uint32_t find_gene(const model *source, flat_term *buffer, term_t member) {
  if (PL_is_functor(member, functor_for(NOT_PROVABLE)))
    must(PL_get_arg(1, member, member) && PL_cons_functor(member, functor_for(NOT), member));
  if (PL_is_functor(member, functor_for(NOT)) || PL_is_functor(member, functor_for(RETRACT)))
    must(PL_cons_functor(member, functor_for(WITHDRAWAL), member));
  uint32_t atom = find_atom(source, buffer, member);
  return atom == NO_ATOM ? NO_ATOM : source->gene_of[atom];
}

/* model_find(+Model, +Term, -Atom): the atom of a variant of Term. */
PREDICATE(model_find, 3) {
  uint32_t atom = find_atom(get_model(argument), &(flat_term){.owner = scratch}, argument + 1);
  return atom != NO_ATOM && PL_unify_int64(argument + 2, atom);
}

/* model_term(+Model, +Atom, ?Term, -Own:boolean): Own is false for the hidden gene of a revisable.
 */
PREDICATE(model_term, 4) {
  const model *source = get_model(argument);
  uint32_t atom = get_index(argument + 1, source->ground.atom_count), item = source->term_of[atom];
  return terms_unify(&source->terms, item, argument + 2, scratch) &&
         PL_unify_bool(argument + 3, source->atom_of[item] == atom);
}

/* model_entry_atom(+Model, +Literal, -Atom): the atom that the grounder's Literal has become. */
PREDICATE(model_entry_atom, 3) {
  const model *source = get_model(argument);
  uint32_t atom = source->atom_of[get_index(argument + 1, 2 * source->terms.ends.size) / 2];
  return atom != NO_ATOM && PL_unify_int64(argument + 2, atom);
}

/* model_sizes(+Model, -Atoms, -CostScale) */
PREDICATE(model_sizes, 3) {
  const model *source = get_model(argument);
  return PL_unify_int64(argument + 1, source->ground.atom_count) &&
         PL_unify_int64(argument + 2, source->cost_scale);
}

void put_input_term(term_t term, const model *source, uint32_t atom, pool *scratch) {
  must(PL_put_variable(term) && terms_unify(&source->terms, source->term_of[atom], term, scratch));
  if (PL_is_functor(term, functor_for(WITHDRAWAL)))
    must(PL_get_arg(1, term, term));
}

static bool unify_terms(term_t list, const model *source, const uint32_t *atoms, size_t count,
                        pool *scratch) {
  term_t item = new_term(), stored = new_term();
  for (size_t i = 0; i < count; i++) {
    put_input_term(stored, source, atoms[i], scratch);
    must(PL_unify_list(list, item, list) && PL_unify(item, stored));
  }
  return PL_unify_nil(list);
}

/* model_genes(+Model, -Terms) */
PREDICATE(model_genes, 2) {
  const model *source = get_model(argument);
  return unify_terms(PL_copy_term_ref(argument + 1), source, source->ground.genes,
                     source->ground.gene_count, scratch);
}

/* model_observables(+Model, -Terms) */
PREDICATE(model_observables, 2) {
  const model *source = get_model(argument);
  return unify_terms(PL_copy_term_ref(argument + 1), source, source->ground.observables,
                     source->ground.observable_count, scratch);
}

/* model_unobservables(+Model, -Terms) */
PREDICATE(model_unobservables, 2) {
  const model *source = get_model(argument);
  return unify_terms(PL_copy_term_ref(argument + 1), source, source->ground.unobservables,
                     source->ground.unobservable_count, scratch);
}

/* model_has_unobservables(+Model) */
PREDICATE(model_has_unobservables, 1) {
  return get_model(argument)->ground.unobservable_count > 0;
}

/* model_tolerance(+Model, +Constraint, -ScaledCost): fails if Constraint is intolerable. */
PREDICATE(model_tolerance, 3) {
  const program *ground = &get_model(argument)->ground;
  uint32_t constraint = get_index(argument + 1, ground->constraint_count);
  return ground->tolerances && ground->tolerances[constraint] != INTOLERABLE &&
         PL_unify_int64(argument + 2, ground->tolerances[constraint]);
}

/* model_constraint_heads(+Model, -Terms): each is false(Name). */
PREDICATE(model_constraint_heads, 2) {
  const model *source = get_model(argument);
  return unify_terms(PL_copy_term_ref(argument + 1), source, source->ground.constraints,
                     source->ground.constraint_count, scratch);
}

static bool unify_rules(term_t list, const program *ground, uint32_t atom) {
  static _Atomic(functor_t) rule_functor;
  if (!rule_functor)
    rule_functor = PL_new_functor(PL_new_atom("rule"), 2);
  term_t rules = new_term(), body = new_term(), item = new_term();
  PL_put_nil(rules);
  for (uint32_t rule = ground->first_rule[atom + 1]; rule-- > ground->first_rule[atom];) {
    PL_put_nil(body);
    for (uint32_t i = ground->first_literal[rule + 1]; i-- > ground->first_literal[rule];)
      must(PL_put_int64(item, ground->literals[i]) && PL_cons_list(body, item, body));
    must(PL_put_int64(item, rule) && PL_cons_functor(body, rule_functor, item, body) &&
         PL_cons_list(rules, body, rules));
  }
  return PL_unify(list, rules);
}

/* That of a sum is sum(Weights), in the order of its rules. */
static bool unify_kind(term_t kind, const program *ground, uint32_t number) {
  static const char *const names[] = {[ATOM_DERIVED] = "derived",
                                      [ATOM_GENE] = "gene",
                                      [ATOM_OBSERVABLE] = "observable",
                                      [ATOM_UNOBSERVABLE] = "unobservable",
                                      [ATOM_SUM] = "sum",
                                      [ATOM_QUANTITY] = "quantity",
                                      [ATOM_FORMULA] = "formula"};
  const ground_atom *atom = &ground->atoms[number];
  if (is_input(atom->kind))
    return PL_unify_term(kind, PL_FUNCTOR_CHARS, names[atom->kind], 1, PL_INT64,
                         (int64_t)atom->input);
  if (atom->kind != ATOM_SUM)
    return PL_unify_atom_chars(kind, names[atom->kind]);
  term_t weights = new_term(), item = new_term();
  must(PL_put_nil(weights));
  for (uint32_t rule = ground->first_rule[number + 1]; rule-- > ground->first_rule[number];)
    must(PL_put_uint64(item, ground->weights[rule]) && PL_cons_list(weights, item, weights));
  return PL_unify_term(kind, PL_FUNCTOR_CHARS, names[atom->kind], 1, PL_TERM, weights);
}

/* model_definition(+Model, +Atom, -Kind, -Need, -Opposite, -Rules) */
PREDICATE(model_definition, 6) {
  const program *ground = &get_model(argument)->ground;
  uint32_t number = get_index(argument + 1, ground->atom_count);
  const ground_atom *atom = &ground->atoms[number];
  return unify_kind(argument + 2, ground, number) && PL_unify_uint64(argument + 3, atom->need) &&
         (atom->opposite == NO_ATOM ? PL_unify_atom_chars(argument + 4, "none")
                                    : PL_unify_int64(argument + 4, atom->opposite)) &&
         unify_rules(argument + 5, ground, number);
}

/* model_rule_clause(+Model, +Rule, -Source): fails for a rule that the grounder made. */
PREDICATE(model_rule_clause, 3) {
  const model *source = get_model(argument);
  uint32_t rule = get_index(argument + 1, source->ground.first_rule[source->ground.atom_count]);
  return source->sources[rule] && PL_unify_atom(argument + 2, source->sources[rule]);
}

/* model_chromosome(+Model, +Revisables, -Integer): skips what is no gene. */
PREDICATE(model_chromosome, 3) {
  const model *source = get_model(argument);
  size_t limbs = bits_limbs(source->ground.gene_count);
  limb *chromosome = NEW(scratch, limb, limbs);
  flat_term buffer = {.owner = scratch};
  term_t list = PL_copy_term_ref(argument + 1), item = new_term();
  for (size_t left = get_length(list); left-- && PL_get_list(list, item, list);) {
    uint32_t gene = find_gene(source, &buffer, item);
    if (gene != NO_ATOM)
      bits_set(chromosome, gene);
  }
  return unify_bits(argument + 2, chromosome, limbs);
}

/* model_has_gene(+Model, +Revisable) */
PREDICATE(model_has_gene, 2) {
  return find_gene(get_model(argument), &(flat_term){.owner = scratch},
                   PL_copy_term_ref(argument + 1)) != NO_ATOM;
}

/* model_chosen(+Model, +Integer, -Revisables, -ScaledCost) */
PREDICATE(model_chosen, 4) {
  const model *source = get_model(argument);
  const limb *chromosome = get_bits(scratch, argument + 1, source->ground.gene_count);
  u32_vector atoms = {0};
  int64_t cost = 0;
  EACH_BIT (gene, chromosome, bits_limbs(source->ground.gene_count)) {
    PUSH(scratch, atoms, source->ground.genes[gene]);
    cost += source->ground.costs[gene];
  }
  return unify_terms(PL_copy_term_ref(argument + 2), source, atoms.at, atoms.size, scratch) &&
         PL_unify_int64(argument + 3, cost);
}

static uint64_t hash_words(uint64_t hash, const uint32_t *words, size_t count) {
  for (size_t i = 0; i < count; i++)
    hash = hash_step(hash, words[i]);
  return hash_step(hash, count);
}

/* model_shape_hash(+Model, -Integer): covers all of the program but the names. */
PREDICATE(model_shape_hash, 2) {
  const program *ground = &get_model(argument)->ground;
  uint32_t rules = ground->first_rule[ground->atom_count];
  uint64_t hash = hash_words(0, ground->first_rule, ground->atom_count);
  hash = hash_words(hash, ground->first_literal, rules);
  hash = hash_words(hash, ground->literals, ground->first_literal[rules]);
  hash = hash_words(hash, ground->constraints, ground->constraint_count);
  for (uint32_t i = 0; i < ground->atom_count; i++) {
    const ground_atom *atom = &ground->atoms[i];
    hash = hash_words(hash_step(hash, atom->need),
                      (uint32_t[]){atom->kind, atom->input, atom->opposite}, 3);
  }
  /* The network has the weights and the arithmetic. */
  const network *net = get_model(argument)->compiled->net;
  for (size_t n = 0; (ground->weights || ground->formulas) && n < net->nodes.size; n++)
    hash = hash_words(hash, (uint32_t[]){net->nodes.at[n].a, net->nodes.at[n].b}, 2);
  for (uint32_t gene = 0; gene < ground->gene_count; gene++)
    hash = hash_step(hash, (uint64_t)ground->costs[gene]);
  for (uint32_t i = 0; ground->tolerances && i < ground->constraint_count; i++)
    hash = hash_step(hash, (uint64_t)ground->tolerances[i]);
  if (lists_count(&ground->exclusive))
    hash = hash_words(hash, ground->exclusive.bounds.at, ground->exclusive.bounds.size);
  return PL_unify_uint64(argument + 1, rng_mix(hash));
}
