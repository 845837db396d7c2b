#include "exact/relaxation.h"

#include <assert.h>

#include "base/tuning.h"
#include "eval/fit.h"
#include "eval/settle.h"
#include "exact/loop_formulas.h"

relaxation *relaxation_create(pool *owner, const view *view, const support_source *supports) {
  relaxation *relaxation = NEW(owner, struct relaxation, 1);
  *relaxation = (struct relaxation){.owner = owner, .view = view, .supports = supports};
  relaxation->formula = sat_create(owner);
  relaxation->code = encoder_create(owner, relaxation->formula, view->net->genes);
  relaxation->evaluator = evaluator_create(owner, view);
  relaxation->added = NEW(owner, wire, view->known.case_count);
  relaxation->image = NEW(owner, wire, view->net->nodes.size);
  relaxation->candidate = NEW(owner, limb, view->limbs);
  for (size_t i = 0; i < view->genes.size; i++)
    relaxation_gene(relaxation, view->genes.at[i]);
  if (view->unflattened)
    relaxation_add_case(relaxation, 0);
  return relaxation;
}

/* The free inputs of a case are consecutive, in the order of the view's list. */
static wire free_input(const relaxation *relaxation, size_t place, uint32_t index) {
  return relaxation->added[index] + 2 * (wire)place;
}

literal relaxation_gene(relaxation *relaxation, size_t gene) {
  const view *view = relaxation->view;
  if (gene < view->net->genes)
    return encode(relaxation->code, gene_wire((uint32_t)gene));
  assert(!view->known.cases);
  uint32_t free = witness_input(&view->layout, gene);
  wire offset = relaxation->image[view_free_node(view, free)] -
                relaxation->image[view_free_node(view, view->free.at[0])];
  return encode(relaxation->code,
                free_input(relaxation, offset / 2, witness_case(&view->layout, gene)));
}

static void list_excuses(relaxation *relaxation, uint32_t index) {
  const view *view = relaxation->view;
  for (uint32_t i = 0; view->free.size && i < view->violations; i++) {
    penalty term = view->penalties.at[i];
    uint32_t excuse = excuse_of(view->compiled, term.constraint);
    if (excuse != NO_EXCUSE && wire_image(relaxation->image, term.signal) != WIRE_FALSE)
      PUSH(relaxation->owner, relaxation->excuses, witness_bit(&view->layout, excuse, index));
  }
}

static void forbid(relaxation *relaxation, wire violation) {
  encode_true(relaxation->code, wire_image(relaxation->image, violation) ^ 1);
}

