/* Every revision costs the lower bound plus the weights of the soft literals that it breaks. At
   first the soft literals are that each gene be false. A core is a set of soft literals of which
   one must break: its least weight moves to the bound, and to a new soft literal that no second one
   break. */
#include "exact/prover.h"

#include <assert.h>

#include "base/tuning.h"
#include "eval/redundancy.h"
#include "exact/evident.h"
#include "exact/totalizer.h"

/* Cores are shrunk by propagation alone. */
enum { ONLY_PROPAGATE = 1 };

typedef struct {
  literal holds; /* 0 until the soft literal is put to the solver */
  int64_t weight;
  totalizer *counter; /* NULL for a gene */
  uint32_t most;      /* how many of the counter's literals may hold */
  uint32_t next;      /* the soft literal that allows one more; 0 until it is made */
} soft_literal;

struct prover {
  pool *owner;
  relaxation *relaxation;
  VECTOR(soft_literal) soft_literals;
  u32_vector soft_literal_of; /* by variable */
  literal_vector core, trial;
  uint32_t start, window; /* the soft literals among which the next core is sought first */
  const limb *granted;
  limb *shrinking; /* a cheapest revision that may have a subset as cheap, or NULL */
  size_t excuses;  /* of the relaxation's, those that have their soft literals */
  int64_t lower;
  int64_t level; /* lighter soft literals wait until the heavier ones can all hold */
};

int64_t prover_lower_bound(const prover *prover) {
  return prover->lower;
}

/* Puts a soft literal to the solver, as the negation of a variable. */
static void name_soft_literal(prover *prover, uint32_t index, literal broken) {
  while (prover->soft_literal_of.size <= (size_t)broken)
    PUSH(prover->owner, prover->soft_literal_of, 0);
  prover->soft_literal_of.at[broken] = index;
  prover->soft_literals.at[index].holds = -broken;
}

/* Takes up to `most` soft literals, going round from `start`. Returns whether that was all. */
static bool assume_soft_literals(prover *prover, size_t most) {
  prover->core.size = 0;
  size_t seen = 0;
  for (uint32_t i = prover->start; seen < prover->soft_literals.size && prover->core.size < most;
       seen++) {
    const soft_literal *each = &prover->soft_literals.at[i];
    if (each->holds && each->weight >= prover->level)
      PUSH(prover->owner, prover->core, each->holds);
    i = i + 1 < prover->soft_literals.size ? i + 1 : 0;
  }
  return seen == prover->soft_literals.size;
}

/* Cores tend to be soft literals that are near each other. Trying growing windows by propagation
   alone keeps a large model with many small cores from taking quadratic time. */
static verdict seek_core(prover *prover) {
  sat *formula = prover->relaxation->formula;
  verdict found = VERDICT_UNKNOWN;
  for (; !assume_soft_literals(prover, prover->window); prover->window *= tuning.core_window_growth)
    if ((found = sat_solve(formula, prover->core.at, prover->core.size, ONLY_PROPAGATE)) ==
        VERDICT_NO)
      break;
  if (found != VERDICT_NO)
    found = sat_solve(formula, prover->core.at, prover->core.size, -1);
  if (found == VERDICT_NO) {
    prover->core.size = sat_core(formula, prover->core.at, prover->core.size);
    if (prover->core.size)
      prover->start = prover->soft_literal_of.at[-prover->core.at[0]];
    prover->window = MAX(prover->window / 2, tuning.core_window);
  }
  return found;
}

/* Brings in the soft literals that cores have made. False if there are none. */
static bool admit_made(prover *prover) {
  bool made = false;
  for (uint32_t i = 0; i < prover->soft_literals.size; i++) {
    soft_literal each = prover->soft_literals.at[i];
    if (!each.holds) {
      name_soft_literal(
          prover, i, totalizer_at_least(each.counter, prover->relaxation->formula, each.most + 1));
      made = true;
    }
  }
  return made;
}

/* Brings in the heavier half of the soft literals that wait or, if their weights are alike, all of
   them: a revision then has few genes before it has light ones. False if none waits. */
static bool admit_lighter(prover *prover) {
  int64_t heaviest = 0, lightest = INT64_MAX;
  for (const soft_literal *each = prover->soft_literals.at;
       each < prover->soft_literals.at + prover->soft_literals.size; each++)
    if (each->weight > 0 && each->weight < prover->level) {
      heaviest = MAX(heaviest, each->weight);
      lightest = MIN(lightest, each->weight);
    }
  if (heaviest)
    prover->level = prover->level == INT64_MAX && heaviest / tuning.alike_cost_ratio < lightest
                        ? lightest
                        : (heaviest + 1) / 2;
  return heaviest > 0;
}

/* Makes `trial` the core if it is one. */
static bool try_core(prover *prover) {
  sat *formula = prover->relaxation->formula;
  if (sat_solve(formula, prover->trial.at, prover->trial.size, ONLY_PROPAGATE) != VERDICT_NO)
    return false;
  literal_vector old = prover->core;
  prover->core = prover->trial;
  prover->core.size = sat_core(formula, prover->core.at, prover->core.size);
  prover->trial = old;
  return true;
}

