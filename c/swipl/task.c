#include "swipl/task.h"

#include "swipl/cases.h"
#include "swipl/progress.h"
#include "swipl/support.h"

limb *get_optional_bits(pool *owner, term_t term, size_t bits) {
  return PL_is_atom(term) ? NULL : get_bits(owner, term, bits);
}

task *get_problem(pool *owner, term_t problem) {
  term_t handle = get_argument(problem, 1);
  const model *subject = get_model(handle);
  task *made = NEW(owner, task, 1);
  made->compiled = subject->compiled;
  made->cases = get_cases(subject, get_argument(problem, 2), owner);
  made->constraints =
      get_optional_bits(owner, get_argument(problem, 3), subject->ground.constraint_count);
  made->cost_scale = get_number(get_argument(problem, 4));
  const limb *known = get_bits(owner, get_argument(problem, 5), subject->ground.gene_count);
  made->assumed =
      mpn_zero_p(known, (mp_size_t)bits_limbs(subject->ground.gene_count)) ? NULL : known;
  made->supports.whole = subject->whole;
  made->supports.derive = derive_supports;
  must(PL_get_atom(handle, &made->supports.model));
  made->link = &thread_transport;
  return made;
}

/* Every agent knows the exclusive groups. */
static agent_spec get_agent(pool *owner, term_t agent, const task *problem) {
  const program *ground = problem->compiled->source;
  term_t rest = get_argument(agent, 2), index = new_term();
  uint32_t *cases = NEW(owner, uint32_t, get_length(rest)), count = 0;
  while (PL_get_list(rest, index, rest))
    cases[count++] = get_index(index, problem->cases.count);
  limb *held = get_optional_bits(owner, get_argument(agent, 1), ground->constraint_count);
  for (uint32_t group = 0; held && group < lists_count(&ground->exclusive); group++)
    bits_set(held, ground->constraint_count - 1 - group);
  scope known = {.constraints = held, .cases = cases, .case_count = count};
  return (agent_spec){known, get_optional_bits(owner, get_argument(agent, 3), ground->gene_count)};
}

void get_team(pool *owner, term_t team, task *into) {
  term_t rest = get_argument(team, 1), agent = new_term();
  agent_spec *agents = NEW(owner, agent_spec, get_length(rest));
  while (PL_get_list(rest, agent, rest))
    agents[into->agent_count++] = get_agent(owner, agent, into);
  into->agents = agents;
  into->threads = get_index(get_argument(team, 2), UINT32_MAX);
  into->seed = (uint64_t)get_integer(get_argument(team, 3));
  into->memes = get_boolean(get_argument(team, 4));
  set_time_limit(get_argument(team, 5));
  if (!get_boolean(get_argument(team, 6)))
    into->link = current_transport();
  if (get_boolean(get_argument(team, 7)))
    job_current()->trace = progress_trace;
}

bool unify_members(term_t term, const task *problem, const limb *chromosome, pool *scratch) {
  size_t limbs = bits_limbs(problem->compiled->source->gene_count);
  if (!problem->assumed)
    return unify_bits(term, chromosome, limbs);
  limb *all = NEW(scratch, limb, limbs);
  mpn_ior_n(all, chromosome, problem->assumed, (mp_size_t)limbs);
  return unify_bits(term, all, limbs);
}

int64_t known_cost(const task *problem) {
  const program *ground = problem->compiled->source;
  int64_t cost = 0;
  if (problem->assumed)
    EACH_BIT (gene, problem->assumed, bits_limbs(ground->gene_count))
      cost += ground->costs[gene];
  return cost;
}

bool unify_found(term_t term, verdict found, const task *problem, const limb *chromosome,
                 pool *scratch) {
  if (found == VERDICT_YES)
    return unify_members(term, problem, chromosome, scratch);
  return PL_unify_atom_chars(term, found == VERDICT_NO ? "none" : "unknown");
}

bool unify_excuses(term_t list, const task *problem, const limb *chromosome) {
  const compiled_program *compiled = problem->compiled;
  term_t rest = PL_copy_term_ref(list), item = new_term();
  witness_layout layout = witness_layout_of(compiled, problem->cases.count);
  for (uint32_t c = 0; chromosome && compiled->excuses && c < compiled->source->constraint_count;
       c++)
    for (uint32_t block = 0; compiled->excuses[c] != NO_EXCUSE && 64 * block < problem->cases.count;
         block++)
      for (uint64_t lanes = witness_word(&layout, chromosome, compiled->excuses[c], block); lanes;
           lanes &= lanes - 1)
        must(PL_unify_list(rest, item, rest) &&
             PL_unify_term(item, PL_FUNCTOR_CHARS, "-", 2, PL_INT64, (int64_t)c, PL_INT64,
                           64 * (int64_t)block + __builtin_ctzll(lanes)));
  return PL_unify_nil(rest);
}
