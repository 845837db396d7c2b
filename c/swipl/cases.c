/* Reading lists of observations. */
#include "swipl/model.h"

enum { POLL_MASK = 0xffff };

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
    watch_poll();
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

case_list get_cases(const model *source, term_t cases, pool *owner) {
  case_list read = {.first = NEW(owner, uint64_t, get_length(cases) + 1)};
  u32_vector observables = {0};
  RESERVE(owner, observables, 1);
  flat_term buffer = {.owner = owner};
  for (case_walk walk = walk_cases(cases); next_case(&walk);) {
    while (next_observation(&walk)) {
      uint32_t observable = find_observable(source, &buffer, walk.observation);
      if (observable != NO_ATOM)
        PUSH(owner, observables, observable);
    }
    read.first[++read.count] = observables.size;
  }
  read.observables = observables.at;
  return read;
}

/* distinct_observations(+Cases, +Model, -Observations): each once, and without those that are
   observables of Model, which may be `none`. */
PREDICATE(distinct_observations, 3) {
  const model *source = PL_term_type(argument + 1) == PL_ATOM ? NULL : get_model(argument + 1);
  term_table *met = NEW(scratch, term_table, 1);
  terms_init(met, scratch);
  flat_term buffer = {.owner = scratch};
  term_t list = PL_copy_term_ref(argument + 2), item = new_term();
  for (case_walk walk = walk_cases(argument); next_case(&walk);)
    while (next_observation(&walk)) {
      if (!source)
        flatten(&buffer, walk.observation);
      else if (find_observable(source, &buffer, walk.observation) != NO_ATOM)
        continue;
      size_t known = met->ends.size;
      if (terms_intern(met, &buffer) == known)
        must(PL_unify_list(list, item, list) && PL_unify(item, walk.observation));
    }
  return PL_unify_nil(list);
}
