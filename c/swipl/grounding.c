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

static void erase_closure(void *closure) {
  PL_erase(closure);
}

/* grounding_open(+Bytes, -Model): Model has one user, and is empty until grounding_finish/3. */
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

/* Makes the roots and the clashes constraints, and adds the atom `false` over them as a root. */
static void add_contradiction(grounding *work, pool *owner, u32_vector *roots) {
  term_t name = new_term();
  must(PL_put_atom_chars(name, "false"));
  uint32_t contradiction = intern_term(work, name);
  for (size_t i = 0; i < work->clashes.size; i++)
    PUSH(owner, *roots, work->clashes.at[i]);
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

/* grounding_finish(+Subgoal, +Constraints:boolean, +Inhibit:boolean): fills the model with what the
   answers of Subgoal reach. */
PREDICATE(grounding_finish, 3) {
  grounding *work = current_grounding();
  store *found = &work->found;
  model *result = work->result;
  uint32_t subgoal = get_entry(work, argument);
  u32_vector roots = {0};
  store_answers(found, subgoal, 0, scratch, &roots);
  if (found->entries.at[subgoal].ground)
    PUSH(scratch, roots, subgoal);
  if (get_boolean(argument + 1))
    add_contradiction(work, scratch, &roots);
  assembly made = assemble(result->memory, found, &roots, get_boolean(argument + 2));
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
