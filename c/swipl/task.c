#include "swipl/task.h"

#include "swipl/cases.h"
#include "swipl/progress.h"
#include "swipl/support.h"

const limb *get_optional_bits(pool *owner, term_t term, size_t bits) {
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
  made->supports.whole = subject->whole;
  made->supports.derive = derive_supports;
  must(PL_get_atom(handle, &made->supports.model));
  made->link = &thread_transport;
  return made;
}

static agent_spec get_agent(pool *owner, term_t agent, const task *problem) {
  const program *ground = problem->compiled->source;
  term_t rest = get_argument(agent, 2), index = new_term();
  uint32_t *cases = NEW(owner, uint32_t, get_length(rest)), count = 0;
  while (PL_get_list(rest, index, rest))
    cases[count++] = get_index(index, problem->cases.count);
  scope known = {get_optional_bits(owner, get_argument(agent, 1), ground->constraint_count), cases,
                 count};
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

bool unify_found(term_t term, verdict found, const limb *chromosome, size_t limbs) {
  if (found == VERDICT_YES)
    return unify_bits(term, chromosome, limbs);
  return PL_unify_atom_chars(term, found == VERDICT_NO ? "none" : "unknown");
}
