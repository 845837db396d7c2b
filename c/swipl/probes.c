/* Choosing the next observation. */
#include "eval/probes.h"
#include "swipl/model.h"

/* model_is_uniform(+Model): no revisable has a prior, and all cost the same. */
PREDICATE(model_is_uniform, 1) {
  const model *source = get_model(argument);
  for (uint32_t gene = 0; gene < source->ground.gene_count; gene++)
    if (source->priors[gene] > 0 || source->ground.costs[gene] != source->ground.costs[0])
      return false;
  return true;
}

static case_list get_outcome_lists(pool *owner, term_t lists, size_t outcome_count) {
  case_list read = {.first = NEW(owner, uint64_t, get_length(lists) + 1)};
  u32_vector outcomes = {0};
  RESERVE(owner, outcomes, 1);
  term_t rest = PL_copy_term_ref(lists), list = new_term(), outcome = new_term();
  while (PL_get_list(rest, list, rest)) {
    while (PL_get_list(list, outcome, list))
      PUSH(owner, outcomes, get_index(outcome, outcome_count));
    read.first[++read.count] = outcomes.size;
  }
  read.observables = outcomes.at;
  return read;
}

/* best_probe(+Model, +Rivals, +OutcomeCount, +Cases, +Probes, +Seconds, -Best)

   As eval/probes.h. A rival is Chromosome-Share. Best is best(Probe, Case, Gain, Chances), and
   counts from 0. Fails if no probe gains anything. */
PREDICATE(best_probe, 7) {
  set_time_limit(argument + 5);
  job_current()->strict = true;
  const model *source = get_model(argument);
  rival *rivals = NEW(scratch, rival, get_length(argument + 1));
  probing given = {.rivals = rivals, .outcome_count = get_index(argument + 2, UINT32_MAX)};
  given.outcome_count = MAX(given.outcome_count, source->ground.observable_count);
  term_t rest = PL_copy_term_ref(argument + 1), item = new_term();
  while (PL_get_list(rest, item, rest))
    rivals[given.rival_count++] =
        (rival){get_bits(scratch, get_argument(item, 1), source->ground.gene_count),
                get_number(get_argument(item, 2))};
  given.cases = get_outcome_lists(scratch, argument + 3, given.outcome_count);
  given.probes = get_outcome_lists(scratch, argument + 4, given.outcome_count);

  probe_choice best = probe_best(scratch, source->compiled, &given);
  if (!best.chances)
    return false;
  term_t chances = new_term();
  must(PL_put_nil(chances));
  for (size_t i = given.probes.first[best.probe + 1] - given.probes.first[best.probe]; i-- > 0;)
    must(PL_put_float(item, best.chances[i]) && PL_cons_list(chances, item, chances));
  return PL_unify_term(argument + 6, PL_FUNCTOR_CHARS, "best", 4, PL_INT64, (int64_t)best.probe,
                       PL_INT64, (int64_t)best.which, PL_DOUBLE, best.gain, PL_TERM, chances);
}