static void shrink_core(prover *prover) {
  for (size_t round = 0, before = SIZE_MAX;
       round < tuning.core_trim_rounds && prover->core.size > 1 && prover->core.size < before;
       round++) {
    before = prover->core.size;
    prover->trial.size = 0;
    for (size_t i = before; i-- > 0;)
      PUSH(prover->owner, prover->trial, prover->core.at[i]);
    try_core(prover);
  }
  for (size_t left_out = 0; left_out < prover->core.size && prover->core.size > 1 &&
                            prover->core.size <= tuning.core_shrink_size;) {
    prover->trial.size = 0;
    for (size_t i = 0; i < prover->core.size; i++)
      if (i != left_out)
        PUSH(prover->owner, prover->trial, prover->core.at[i]);
    left_out += !try_core(prover);
  }
}

static uint32_t add_soft_literal(prover *prover, totalizer *counter, uint32_t most) {
  PUSH(prover->owner, prover->soft_literals, (soft_literal){.counter = counter, .most = most});
  return (uint32_t)prover->soft_literals.size - 1;
}

/* A soft literal on a counter hands the weight on to the soft literal that allows one more. */
static void lighten(prover *prover, uint32_t index, int64_t weight) {
  assert(weight <= prover->soft_literals.at[index].weight);
  soft_literal old = prover->soft_literals.at[index];
  prover->soft_literals.at[index].weight -= weight;
  if (!old.counter || old.most + 1 == old.counter->size)
    return;
  uint32_t next = old.next ? old.next : add_soft_literal(prover, old.counter, old.most + 1);
  prover->soft_literals.at[index].next = next;
  prover->soft_literals.at[next].weight += weight;
}

static void relax_core(prover *prover) {
  assert(prover->core.size > 0);
  literal *broken = prover->core.at;
  uint32_t size = (uint32_t)prover->core.size;
  int64_t weight = INT64_MAX;
  for (uint32_t i = 0; i < size; i++) {
    broken[i] = -broken[i];
    weight = MIN(weight, prover->soft_literals.at[prover->soft_literal_of.at[broken[i]]].weight);
  }
  prover->lower += weight;
  sat_clause(prover->relaxation->formula, broken, size);
  for (uint32_t i = 0; i < size; i++)
    lighten(prover, prover->soft_literal_of.at[broken[i]], weight);
  if (size > 1) {
    uint32_t made = add_soft_literal(prover, totalizer_create(prover->owner, broken, size), 1);
    prover->soft_literals.at[made].weight = weight;
  }
}

/* A core is taken only if its soft literals weigh the same. The solver makes better choices among
   the rest. */
static void take_evident_cores(prover *prover) {
  const view *view = prover->relaxation->view;
  u32_vector genes = evident_cores(prover->owner, view);
  limb *listed = NEW(prover->owner, limb, view->limbs);
  for (size_t first = 0, end; first < genes.size; first = end + 1) {
    int64_t common = 0;
    prover->core.size = 0;
    for (end = first; genes.at[end] != END_OF_SET; end++) {
      literal holds = relaxation_gene(prover->relaxation, genes.at[end]);
      int64_t weight = prover->soft_literals.at[prover->soft_literal_of.at[holds]].weight;
      common = end == first || weight == common ? weight : 0;
      if (!bits_get(listed, genes.at[end]))
        PUSH(prover->owner, prover->core, -holds);
      bits_set(listed, genes.at[end]);
    }
    for (size_t i = first; i < end; i++)
      listed[genes.at[i] / 64] = 0;
    if (common)
      relax_core(prover);
  }
  pool_release(listed);
  pool_release(genes.at);
}

/* With genes granted, each other that has a cost counts alike. An unobservable never counts. */
static void prefer_bit_false(prover *prover, uint32_t bit) {
  const view *view = prover->relaxation->view;
  uint32_t made = add_soft_literal(prover, NULL, 0);
  prover->soft_literals.at[made].weight =
      prover->granted && !is_unobservable_bit(&view->layout, bit) ? !bits_get(prover->granted, bit)
                                                                  : gene_cost(view, bit);
  name_soft_literal(prover, made, relaxation_gene(prover->relaxation, bit));
}

static void prefer_false(prover *prover, wire read, limb *left) {
  uint32_t gene = node_of(read) - 1;
  if (gene >= prover->relaxation->view->net->genes || !bits_get(left, gene))
    return;
  bits_flip(left, gene);
  prefer_bit_false(prover, gene);
}

static void prefer_new_excuses_false(prover *prover) {
  const u32_vector *bits = &prover->relaxation->excuses;
  for (; prover->excuses < bits->size; prover->excuses++)
    prefer_bit_false(prover, bits->at[prover->excuses]);
}