void relaxation_add_case(relaxation *relaxation, uint32_t index) {
  assert(!relaxation->added[index]);
  const view *view = relaxation->view;
  network *net = relaxation->code->net;
  wire *image = relaxation->image;
  relaxation->added[index] = 2 * (wire)net->nodes.size;
  for (size_t i = 0; i < view->free.size; i++)
    image[view_free_node(view, view->free.at[i])] = net_extra_input(net);
  view_copy_case(view, index, view->cone, net, image);
  bool lazy = view->compiled->source->quantity_count && view->known.case_count == 1;
  for (uint32_t i = 0; i < view->violations; i++)
    if (lazy)
      PUSH(relaxation->owner, relaxation->waiting, view->penalties.at[i].signal);
    else
      forbid(relaxation, view->penalties.at[i].signal);
  list_excuses(relaxation, index);
  relaxation->formula->work += tuning.solver_copy_work * view->net->nodes.size;
  relaxation->cases_added++;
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

/* The cases that have not been added keep the witness that they had. */
static void read_model(relaxation *relaxation) {
  const view *view = relaxation->view;
  limb *candidate = relaxation->candidate;
  bits_clear(candidate, bits_limbs(view->net->genes));
  for (size_t i = 0; i < view->genes.size; i++)
    if (encoder_holds(relaxation->code, gene_wire(view->genes.at[i])))
      bits_set(candidate, view->genes.at[i]);
  for (uint32_t index = 0; view->free.size && index < view->known.case_count; index++)
    for (size_t i = 0; relaxation->added[index] && i < view->free.size; i++) {
      uint32_t bit = witness_bit(&view->layout, view->free.at[i], view_case(view, index));
      if (encoder_holds(relaxation->code, free_input(relaxation, i, index)) !=
          bits_get(candidate, bit))
        bits_flip(candidate, bit);
    }
}

/* Settles the cases that have not been added, and adds some that still fail: more at a time as they
   become many, so that the solver is not called once for each. */
static bool settle_or_add_cases(relaxation *relaxation, uint32_t from, bool lenient) {
  const view *view = relaxation->view;
  uint32_t before = relaxation->cases_added, until = before + 1 + before / tuning.case_growth;
  for (uint32_t i = 0; i < view->blocks && relaxation->cases_added < until; i++) {
    uint32_t block = (from / 64 + i) % view->blocks;
    uint64_t lanes = view_lanes(view, block);
    for (uint64_t left = lanes; left; left &= left - 1)
      lanes ^= relaxation->added[64 * block + (uint32_t)__builtin_ctzll(left)] ? left & -left : 0;
    uint64_t failing =
        lanes ? settle_block(relaxation->evaluator, relaxation->candidate, block, lanes, NULL) : 0;
    if (failing && lenient)
      failing = excuse_block(relaxation->evaluator, relaxation->candidate, block, lanes);
    for (; failing && relaxation->cases_added < until; failing &= failing - 1)
      relaxation_add_case(relaxation, 64 * block + (uint32_t)__builtin_ctzll(failing));
  }
  return relaxation->cases_added == before;
}

/* A support set leaves out the witness, so it cannot be a clause where there is one. */
static bool confirm_with_witness(relaxation *relaxation, uint32_t from, bool lenient) {
  if (relaxation->pool && !fit_all_cases(relaxation->evaluator, relaxation->candidate) &&
      refuted_by_pool(relaxation))
    return false;
  return !refute_loops(relaxation->code) &&
         (!relaxation->view->free.size || settle_or_add_cases(relaxation, from, lenient));
}

static bool confirm_genes(relaxation *relaxation, uint32_t from) {
  uint32_t index = fit_first_failing_case(relaxation->evaluator, relaxation->candidate, from);
  if (index != NO_CASE && !relaxation->added[index])
    relaxation_add_case(relaxation, index);
  else if (index != NO_CASE && !refuted_by_pool(relaxation))
    add_layers(relaxation, index);
  return index == NO_CASE;
}

/* Returns false if the candidate violates none that is waiting. Where each round brings up a few
   more, as along a chain of equations, it is cheaper to have them all. */
static bool add_violated(relaxation *relaxation) {
  u32_vector *waiting = &relaxation->waiting;
  size_t before = waiting->size, kept = 0;
  if (before)
    evaluator_run_block(relaxation->evaluator, relaxation->candidate, 0);
  for (size_t i = 0; i < before; i++)
    if (evaluator_value(relaxation->evaluator, waiting->at[i]) & 1)
      forbid(relaxation, waiting->at[i]);
    else
      waiting->at[kept++] = waiting->at[i];
  waiting->size = kept;
  if (kept < before &&
      (++relaxation->rounds >= tuning.lazy_rounds || 2 * kept < relaxation->view->violations))
    while (waiting->size)
      forbid(relaxation, waiting->at[--waiting->size]);
  return kept < before;
}

bool relaxation_confirm(relaxation *relaxation, bool lenient) {
  const view *view = relaxation->view;
  read_model(relaxation);
  uint32_t from = rng_below(&relaxation->random, view->known.case_count);
  bool fits = !add_violated(relaxation) && (view->free.size || view->unflattened
                                                ? confirm_with_witness(relaxation, from, lenient)
                                                : confirm_genes(relaxation, from));
  assert(!fits || fit_all_cases(relaxation->evaluator, relaxation->candidate));
  relaxation->formula->work += relaxation->evaluator->work;
  relaxation->evaluator->work = 0;
  return fits;
}

verdict relaxation_solve(relaxation *relaxation) {
  verdict found;
  do
    found = sat_solve(relaxation->formula, NULL, 0, -1);
  while (found == VERDICT_YES && !relaxation_confirm(relaxation, true));
  return found;
}

void relaxation_exclude(relaxation *relaxation, const limb *chromosome) {
  literal_vector clause = {0};
  EACH_BIT (gene, chromosome, relaxation->view->member_limbs)
    PUSH(relaxation->owner, clause, flip_of(relaxation, chromosome, gene));
  sat_clause(relaxation->formula, clause.at, clause.size);
  pool_release(clause.at);
}
