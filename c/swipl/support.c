/* Hands the stages of a model to Prolog, where support sets are derived. */
#include "swipl/support.h"

#include "base/rng.h"
#include "network/stages.h"
#include "swipl/model.h"

enum { POLL_EVERY = 0x10000 };

/* A term with an argument for each literal, left unbound where `values` has 0. */
static void unify_array(term_t array, const truth *state, const stages *found,
                        const uint32_t *values) {
  term_t value = new_term();
  size_t arity = 2 * (size_t)state->ground->atom_count;
  atom_t name = PL_new_atom("literals");
  functor_t functor = PL_new_functor(name, arity);
  PL_unregister_atom(name);
  must(PL_unify_compound(array, functor));
  for (size_t i = 0; i < found->reached.size; i++) {
    if (i % POLL_EVERY == POLL_EVERY - 1)
      job_poll();
    uint32_t literal = found->reached.at[i];
    if (values[literal])
      must(PL_put_int64(value, values[literal]) && PL_unify_arg(literal + 1, array, value));
  }
}

/* literal_stages(+Model, +Proved, +Possible, +Literal, -Stages, -Loops)

   The arrays of stages.h for what Literal rests on. Loops is `none` if there are none. Fails if
   Literal does not hold. */
PREDICATE(literal_stages, 6) {
  const program *ground = &get_model(argument)->ground;
  truth state = {ground, get_bits(scratch, argument + 1, ground->atom_count),
                 get_bits(scratch, argument + 2, ground->atom_count)};
  uint32_t literal = get_index(argument + 3, 2 * (uint64_t)ground->atom_count);
  if (!truth_holds(&state, literal))
    return false;
  stages found = stages_find(scratch, &state, &literal, 1);
  unify_array(argument + 4, &state, &found, found.stage);
  if (!found.loop_count)
    return PL_unify_atom_chars(argument + 5, "none");
  unify_array(argument + 5, &state, &found, found.loop);
  return true;
}

/* job_running(+Job)

   Fails once the job of a call-back has been stopped. Signals do not reach its worker threads. */
PREDICATE(job_running, 1) {
  void *job = NULL;
  return PL_get_pointer_ex(argument, &job) && !job_abandoned(job);
}

typedef struct {
  atom_t model_handle;
  truth state;
  const uint32_t *atoms;
  size_t count;
  uint32_t per_atom;
  uint64_t seed, work;
  pool *owner, scratch;
  u32_vector *genes;
  fid_t frame;
} request;

/* The arguments of random_supports/9. */
enum { MODEL, PROVED, STAGES, JOB, LITERALS, PER_LITERAL, SEED, SETS, WORK, ARITY };

static void put_question(term_t arguments, request *asked) {
  must(PL_put_atom(arguments + MODEL, asked->model_handle));
  asked->state.ground = &get_model(arguments + MODEL)->ground;
  uint32_t *roots = NEW(&asked->scratch, uint32_t, asked->count);
  term_t root = new_term();
  must(PL_put_nil(arguments + LITERALS));
  for (size_t i = asked->count; i-- > 0;) {
    roots[i] = 2 * asked->atoms[i];
    must(PL_put_int64(root, roots[i]) &&
         PL_cons_list(arguments + LITERALS, root, arguments + LITERALS));
  }
  stages found = stages_find(&asked->scratch, &asked->state, roots, asked->count);
  unify_array(arguments + STAGES, &asked->state, &found, found.stage);
  size_t limbs = bits_limbs(asked->state.ground->atom_count);
  must(unify_bits(arguments + PROVED, asked->state.proved, limbs) &&
       PL_put_pointer(arguments + JOB, job_current()) &&
       PL_put_int64(arguments + PER_LITERAL, asked->per_atom) &&
       PL_put_int64(arguments + SEED, (int64_t)(rng_mix(asked->seed) >> 34) + 1));
}

static void ask(void *argument) {
  request *asked = argument;
  asked->frame = open_call_back();
  term_t arguments = PL_new_term_refs(ARITY);
  must(arguments != 0);
  put_question(arguments, asked);
  must(call_back(PL_predicate("random_supports", ARITY, "lamarck_support"), arguments));
  term_t sets = PL_copy_term_ref(arguments + SETS), set = new_term(), gene = new_term();
  while (PL_get_list(sets, set, sets)) {
    while (PL_get_list(set, gene, set))
      if (get_integer(gene) >= 0) /* the others are the values of unobservables */
        PUSH(asked->owner, *asked->genes, get_index(gene, asked->state.ground->gene_count));
    PUSH(asked->owner, *asked->genes, UINT32_MAX);
  }
  asked->work = (uint64_t)get_integer(arguments + WORK);
}

uint64_t derive_supports(atom_t model_handle, const limb *proved, const limb *possible,
                         const uint32_t *atoms, size_t count, uint32_t per_atom, uint64_t seed,
                         pool *owner, u32_vector *genes) {
  request asked = {.model_handle = model_handle,
                   .state = {.proved = proved, .possible = possible},
                   .atoms = atoms,
                   .count = count,
                   .per_atom = per_atom,
                   .seed = seed,
                   .owner = owner,
                   .genes = genes};
  abort_cause outcome = job_guard(job_current(), job_is_owner(), ask, &asked);
  pool_clear(&asked.scratch);
  /* After any other abort the frame may hold the exception that is to be thrown. */
  if (asked.frame && (outcome == ABORT_NONE || (outcome == ABORT_OVERDUE && !PL_exception(0))))
    PL_discard_foreign_frame(asked.frame);
  if (outcome != ABORT_NONE)
    job_abort(outcome);
  return asked.work;
}
