/* Every revision costs the lower bound plus the weights of the soft literals that it breaks. At
   first the soft literals are that each gene be false. A core is a set of soft literals of which
   one must break: its least weight moves to the bound, and to a new soft literal that no second one
   break. */
#include "exact/prover.h"

#include "base/tuning.h"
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
  relaxation *relaxed;
  VECTOR(soft_literal) soft_literals;
  u32_vector soft_literal_of; /* by variable */
  literal_vector core, trial;
  uint32_t start, window; /* the soft literals among which the next core is sought first */
  int64_t lower;
  int64_t level; /* lighter soft literals wait until the heavier ones can all hold */
};

int64_t prover_lower_bound(const prover *proof) {
  return proof->lower;
}

/* Puts a soft literal to the solver, as the negation of a variable. */
static void name_soft_literal(prover *proof, uint32_t index, literal broken) {
  while (proof->soft_literal_of.size <= (size_t)broken)
    PUSH(proof->owner, proof->soft_literal_of, 0);
  proof->soft_literal_of.at[broken] = index;
  proof->soft_literals.at[index].holds = -broken;
}

/* Takes up to `most` soft literals, going round from `start`. Returns whether that was all. */
static bool assume_soft_literals(prover *proof, size_t most) {
  proof->core.size = 0;
  size_t seen = 0;
  for (uint32_t i = proof->start; seen < proof->soft_literals.size && proof->core.size < most;
       seen++) {
    const soft_literal *each = &proof->soft_literals.at[i];
    if (each->holds && each->weight >= proof->level)
      PUSH(proof->owner, proof->core, each->holds);
    i = i + 1 < proof->soft_literals.size ? i + 1 : 0;
  }
  return seen == proof->soft_literals.size;
}

/* Cores tend to be soft literals that are near each other. Trying growing windows by propagation
   alone keeps a large model with many small cores from taking quadratic time. */
static verdict seek_core(prover *proof) {
  sat *formula = proof->relaxed->formula;
  verdict found = VERDICT_UNKNOWN;
  for (; !assume_soft_literals(proof, proof->window); proof->window *= tuning.core_window_growth)
    if ((found = sat_solve(formula, proof->core.at, proof->core.size, ONLY_PROPAGATE)) ==
        VERDICT_NO)
      break;
  if (found != VERDICT_NO)
    found = sat_solve(formula, proof->core.at, proof->core.size, -1);
  if (found == VERDICT_NO) {
    proof->core.size = sat_core(formula, proof->core.at, proof->core.size);
    if (proof->core.size)
      proof->start = proof->soft_literal_of.at[-proof->core.at[0]];
    proof->window = MAX(proof->window / 2, tuning.core_window);
  }
  return found;
}

/* Brings in the soft literals that cores have made. False if there are none. */
static bool admit_made(prover *proof) {
  bool made = false;
  for (uint32_t i = 0; i < proof->soft_literals.size; i++) {
    soft_literal each = proof->soft_literals.at[i];
    if (!each.holds) {
      name_soft_literal(proof, i,
                        totalizer_at_least(each.counter, proof->relaxed->formula, each.most + 1));
      made = true;
    }
  }
  return made;
}

/* Brings in the heavier half of the soft literals that wait or, if their weights are alike, all of
   them: a revision then has few genes before it has light ones. False if none waits. */
static bool admit_lighter(prover *proof) {
  int64_t heaviest = 0, lightest = INT64_MAX;
  for (const soft_literal *each = proof->soft_literals.at;
       each < proof->soft_literals.at + proof->soft_literals.size; each++)
    if (each->weight > 0 && each->weight < proof->level) {
      heaviest = MAX(heaviest, each->weight);
      lightest = MIN(lightest, each->weight);
    }
  if (heaviest)
    proof->level = proof->level == INT64_MAX && heaviest / tuning.alike_cost_ratio < lightest
                       ? lightest
                       : (heaviest + 1) / 2;
  return heaviest > 0;
}

/* Makes `trial` the core if it is one. */
static bool try_core(prover *proof) {
  sat *formula = proof->relaxed->formula;
  if (sat_solve(formula, proof->trial.at, proof->trial.size, ONLY_PROPAGATE) != VERDICT_NO)
    return false;
  literal_vector old = proof->core;
  proof->core = proof->trial;
  proof->core.size = sat_core(formula, proof->core.at, proof->core.size);
  proof->trial = old;
  return true;
}

static void shrink_core(prover *proof) {
  for (size_t round = 0, before = SIZE_MAX;
       round < tuning.core_trim_rounds && proof->core.size > 1 && proof->core.size < before;
       round++) {
    before = proof->core.size;
    proof->trial.size = 0;
    for (size_t i = before; i-- > 0;)
      PUSH(proof->owner, proof->trial, proof->core.at[i]);
    try_core(proof);
  }
  for (size_t left_out = 0; left_out < proof->core.size && proof->core.size > 1 &&
                            proof->core.size <= tuning.core_shrink_size;) {
    proof->trial.size = 0;
    for (size_t i = 0; i < proof->core.size; i++)
      if (i != left_out)
        PUSH(proof->owner, proof->trial, proof->core.at[i]);
    left_out += !try_core(proof);
  }
}

