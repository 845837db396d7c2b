/* Opening a grounding, and turning it into a model. */
#include "swipl/grounding.h"

#include <stdio.h>
#include <stdlib.h>

#include "ground/assemble.h"

enum { STEPS_BETWEEN_REPORTS = 1024 };

static _Thread_local grounding *current;

grounding *current_grounding(void) {
  must(current || PL_existence_error("grounding", new_term()));
  return current;
}

static void report(grounding *work) {
  char text[PROGRESS_SIZE];
  (void)snprintf(text, sizeof text, "grounding, %zu goals and %zu rules", work->found.entries.size,
                 work->found.rules.size);
  must(progress_show(&work->line, text));
}

uint32_t intern_flat(grounding *work, bool ground) {
  uint32_t item = terms_intern(&work->result->terms, &work->flat);
  if (item == work->found.entries.size) {
    store_add_entry(&work->found, ground);
    /* Twice, since the cells are copied as their array grows. */
    store_spend(&work->found, 2 * work->flat.cells.size * sizeof(uint64_t));
  }
  if (++work->steps % STEPS_BETWEEN_REPORTS == 0)
    report(work);
  return item;
}

uint32_t intern_term(grounding *work, term_t term) {
  flatten(&work->flat, term);
  must(!work->flat.constrained);
  return intern_flat(work, !work->flat.variables.size);
}

uint32_t get_entry(const grounding *work, term_t literal) {
  return get_index(literal, 2 * work->found.entries.size) / 2;
}

void get_body(grounding *work, term_t literals) {
  term_t rest = PL_copy_term_ref(literals), item = new_term();
  work->buffer.size = 0;
  while (PL_get_list(rest, item, rest)) {
    uint32_t literal = (uint32_t)get_integer(item);
    PUSH(&work->memory, work->buffer, literal);
  }
}

static void erase_closure(void *closure) {
  PL_erase(closure);
}

/* grounding_open(+Bytes, -Model): Model has one user, and is empty until grounding_finish/4. */
PREDICATE(grounding_open, 2) {
  size_t space = (size_t)get_integer(argument);
  model *result = new_model(argument + 1, scratch);
  grounding *work = calloc(1, sizeof *work);
  if (!work)
    job_abort(ABORT_MEMORY);
  *work = (grounding){.outer = current,
                      .result = result,
                      .found = {.owner = &work->memory, .space = space},
                      .plan = {.found = &work->found, .release = erase_closure},
                      .flat = {.owner = &work->memory}};
  current = work;
  return true;
}

/* grounding_close */
PREDICATE(grounding_close, 0) {
  grounding *work = current_grounding();
  progress_line line = work->line;
  current = work->outer;
  schedule_clear(&work->plan);
  pool_clear(&work->memory);
  free(work);
  return progress_erase(&line);
}

/* grounding_latest(-Term): what was met last, which tells where a grounding ran away. */
PREDICATE(grounding_latest, 1) {
  const grounding *work = current_grounding();
  size_t count = work->found.entries.size;
  return count && terms_unify(&work->result->terms, (uint32_t)count - 1, argument, scratch);
}

/* grounding_revisables(-Literals): all that were called, whether or not a rule came of it. */
PREDICATE(grounding_revisables, 1) {
  const grounding *work = current_grounding();
  term_t list = PL_copy_term_ref(argument), item = new_term();
  for (uint32_t i = 0; i < work->found.entries.size; i++)
    if (work->found.entries.at[i].kind == ATOM_GENE)
      must(PL_unify_list(list, item, list) && terms_unify(&work->result->terms, i, item, scratch));
  return PL_unify_nil(list);
}

static void add_answers(const grounding *work, uint32_t subgoal, pool *owner, u32_vector *roots) {
  u32_vector answers = {0};
  store_answers(&work->found, subgoal, 0, owner, &answers);
  for (size_t i = 0; i < answers.size; i++)
    PUSH(owner, *roots, answers.at[i]);
  pool_release(answers.at);
}

/* `table` is the subgoal false(_), whose answers are joined by the clashes, or `none`. */
static u32_vector get_constraints(const grounding *work, term_t table, pool *owner) {
  u32_vector constraints = {0};
  if (PL_is_integer(table)) {
    add_answers(work, get_entry(work, table), owner, &constraints);
    for (size_t i = 0; i < work->clashes.size; i++)
      PUSH(owner, constraints, work->clashes.at[i]);
  }
  return constraints;
}

/* What is asked about has its atom even if it cannot hold. */
static void add_wanted(const grounding *work, term_t wanted, pool *owner, u32_vector *roots) {
  term_t rest = PL_copy_term_ref(wanted), literal = new_term();
  while (PL_get_list(rest, literal, rest)) {
    uint32_t item = get_entry(work, literal);
    add_answers(work, item, owner, roots);
    if (work->found.entries.at[item].ground || work->found.entries.at[item].kind == ATOM_GENE)
      PUSH(owner, *roots, item);
  }
}

