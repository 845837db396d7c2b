#include "base/tuning.h"
#include "rules/improve.h"
#include "rules/sample.h"
#include "rules/settle.h"
#include "rules/synthesis.h"

/* The agents of a large table search on a part of its rows. */
static const examples *searched_part(pool *owner, const examples *all, rng random) {
  uint32_t wanted =
      MAX(tuning.searched_rows, tuning.searched_rows_per_class * all->terms->class_count);
  if (all->rows.size <= 2 * (size_t)wanted)
    return all;
  const limb *chosen = random_subset(owner, all->limbs, (uint32_t)all->rows.size, wanted, &random);
  u32_vector rows = {0};
  EACH_BIT (i, chosen, all->limbs) {
    PUSH(owner, rows, all->rows.at[i]);
  }
  return examples_create(owner, all->terms, rows);
}

static rule_list synthesize(group *all) {
  induce_synthesis method = all->settings->synthesis;
  return method == SYNTHESIS_LISTS       ? synthesize_lists(all)
         : method == SYNTHESIS_CONJUNCTS ? synthesize_conjuncts(all)
                                         : synthesize_union(all);
}

/* Learn has the last word: it fits the best list to all the rows of all ranks. */
induction *induce(pool *owner, const table *source, const u32_vector *rows,
                  const induce_settings *settings, const transport *link) {
  induction *outcome = NEW(owner, induction, 1);
  const scheme *terms = scheme_create(owner, source, rows, settings, link);
  outcome->classes = terms->classes;
  rng random = rng_stream(settings->seed, UINT32_MAX);
  bool learns = settings->synthesis == SYNTHESIS_LISTS && settings->lamarck > 0;
  const examples *data = examples_create(owner, terms, *rows);
  const examples *searched = learns ? searched_part(owner, data, random) : data;
  rule_list found = synthesize(group_create(owner, searched, settings, link, outcome)), list = {0};
  coverage *whole = coverage_create(owner, data, settings, link);
  list_copy(whole->memory, &list, &found);
  bool unseen_rows = searched != data || link->ranks > 1;
  if (learns)
    improve_list(whole, &list, 1, unseen_rows ? tuning.fitting_rounds : 1, &random);
  settle_list(owner, whole, &list, outcome);
  return outcome;
}