/* In the order in which the network reads them, so that genes that act together are near. */
static void prefer_genes_false(prover *prover) {
  const view *view = prover->relaxation->view;
  limb *left = NEW(prover->owner, limb, view->limbs);
  bits_copy(left, view->relevant, view->limbs);
  for (uint32_t n = first_gate(view->net); n < view->net->nodes.size; n++) {
    prefer_false(prover, view->net->nodes.at[n].a, left);
    prefer_false(prover, view->net->nodes.at[n].b, left);
  }
  for (size_t i = 0; i < view->genes.size; i++)
    prefer_false(prover, gene_wire(view->genes.at[i]), left);
  pool_release(left);
}

prover *prover_create(pool *owner, relaxation *relaxation, const limb *granted) {
  prover *prover = NEW(owner, struct prover, 1);
  *prover = (struct prover){
      .owner = owner, .relaxation = relaxation, .window = tuning.core_window, .level = INT64_MAX};
  if (granted) {
    limb *copy = NEW(owner, limb, relaxation->view->limbs);
    bits_copy(copy, granted, relaxation->view->limbs);
    prover->granted = copy;
  }
  prefer_genes_false(prover);
  admit_lighter(prover);
  take_evident_cores(prover);
  return prover;
}

proof_step prover_advance(prover *prover) {
  for (;;) {
    prefer_new_excuses_false(prover);
    verdict found = seek_core(prover);
    if (found == VERDICT_UNKNOWN)
      return PROOF_STUCK;
    if (found == VERDICT_NO)
      break;
    if (!relaxation_exact(prover->relaxation) && admit_made(prover))
      continue;
    if (relaxation_confirm(prover->relaxation, false))
      return admit_made(prover) || admit_lighter(prover) ? PROOF_REVISION : PROOF_CHEAPEST;
  }
  shrink_core(prover);
  if (!prover->core.size)
    return PROOF_NONE;
  relax_core(prover);
  return PROOF_RAISED;
}

verdict prover_cheapest(prover *prover, int64_t limit) {
  while (prover->lower < limit) {
    proof_step step = prover_advance(prover);
    if (step == PROOF_STUCK || step == PROOF_CHEAPEST)
      return step == PROOF_STUCK ? VERDICT_UNKNOWN : VERDICT_YES;
    if (step == PROOF_NONE)
      break;
  }
  return VERDICT_NO;
}

void prover_assume_cheapest(prover *prover, literal_vector *assumptions) {
  prefer_new_excuses_false(prover);
  for (size_t i = 0; i < prover->soft_literals.size; i++)
    if (prover->soft_literals.at[i].weight > 0)
      PUSH(prover->owner, *assumptions, prover->soft_literals.at[i].holds);
}

bool subset_may_tie(const view *view, const limb *members) {
  EACH_BIT (gene, members, view->member_limbs)
    if (gene_cost(view, gene) == 0)
      return true;
  return view_tolerates(view);
}

/* Seeks a proper subset of the revision's members that costs the lower bound. */
static verdict seek_subset(prover *prover, const limb *revision) {
  relaxation *relaxation = prover->relaxation;
  const view *view = relaxation->view;
  verdict found;
  relaxation_exclude(relaxation, revision);
  do {
    prover->trial.size = 0;
    for (size_t i = 0; i < view->genes.size && view->genes.at[i] < view->layout.first; i++)
      if (!bits_get(revision, view->genes.at[i]))
        PUSH(prover->owner, prover->trial, -relaxation_gene(relaxation, view->genes.at[i]));
    prover_assume_cheapest(prover, &prover->trial);
    found = sat_solve(relaxation->formula, prover->trial.at, prover->trial.size, -1);
  } while (found == VERDICT_YES && !relaxation_confirm(relaxation, false));
  return found;
}

/* A revision that is not yet known to be minimal is kept, since it has been excluded. */
verdict prover_next_minimal(prover *prover, int64_t limit, pool *scratch, limb *revision) {
  relaxation *relaxation = prover->relaxation;
  const view *view = relaxation->view;
  verdict found =
      prover->shrinking ? seek_subset(prover, prover->shrinking) : prover_cheapest(prover, limit);
  if (!prover->shrinking && found == VERDICT_YES && !subset_may_tie(view, relaxation->candidate)) {
    bits_copy(revision, relaxation->candidate, view->limbs);
    relaxation_exclude(relaxation, revision);
    return found;
  }
  for (; found == VERDICT_YES; found = seek_subset(prover, prover->shrinking)) {
    if (!prover->shrinking)
      prover->shrinking = NEW(prover->owner, limb, view->limbs);
    bits_copy(prover->shrinking, relaxation->candidate, view->limbs);
    drop_redundant_genes(relaxation->evaluator, pool_child(scratch), prover->shrinking);
    bits_copy(revision, prover->shrinking, view->limbs);
  }
  if (found == VERDICT_UNKNOWN || !prover->shrinking)
    return found;
  bits_copy(revision, prover->shrinking, view->limbs);
  pool_release(prover->shrinking);
  prover->shrinking = NULL;
  return VERDICT_YES;
}