static bool unify_literals(term_t literals, const u32_vector *items) {
  term_t list = PL_copy_term_ref(literals), literal = new_term();
  for (size_t i = 0; i < items->size; i++)
    must(PL_unify_list(list, literal, list) && PL_unify_int64(literal, 2 * (int64_t)items->at[i]));
  return PL_unify_nil(list);
}

/* grounding_constraints(+Table, -Literals) */
PREDICATE(grounding_constraints, 2) {
  u32_vector constraints = get_constraints(current_grounding(), argument, scratch);
  return unify_literals(argument + 1, &constraints);
}

/* grounding_choices(+Table, +Wanted, -Genes, -Unobservables): the literals of those that
   grounding_finish/4 would put in the model. */
PREDICATE(grounding_choices, 4) {
  grounding *work = current_grounding();
  u32_vector roots = get_constraints(work, argument, scratch), genes = {0}, unobservables = {0};
  add_wanted(work, argument + 1, scratch, &roots);
  assembly made = assemble_trial(scratch, &work->found, &roots);
  for (uint32_t i = 0; i < made.ground.gene_count; i++)
    PUSH(scratch, genes, made.entry_of[made.ground.genes[i]]);
  for (uint32_t i = 0; i < made.ground.unobservable_count; i++)
    PUSH(scratch, unobservables, made.entry_of[made.ground.unobservables[i]]);
  return unify_literals(argument + 2, &genes) && unify_literals(argument + 3, &unobservables);
}

/* grounding_weigh(+Literal, +Cost, +Prior): gives a gene another cost, or makes a constraint
   tolerable. */
PREDICATE(grounding_weigh, 3) {
  grounding *work = current_grounding();
  uint32_t item = get_entry(work, argument);
  store_weigh(&work->found, item, (weight){get_number(argument + 1), get_number(argument + 2)});
  work->found.entries.at[item].tolerable = work->found.entries.at[item].kind != ATOM_GENE;
  return true;
}

/* A group is Head-Literals, with the head of its constraint and its members. */
static void add_groups(grounding *work, term_t groups, pool *owner, u32_vector *constraints) {
  store *found = &work->found;
  term_t rest = PL_copy_term_ref(groups), group = new_term();
  term_t head = new_term(), members = new_term(), member = new_term();
  while (PL_get_list(rest, group, rest)) {
    must(PL_get_arg(1, group, head) && PL_get_arg(2, group, members));
    uint32_t constraint = intern_term(work, head);
    found->entries.at[constraint].exclusive = true;
    found->entries.at[constraint].counted = lists_count(&found->groups);
    while (PL_get_list(members, member, members))
      PUSH(found->owner, found->groups.items, get_entry(work, member));
    lists_close(found->owner, &found->groups);
    PUSH(owner, *constraints, constraint);
  }
}

/* Makes the roots constraints, and adds the atom `false` over them as a root. */
static void add_contradiction(grounding *work, pool *owner, u32_vector *roots) {
  term_t name = new_term();
  must(PL_put_atom_chars(name, "false"));
  uint32_t contradiction = intern_term(work, name);
  for (size_t i = 0; i < roots->size; i++) {
    work->found.entries.at[roots->at[i]].constraint = true;
    store_add_rule(&work->found, contradiction, &(uint32_t){2 * roots->at[i]}, 1, 0);
  }
  PUSH(owner, *roots, contradiction);
}

static void each_source(const model *made, void (*action)(atom_t)) {
  for (uint32_t rule = 0; rule < made->ground.first_rule[made->ground.atom_count]; rule++)
    if (made->sources[rule])
      action(made->sources[rule]);
}

static void release_sources(void *made) {
  each_source(made, PL_unregister_atom);
}

/* grounding_finish(+Table, +Wanted, +Groups, +Inhibit:boolean): fills the model with the
   constraints of Table and of the exclusive Groups, the Wanted subgoals and genes, and all that
   they reach. */
PREDICATE(grounding_finish, 4) {
  grounding *work = current_grounding();
  store *found = &work->found;
  model *result = work->result;
  u32_vector roots = get_constraints(work, argument, scratch);
  add_groups(work, argument + 2, scratch, &roots);
  if (roots.size || PL_is_integer(argument))
    add_contradiction(work, scratch, &roots);
  add_wanted(work, argument + 1, scratch, &roots);
  assembly made = assemble(result->memory, found, &roots, get_boolean(argument + 3));
  result->ground = made.ground;
  result->term_of = made.entry_of;
  result->gene_of = made.gene_of;
  result->sources = made.sources;
  result->priors = made.priors;
  result->cost_scale = made.cost_scale;
  each_source(result, PL_register_atom);
  pool_defer(result->memory, release_sources, result);
  result->atom_of = NEW(result->memory, uint32_t, found->entries.size);
  for (size_t i = 0; i < found->entries.size; i++)
    result->atom_of[i] = found->entries.at[i].atom;
  return true;
}