static uint32_t add_soft_literal(prover *proof, totalizer *counter, uint32_t most) {
  PUSH(proof->owner, proof->soft_literals, (soft_literal){.counter = counter, .most = most});
  return (uint32_t)proof->soft_literals.size - 1;
}

/* A soft literal on a counter hands the weight on to the soft literal that allows one more. */
static void lighten(prover *proof, uint32_t index, int64_t weight) {
  soft_literal old = proof->soft_literals.at[index];
  proof->soft_literals.at[index].weight -= weight;
  if (!old.counter || old.most + 1 == old.counter->size)
    return;
  uint32_t next = old.next ? old.next : add_soft_literal(proof, old.counter, old.most + 1);
  proof->soft_literals.at[index].next = next;
  proof->soft_literals.at[next].weight += weight;
}

static void relax_core(prover *proof) {
  literal *broken = proof->core.at;
  uint32_t size = (uint32_t)proof->core.size;
  int64_t weight = INT64_MAX;
  for (uint32_t i = 0; i < size; i++) {
    broken[i] = -broken[i];
    weight = MIN(weight, proof->soft_literals.at[proof->soft_literal_of.at[broken[i]]].weight);
  }
  proof->lower += weight;
  sat_clause(proof->relaxed->formula, broken, size);
  for (uint32_t i = 0; i < size; i++)
    lighten(proof, proof->soft_literal_of.at[broken[i]], weight);
  if (size > 1) {
    uint32_t made = add_soft_literal(proof, totalizer_create(proof->owner, broken, size), 1);
    proof->soft_literals.at[made].weight = weight;
  }
}

/* One is taken only if its soft literals weigh the same. The solver makes better choices among the
 * rest.
 */
static void take_evident_cores(prover *proof) {
  const view *view = proof->relaxed->view;
  u32_vector genes = evident_cores(proof->owner, view);
  limb *listed = NEW(proof->owner, limb, view->limbs);
  for (size_t first = 0, end; first < genes.size; first = end + 1) {
    int64_t common = 0;
    proof->core.size = 0;
    for (end = first; genes.at[end] != END_OF_SET; end++) {
      literal holds = relaxation_gene(proof->relaxed, genes.at[end]);
      int64_t weight = proof->soft_literals.at[proof->soft_literal_of.at[holds]].weight;
      common = end == first || weight == common ? weight : 0;
      if (!bits_get(listed, genes.at[end]))
        PUSH(proof->owner, proof->core, -holds);
      bits_set(listed, genes.at[end]);
    }
    for (size_t i = first; i < end; i++)
      listed[genes.at[i] / 64] = 0;
    if (common)
      relax_core(proof);
  }
  pool_release(listed);
  pool_release(genes.at);
}

static void prefer_false(prover *proof, wire read, limb *left, const limb *granted) {
  const view *view = proof->relaxed->view;
  uint32_t gene = node_of(read) - 1;
  if (gene >= view->net->genes || !bits_get(left, gene))
    return;
  bits_flip(left, gene);
  uint32_t made = add_soft_literal(proof, NULL, 0);
  proof->soft_literals.at[made].weight = granted ? !bits_get(granted, gene) : gene_cost(view, gene);
  name_soft_literal(proof, made, relaxation_gene(proof->relaxed, gene));
}

/* In the order in which the network reads them, so that genes that act together are near. */
static void prefer_genes_false(prover *proof, const limb *granted) {
  const view *view = proof->relaxed->view;
  limb *left = NEW(proof->owner, limb, view->limbs);
  bits_copy(left, view->relevant, view->limbs);
  for (uint32_t n = first_gate(view->net); n < view->net->nodes.size; n++) {
    prefer_false(proof, view->net->nodes.at[n].a, left, granted);
    prefer_false(proof, view->net->nodes.at[n].b, left, granted);
  }
  for (size_t i = 0; i < view->genes.size; i++)
    prefer_false(proof, gene_wire(view->genes.at[i]), left, granted);
  pool_release(left);
}

prover *prover_create(pool *owner, relaxation *relaxed, const limb *granted) {
  prover *proof = NEW(owner, prover, 1);
  *proof = (prover){
      .owner = owner, .relaxed = relaxed, .window = tuning.core_window, .level = INT64_MAX};
  prefer_genes_false(proof, granted);
  admit_lighter(proof);
  take_evident_cores(proof);
  return proof;
}

proof_step prover_advance(prover *proof) {
  for (;;) {
    verdict found = seek_core(proof);
    if (found == VERDICT_UNKNOWN)
      return PROOF_STUCK;
    if (found == VERDICT_NO)
      break;
    if (!relaxation_exact(proof->relaxed) && admit_made(proof))
      continue;
    if (relaxation_confirm(proof->relaxed))
      return admit_made(proof) || admit_lighter(proof) ? PROOF_REVISION : PROOF_CHEAPEST;
  }
  shrink_core(proof);
  if (!proof->core.size)
    return PROOF_NONE;
  relax_core(proof);
  return PROOF_RAISED;
}

verdict prover_cheapest(prover *proof, int64_t limit) {
  while (proof->lower < limit) {
    proof_step step = prover_advance(proof);
    if (step == PROOF_STUCK || step == PROOF_CHEAPEST)
      return step == PROOF_STUCK ? VERDICT_UNKNOWN : VERDICT_YES;
    if (step == PROOF_NONE)
      break;
  }
  return VERDICT_NO;
}
