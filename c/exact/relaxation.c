#include "exact/relaxation.h"

#include "base/tuning.h"
#include "eval/fit.h"

relaxation *relaxation_create(pool *owner, const view *view, const support_source *supports) {
  relaxation *relaxed = NEW(owner, relaxation, 1);
  *relaxed = (relaxation){.owner = owner, .view = view, .supports = supports};
  relaxed->formula = sat_create(owner);
  relaxed->code = encoder_create(owner, relaxed->formula, view->net->genes);
  relaxed->evaluator = evaluator_create(owner, view);
  relaxed->added = NEW(owner, bool, view->known.case_count);
  relaxed->candidate = NEW(owner, limb, view->limbs);
  for (size_t i = 0; i < view->genes.size; i++)
    relaxation_gene(relaxed, view->genes.at[i]);
  return relaxed;
}

static void add_case(relaxation *relaxed, uint32_t index) {
  const view *view = relaxed->view;
  wire *image = NEW(relaxed->owner, wire, view->net->nodes.size);
  for (size_t i = 0; i < view->genes.size; i++)
    image[node_of(gene_wire(view->genes.at[i]))] = gene_wire(view->genes.at[i]);
  const uint64_t *values = view_block(view, index / 64);
  for (size_t i = 0; i < view->varying.size; i++)
    image[view->varying.at[i]] = values[i] >> index % 64 & 1;
  net_copy(relaxed->code->net, view->net, view->cone, image);
  for (uint32_t i = 0; i < view->violations; i++)
    encode_true(relaxed->code, wire_image(image, view->penalties.at[i].signal) ^ 1);
  relaxed->formula->work += tuning.solver_copy_work * view->net->nodes.size;
  relaxed->added[index] = true;
  relaxed->cases_added++;
  pool_release(image);
}

/* The literal that holds when the gene differs from the chromosome. */
static literal flip_of(relaxation *relaxed, const limb *chromosome, size_t gene) {
  return bits_get(chromosome, gene) ? -relaxation_gene(relaxed, gene)
                                    : relaxation_gene(relaxed, gene);
}

/* Adds the support sets of the candidate's violations as clauses, and marks their genes. */
static void add_supports(relaxation *relaxed, uint32_t index, limb *blamed) {
  u32_vector genes = {0};
  literal_vector clause = {0};
  supports_of_violations(relaxed->supports, relaxed->evaluator, relaxed->candidate, index,
                         (support_demand){.constraints = tuning.loop_support_sets, .sets = 1},
                         &relaxed->random, relaxed->owner, &genes);
  for (size_t i = 0; i < genes.size; i++)
    if (genes.at[i] == END_OF_SET) {
      sat_clause(relaxed->formula, clause.at, clause.size);
      clause.size = 0;
    } else if (bits_get(relaxed->view->relevant, genes.at[i])) {
      PUSH(relaxed->owner, clause, flip_of(relaxed, relaxed->candidate, genes.at[i]));
      bits_set(blamed, genes.at[i]);
    }
  pool_release(clause.at);
  pool_release(genes.at);
}

/* Clauses that share no gene raise the lower bound together, like the layers between the two ends
   of a path. So the candidate takes every gene that is blamed, for as long as it still fails. */
static void add_layers(relaxation *relaxed, uint32_t index) {
  size_t limbs = relaxed->view->limbs;
  limb *blamed = NEW(relaxed->owner, limb, limbs);
  for (bool failing = true; failing;) {
    size_t before = bits_count(relaxed->candidate, limbs);
    add_supports(relaxed, index, blamed);
    mpn_ior_n(relaxed->candidate, relaxed->candidate, blamed, (mp_size_t)limbs);
    failing =
        bits_count(relaxed->candidate, limbs) > before &&
        fit_failing_cases(relaxed->evaluator, relaxed->candidate, index / 64) >> index % 64 & 1;
  }
  pool_release(blamed);
}

bool relaxation_confirm(relaxation *relaxed) {
  const view *view = relaxed->view;
  bits_clear(relaxed->candidate, view->limbs);
  for (size_t i = 0; i < view->genes.size; i++)
    if (sat_holds(relaxed->formula, relaxation_gene(relaxed, view->genes.at[i])))
      bits_set(relaxed->candidate, view->genes.at[i]);
  uint32_t from = rng_below(&relaxed->random, view->known.case_count);
  uint32_t index = fit_first_failing_case(relaxed->evaluator, relaxed->candidate, from);
  if (index != NO_CASE)
    (relaxed->added[index] ? add_layers : add_case)(relaxed, index);
  relaxed->formula->work += relaxed->evaluator->work;
  relaxed->evaluator->work = 0;
  return index == NO_CASE;
}

verdict relaxation_solve(relaxation *relaxed) {
  verdict found;
  do
    found = sat_solve(relaxed->formula, NULL, 0, -1);
  while (found == VERDICT_YES && !relaxation_confirm(relaxed));
  return found;
}

void relaxation_exclude(relaxation *relaxed, const limb *chromosome) {
  literal_vector clause = {0};
  EACH_BIT (gene, chromosome, relaxed->view->limbs)
    PUSH(relaxed->owner, clause, flip_of(relaxed, chromosome, gene));
  sat_clause(relaxed->formula, clause.at, clause.size);
  pool_release(clause.at);
}
