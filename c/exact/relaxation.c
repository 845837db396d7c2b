#include "exact/relaxation.h"

#include <assert.h>

#include "base/tuning.h"
#include "eval/fit.h"

relaxation *relaxation_create(pool *owner, const view *view, const support_source *supports) {
  relaxation *relaxation = NEW(owner, struct relaxation, 1);
  *relaxation = (struct relaxation){.owner = owner, .view = view, .supports = supports};
  relaxation->formula = sat_create(owner);
  relaxation->code = encoder_create(owner, relaxation->formula, view->net->genes);
  relaxation->evaluator = evaluator_create(owner, view);
  relaxation->added = NEW(owner, bool, view->known.case_count);
  relaxation->candidate = NEW(owner, limb, view->limbs);
  for (size_t i = 0; i < view->genes.size; i++)
    relaxation_gene(relaxation, view->genes.at[i]);
  return relaxation;
}

static void add_case(relaxation *relaxation, uint32_t index) {
  assert(!relaxation->added[index]);
  const view *view = relaxation->view;
  wire *image = NEW(relaxation->owner, wire, view->net->nodes.size);
  view_copy_case(view, index, view->cone, relaxation->code->net, image);
  for (uint32_t i = 0; i < view->violations; i++)
    encode_true(relaxation->code, wire_image(image, view->penalties.at[i].signal) ^ 1);
  relaxation->formula->work += tuning.solver_copy_work * view->net->nodes.size;
  relaxation->added[index] = true;
  relaxation->cases_added++;
  pool_release(image);
}

/* The literal that holds when the gene differs from the chromosome. */
static literal flip_of(relaxation *relaxation, const limb *chromosome, size_t gene) {
  return bits_get(chromosome, gene) ? -relaxation_gene(relaxation, gene)
                                    : relaxation_gene(relaxation, gene);
}

/* Adds the support sets of the candidate's violations as clauses, and marks their genes. */
static void add_supports(relaxation *relaxation, uint32_t index, limb *blamed) {
  u32_vector genes = {0};
  literal_vector clause = {0};
  supports_of_violations(relaxation->supports, relaxation->evaluator, relaxation->candidate, index,
                         (support_demand){.constraints = tuning.loop_support_sets, .sets = 1},
                         &relaxation->random, relaxation->owner, &genes);
  for (size_t i = 0; i < genes.size; i++)
    if (genes.at[i] == END_OF_SET) {
      sat_clause(relaxation->formula, clause.at, clause.size);
      clause.size = 0;
    } else if (bits_get(relaxation->view->relevant, genes.at[i])) {
      PUSH(relaxation->owner, clause, flip_of(relaxation, relaxation->candidate, genes.at[i]));
      bits_set(blamed, genes.at[i]);
    }
  pool_release(clause.at);
  pool_release(genes.at);
}

static void add_new_sets(relaxation *relaxation) {
  const lists *sets = &relaxation->pool->sets;
  literal_vector clause = {0};
  for (; relaxation->sets_added < lists_count(sets); relaxation->sets_added++) {
    clause.size = 0;
    EACH_ITEM (gene, sets, relaxation->sets_added)
      PUSH(relaxation->owner, clause, relaxation_gene(relaxation, *gene));
    sat_clause(relaxation->formula, clause.at, clause.size);
  }
  pool_release(clause.at);
}

void relaxation_use_pool(relaxation *relaxation, support_pool *pool) {
  relaxation->pool = pool;
  relaxation->scratch = pool_child(relaxation->owner);
  add_new_sets(relaxation);
}

static bool refuted_by_pool(relaxation *relaxation) {
  support_pool *supports = relaxation->pool;
  if (!supports)
    return false;
  uint64_t work = supports->work;
  uint32_t before = lists_count(&supports->sets);
  support_pool_refute(supports, relaxation->scratch, relaxation->candidate);
  relaxation->formula->work += supports->work - work;
  add_new_sets(relaxation);
  return lists_count(&supports->sets) > before;
}

/* Clauses that share no gene raise the lower bound together, like the layers between the two ends
   of a path. So the candidate takes every gene that is blamed, for as long as it still fails. */
static void add_layers(relaxation *relaxation, uint32_t index) {
  size_t limbs = relaxation->view->limbs;
  limb *blamed = NEW(relaxation->owner, limb, limbs);
  for (bool failing = true; failing;) {
    size_t before = bits_count(relaxation->candidate, limbs);
    add_supports(relaxation, index, blamed);
    mpn_ior_n(relaxation->candidate, relaxation->candidate, blamed, (mp_size_t)limbs);
    failing =
        bits_count(relaxation->candidate, limbs) > before &&
        fit_failing_cases(relaxation->evaluator, relaxation->candidate, index / 64) >> index % 64 &
            1;
  }
  pool_release(blamed);
}

bool relaxation_confirm(relaxation *relaxation) {
  const view *view = relaxation->view;
  bits_clear(relaxation->candidate, view->limbs);
  for (size_t i = 0; i < view->genes.size; i++)
    if (sat_holds(relaxation->formula, relaxation_gene(relaxation, view->genes.at[i])))
      bits_set(relaxation->candidate, view->genes.at[i]);
  uint32_t from = rng_below(&relaxation->random, view->known.case_count);
  uint32_t index = fit_first_failing_case(relaxation->evaluator, relaxation->candidate, from);
  if (index != NO_CASE && !relaxation->added[index])
    add_case(relaxation, index);
  else if (index != NO_CASE && !refuted_by_pool(relaxation))
    add_layers(relaxation, index);
  relaxation->formula->work += relaxation->evaluator->work;
  relaxation->evaluator->work = 0;
  return index == NO_CASE;
}

verdict relaxation_solve(relaxation *relaxation) {
  verdict found;
  do
    found = sat_solve(relaxation->formula, NULL, 0, -1);
  while (found == VERDICT_YES && !relaxation_confirm(relaxation));
  return found;
}

void relaxation_exclude(relaxation *relaxation, const limb *chromosome) {
  literal_vector clause = {0};
  EACH_BIT (gene, chromosome, relaxation->view->limbs)
    PUSH(relaxation->owner, clause, flip_of(relaxation, chromosome, gene));
  sat_clause(relaxation->formula, clause.at, clause.size);
  pool_release(clause.at);
}
