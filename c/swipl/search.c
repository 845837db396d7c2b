/* The searches as foreign predicates. task.h describes Problem and Team. Effort is
   effort(Generations, Evaluations, LearnCalls, Derivations, Operators), where each operator that
   was called is operator(Name, Calls, Work, Gains). */
#include "swipl/task.h"

#include "search/agents.h"
#include "search/evolve.h"
#include "search/revise.h"
#include "swipl/kept_pool.h"

static size_t limbs_of(const task *problem) {
  return bits_limbs(witness_layout_of(problem->compiled, problem->cases.count).bits);
}

static bool unify_effort(term_t term, const statistics *spent) {
  term_t operators = new_term(), rest = PL_copy_term_ref(operators), item = new_term();
  for (size_t i = 0; i < OPERATORS; i++) {
    operator_statistics counts = spent->operators[i];
    if (counts.calls)
      must(PL_unify_list(rest, item, rest) &&
           PL_unify_term(item, PL_FUNCTOR_CHARS, "operator", 4, PL_CHARS, operator_names[i],
                         PL_INT64, counts.calls, PL_INT64, counts.work, PL_INT64, counts.gains));
  }
  return PL_unify_nil(rest) &&
         PL_unify_term(term, PL_FUNCTOR_CHARS, "effort", 5, PL_INT64, spent->generations, PL_INT64,
                       spent->evaluations, PL_INT64, spent->learn_calls, PL_INT64,
                       spent->derivations, PL_TERM, operators);
}

static bool unify_bests(term_t list, const task *problem, const limb *bests, uint32_t count,
                        size_t limbs, pool *scratch) {
  term_t rest = PL_copy_term_ref(list), best = new_term();
  for (uint32_t i = 0; bests && i < count; i++)
    must(PL_unify_list(rest, best, rest) &&
         unify_members(best, problem, bests + i * limbs, scratch));
  return PL_unify_nil(rest);
}

/* A list of chromosomes for each agent; those that are missing stay empty. */
static const limb *get_founders(pool *owner, term_t list, const task *problem) {
  if (PL_get_nil(list))
    return NULL;
  size_t limbs = limbs_of(problem), count = agents_count(problem);
  limb *founders = NEW(owner, limb, count * tuning.population * limbs);
  term_t rest = PL_copy_term_ref(list), members = new_term(), member = new_term();
  for (size_t agent = 0; agent < count && PL_get_list(rest, members, rest); agent++)
    for (size_t i = 0; i < tuning.population && PL_get_list(members, member, members); i++)
      bits_copy(founders + (agent * tuning.population + i) * limbs,
                get_bits(owner, member, problem->compiled->source->gene_count),
                bits_limbs(problem->compiled->source->gene_count));
  return founders;
}

static revise_aim get_aim(term_t name) {
  return PL_unify_atom_chars(name, "any")    ? AIM_ANY
         : PL_unify_atom_chars(name, "good") ? AIM_GOOD
                                             : AIM_PROOF;
}

static bool unify_outcome(term_t term, const revision_result *result, const task *problem,
                          pool *scratch) {
  if (!result->nearest_miss)
    return unify_found(term, result->found, problem, result->revision, scratch);
  term_t miss = new_term();
  return unify_members(miss, problem, result->nearest_miss, scratch) &&
         PL_unify_term(term, PL_FUNCTOR_CHARS, "nearest_miss", 1, PL_TERM, miss);
}

/* Reads earlier(Founders, LowerBound, Cost, Pool), or `none`. */
static const earlier_search *get_earlier(pool *owner, term_t term, const task *problem) {
  if (PL_is_atom(term))
    return NULL;
  earlier_search *made = NEW(owner, earlier_search, 1);
  *made = (earlier_search){
      get_founders(owner, get_argument(term, 1), problem),
      MAX(0, get_integer(get_argument(term, 2)) - known_cost(problem)),
      MAX(-1, get_integer(get_argument(term, 3)) - known_cost(problem)),
      get_kept_pool(owner, get_argument(term, 4), problem->compiled->source->gene_count)};
  return made;
}

/* search_revision(+Problem, +Team, +start(Aim, Earlier), -Found,
   -quality(LowerBound, Cost, Minimal, Excuses, Pool), -Effort, -Agents)

   Aim is `any`, `good` or `proof`. Found is a chromosome, `none`, `unknown` at the time limit, or
   nearest_miss(Chromosome). Founders has a list of chromosomes for each agent, and Agents the best
   chromosome of each. A Pool is as in kept_pool.h. */
PREDICATE(search_revision, 7) {
  task *problem = get_problem(scratch, argument);
  get_team(scratch, argument + 1, problem);
  revise_settings settings = {get_aim(get_argument(argument + 2, 1)),
                              get_earlier(scratch, get_argument(argument + 2, 2), problem)};
  revision_result result = revise(scratch, problem, &settings);
  int64_t known = result.found == VERDICT_YES ? known_cost(problem) : 0;
  term_t excuses = new_term(), kept = new_term();
  return unify_outcome(argument + 3, &result, problem, scratch) &&
         unify_kept_pool(kept, settings.earlier ? result.pool : NULL, scratch) &&
         unify_excuses(excuses, problem, result.revision) &&
         PL_unify_term(argument + 4, PL_FUNCTOR_CHARS, "quality", 5, PL_INT64,
                       result.lower_bound + known, PL_INT64, result.cost + known, PL_BOOL,
                       (int)result.minimal, PL_TERM, excuses, PL_TERM, kept) &&
         unify_effort(argument + 5, &result.spent) &&
         unify_bests(argument + 6, problem, result.bests, agents_count(problem), limbs_of(problem),
                     scratch);
}

/* search_evolve(+Problem, +Team, +rates(Population, Generations, Crossover, Mutation, Lamarck,
   Hybrid), -Best, -History, -Effort, -Agents) */
PREDICATE(search_evolve, 7) {
  task *problem = get_problem(scratch, argument);
  get_team(scratch, argument + 1, problem);
  term_t rates = argument + 2;
  evolve_settings settings = {get_index(get_argument(rates, 1), UINT32_MAX),
                              get_index(get_argument(rates, 2), UINT32_MAX),
                              get_number(get_argument(rates, 3)),
                              get_number(get_argument(rates, 4)),
                              get_number(get_argument(rates, 5)),
                              get_boolean(get_argument(rates, 6))};
  evolution result = evolve(scratch, problem, &settings);
  term_t rest = PL_copy_term_ref(argument + 4), fitness = new_term();
  for (size_t i = 0; i < result.history.size; i++)
    must(PL_unify_list(rest, fitness, rest) && PL_unify_float(fitness, result.history.at[i]));
  return PL_unify_nil(rest) && unify_members(argument + 3, problem, result.best, scratch) &&
         unify_effort(argument + 5, &result.spent) &&
         unify_bests(argument + 6, problem, result.bests, problem->agent_count,
                     bits_limbs(problem->compiled->source->gene_count), scratch);
}

/* indices_bits(+Indices, -Bits): the bit string with the bits of a list set. */
PREDICATE(indices_bits, 2) {
  VECTOR(limb) string = {0};
  PUSH(scratch, string, 0);
  term_t rest = PL_copy_term_ref(argument), head = new_term();
  while (PL_get_list(rest, head, rest)) {
    uint32_t index = get_index(head, UINT32_MAX);
    while (string.size <= index / 64)
      PUSH(scratch, string, 0);
    bits_set(string.at, index);
  }
  return unify_bits(argument + 1, string.at, string.size);
}
