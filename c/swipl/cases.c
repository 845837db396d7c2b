#include "swipl/cases.h"

#include "swipl/handle.h"
#include "swipl/readings.h"

enum { POLL_MASK = 0xffff };

static PL_blob_t cases_type = HANDLE_TYPE("cases");

/* A walk over the observations of a list of lists. */
typedef struct {
  term_t cases, rest, observation;
  size_t steps;
} case_walk;

static case_walk walk_cases(term_t cases) {
  case_walk walk = {new_term(), new_term(), new_term(), 0};
  get_length(cases);
  must(PL_put_term(walk.cases, cases));
  return walk;
}

static bool next_case(case_walk *walk) {
  if (!PL_get_list(walk->cases, walk->rest, walk->cases))
    return false;
  get_length(walk->rest);
  return true;
}

static bool next_observation(case_walk *walk) {
  if ((++walk->steps & POLL_MASK) == 0)
    job_poll();
  return PL_get_list(walk->rest, walk->observation, walk->rest);
}

static uint32_t find_observable(const model *source, flat_term *buffer, term_t observation) {
  uint32_t atom = find_atom(source, buffer, observation);
  if (atom == NO_ATOM)
    return NO_ATOM;
  const program *ground = &source->ground;
  uint32_t input = ground->atoms[atom].input;
  bool is_observable = input < ground->observable_count &&
                       source->term_of[ground->observables[input]] == source->term_of[atom];
  return is_observable ? input : NO_ATOM;
}

/* An open list of terms without repeats. */
typedef struct {
  term_store met;
  term_t tail, item;
} distinct_list;

static distinct_list *distinct_create(pool *scratch, term_t list) {
  distinct_list *made = NEW(scratch, distinct_list, 1);
  terms_init(&made->met, scratch);
  made->tail = PL_copy_term_ref(list);
  made->item = new_term();
  return made;
}

static void distinct_add(distinct_list *list, flat_term *flattened, term_t term) {
  size_t known = list->met.ends.size;
  if (terms_intern(&list->met, flattened) == known)
    must(PL_unify_list(list->tail, list->item, list->tail) && PL_unify(list->item, term));
}

/* `strangers`, unless it is NULL, gets the observations that are no observables of the model. */
static case_list look_up(const model *source, term_t cases, pool *owner, distinct_list *strangers) {
  case_list read = {.first = NEW(owner, uint64_t, get_length(cases) + 1)};
  u32_vector observables = {0};
  RESERVE(owner, observables, 1);
  flat_term buffer = {.owner = owner};
  reading_lookup readings = {.owner = owner};
  for (case_walk walk = walk_cases(cases); next_case(&walk);) {
    while (next_observation(&walk)) {
      if (look_up_reading(&readings, source, &buffer, walk.observation, read.count, &observables))
        continue;
      uint32_t observable = find_observable(source, &buffer, walk.observation);
      if (observable != NO_ATOM)
        PUSH(owner, observables, observable);
      else if (strangers)
        distinct_add(strangers, &buffer, walk.observation);
    }
    read.first[++read.count] = observables.size;
  }
  read.observables = observables.at;
  return read;
}

case_list get_cases(const model *source, term_t cases, pool *owner) {
  if (PL_is_list(cases))
    return look_up(source, cases, owner, NULL);
  return *(const case_list *)handle_use(cases, &cases_type, owner)->data;
}

/* cases_new(-Handle) */
PREDICATE(cases_new, 1) {
  handle *made = handle_create(argument, &cases_type, scratch);
  made->data = NEW(&made->memory, case_list, 1);
  return true;
}

/* cases_look_up(+Handle, +Model, +Cases, -Strangers)

   The handle then stands for Cases in Model, which saves looking them up again. Strangers has each
   observation that is no observable of Model once. */
PREDICATE(cases_look_up, 4) {
  handle *held = handle_use(argument, &cases_type, scratch);
  distinct_list *strangers = distinct_create(scratch, argument + 3);
  *(case_list *)held->data =
      look_up(get_model(argument + 1), argument + 2, &held->memory, strangers);
  return PL_unify_nil(strangers->tail);
}

/* cases_free(+Handle) */
PREDICATE(cases_free, 1) {
  handle_free(argument, &cases_type);
  return true;
}

/* case_observables(+Model, +[Observations], -Observables): the terms of those that a case sets. */
PREDICATE(case_observables, 3) {
  const model *source = get_model(argument);
  case_list one = get_cases(source, argument + 1, scratch);
  term_t rest = PL_copy_term_ref(argument + 2), item = new_term(), stored = new_term();
  for (uint64_t i = 0; i < one.first[one.count]; i++) {
    put_input_term(stored, source, source->ground.observables[one.observables[i]], scratch);
    must(PL_unify_list(rest, item, rest) && PL_unify(item, stored));
  }
  return PL_unify_nil(rest);
}

/* distinct_observations(+Cases, -Observations) */
PREDICATE(distinct_observations, 2) {
  distinct_list *all = distinct_create(scratch, argument + 1);
  flat_term buffer = {.owner = scratch};
  for (case_walk walk = walk_cases(argument); next_case(&walk);)
    while (next_observation(&walk)) {
      flatten(&buffer, walk.observation);
      distinct_add(all, &buffer, walk.observation);
    }
  return PL_unify_nil(all->tail);
}
