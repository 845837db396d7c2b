/* Every revision costs the lower bound plus the weights of the wishes that it breaks. At first the
   wishes are that each gene be false. A core is a set of wishes of which one must break: its least
   weight moves to the bound, and to a new wish that no second one break. */
#include "proof/prover.h"

#include "proof/evident.h"
#include "proof/totalizer.h"

/* Cores are shrunk by propagation alone. */
enum { TRIM_ROUNDS = 3, SHRINK_SIZE = 64, LEAST_WINDOW = 16, ONLY_PROPAGATE = 1, ALIKE_RATIO = 10 };

typedef struct {
  literal holds; /* 0 until the wish is put to the solver */
  int64_t weight;
  totalizer *counter; /* NULL for a gene */
  uint32_t most;      /* how many of the counter's literals may hold */
  uint32_t next;      /* the wish that allows one more; 0 until it is made */
} wish;

struct prover {
  pool *owner;
  relaxation *relaxed;
  VECTOR(wish) wishes;
  u32_vector wish_of; /* by variable */
  literal_vector core, trial;
  uint32_t start, window; /* the wishes among which the next core is sought first */
  int64_t lower;
  int64_t level; /* lighter wishes wait until the heavier ones can all hold */
};

int64_t prover_lower_bound(const prover *proof) {
  return proof->lower;
}

/* Puts a wish to the solver, as the negation of a variable. */
static void name_wish(prover *proof, uint32_t index, literal broken) {
  while (proof->wish_of.size <= (size_t)broken)
    PUSH(proof->owner, proof->wish_of, 0);
  proof->wish_of.at[broken] = index;
  proof->wishes.at[index].holds = -broken;
}

/* Takes up to `most` wishes, going round from `start`. Returns whether that was all. */
static bool assume_wishes(prover *proof, size_t most) {
  proof->core.size = 0;
  size_t seen = 0;
  for (uint32_t i = proof->start; seen < proof->wishes.size && proof->core.size < most; seen++) {
    const wish *each = &proof->wishes.at[i];
    if (each->holds && each->weight >= proof->level)
      PUSH(proof->owner, proof->core, each->holds);
    i = i + 1 < proof->wishes.size ? i + 1 : 0;
  }
  return seen == proof->wishes.size;
}

/* Cores tend to be wishes that are near each other. Trying growing windows by propagation alone
   keeps a large model with many small cores from taking quadratic time. */
static answer seek_core(prover *proof) {
  sat *formula = proof->relaxed->formula;
  answer found = ANSWER_UNKNOWN;
  for (; !assume_wishes(proof, proof->window); proof->window *= 4)
    if ((found = sat_solve(formula, proof->core.at, proof->core.size, ONLY_PROPAGATE)) == ANSWER_NO)
      break;
  if (found != ANSWER_NO)
    found = sat_solve(formula, proof->core.at, proof->core.size, -1);
  if (found == ANSWER_NO) {
    proof->core.size = sat_core(formula, proof->core.at, proof->core.size);
    if (proof->core.size)
      proof->start = proof->wish_of.at[-proof->core.at[0]];
    proof->window = MAX(proof->window / 2, LEAST_WINDOW);
  }
  return found;
}

/* Brings in the wishes that cores have made. False if there are none. */
static bool admit_made(prover *proof) {
  bool made = false;
  for (uint32_t i = 0; i < proof->wishes.size; i++) {
    wish each = proof->wishes.at[i];
    if (!each.holds) {
      name_wish(proof, i, totalizer_at_least(each.counter, proof->relaxed->formula, each.most + 1));
      made = true;
    }
  }
  return made;
}

/* Brings in the heavier half of the wishes that wait or, if their weights are alike, all of them: a
   revision then has few genes before it has light ones. False if none waits. */
static bool admit_lighter(prover *proof) {
  int64_t heaviest = 0, lightest = INT64_MAX;
  for (const wish *each = proof->wishes.at; each < proof->wishes.at + proof->wishes.size; each++)
    if (each->weight > 0 && each->weight < proof->level) {
      heaviest = MAX(heaviest, each->weight);
      lightest = MIN(lightest, each->weight);
    }
  if (heaviest)
    proof->level = proof->level == INT64_MAX && heaviest / ALIKE_RATIO < lightest
                       ? lightest
                       : (heaviest + 1) / 2;
  return heaviest > 0;
}

/* Makes `trial` the core if it is one. */
static bool try_core(prover *proof) {
  sat *formula = proof->relaxed->formula;
  if (sat_solve(formula, proof->trial.at, proof->trial.size, ONLY_PROPAGATE) != ANSWER_NO)
    return false;
  literal_vector old = proof->core;
  proof->core = proof->trial;
  proof->core.size = sat_core(formula, proof->core.at, proof->core.size);
  proof->trial = old;
  return true;
}

static void shrink_core(prover *proof) {
  for (size_t round = 0, before = SIZE_MAX;
       round < TRIM_ROUNDS && proof->core.size > 1 && proof->core.size < before; round++) {
    before = proof->core.size;
    proof->trial.size = 0;
    for (size_t i = before; i-- > 0;)
      PUSH(proof->owner, proof->trial, proof->core.at[i]);
    try_core(proof);
  }
  for (size_t left_out = 0;
       left_out < proof->core.size && proof->core.size > 1 && proof->core.size <= SHRINK_SIZE;) {
    proof->trial.size = 0;
    for (size_t i = 0; i < proof->core.size; i++)
      if (i != left_out)
        PUSH(proof->owner, proof->trial, proof->core.at[i]);
    left_out += !try_core(proof);
  }
}

static uint32_t add_wish(prover *proof, totalizer *counter, uint32_t most) {
  PUSH(proof->owner, proof->wishes, (wish){.counter = counter, .most = most});
  return (uint32_t)proof->wishes.size - 1;
}

/* A wish on a counter hands the weight on to the wish that allows one more. */
static void lighten(prover *proof, uint32_t index, int64_t weight) {
  wish old = proof->wishes.at[index];
  proof->wishes.at[index].weight -= weight;
  if (!old.counter || old.most + 1 == old.counter->size)
    return;
  uint32_t next = old.next ? old.next : add_wish(proof, old.counter, old.most + 1);
  proof->wishes.at[index].next = next;
  proof->wishes.at[next].weight += weight;
}

static void relax_core(prover *proof) {
  literal *broken = proof->core.at;
  uint32_t size = (uint32_t)proof->core.size;
  int64_t weight = INT64_MAX;
  for (uint32_t i = 0; i < size; i++) {
    broken[i] = -broken[i];
    weight = MIN(weight, proof->wishes.at[proof->wish_of.at[broken[i]]].weight);
  }
  proof->lower += weight;
  sat_clause(proof->relaxed->formula, broken, size);
  for (uint32_t i = 0; i < size; i++)
    lighten(proof, proof->wish_of.at[broken[i]], weight);
  if (size > 1) {
    uint32_t made = add_wish(proof, totalizer_create(proof->owner, broken, size), 1);
    proof->wishes.at[made].weight = weight;
  }
}

/* One is taken only if its wishes weigh the same. The solver makes better choices among the rest.
 */
static void take_evident_cores(prover *proof) {
  const view *part = proof->relaxed->part;
  u32_vector genes = evident_cores(proof->owner, part);
  limb *listed = NEW(proof->owner, limb, part->limbs);
  for (size_t first = 0, end; first < genes.size; first = end + 1) {
    int64_t common = 0;
    proof->core.size = 0;
    for (end = first; genes.at[end] != END_OF_SET; end++) {
      literal holds = relaxation_gene(proof->relaxed, genes.at[end]);
      int64_t weight = proof->wishes.at[proof->wish_of.at[holds]].weight;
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

static void wish_false(prover *proof, wire read, limb *left, const limb *granted) {
  const view *part = proof->relaxed->part;
  uint32_t gene = node_of(read) - 1;
  if (gene >= part->net->genes || !bits_get(left, gene))
    return;
  bits_flip(left, gene);
  uint32_t made = add_wish(proof, NULL, 0);
  proof->wishes.at[made].weight = granted ? !bits_get(granted, gene) : gene_cost(part, gene);
  name_wish(proof, made, relaxation_gene(proof->relaxed, gene));
}

/* In the order in which the network reads them, so that genes that act together are near. */
static void wish_genes_false(prover *proof, const limb *granted) {
  const view *part = proof->relaxed->part;
  limb *left = NEW(proof->owner, limb, part->limbs);
  bits_copy(left, part->relevant, part->limbs);
  for (uint32_t n = first_gate(part->net); n < part->net->nodes.size; n++) {
    wish_false(proof, part->net->nodes.at[n].a, left, granted);
    wish_false(proof, part->net->nodes.at[n].b, left, granted);
  }
  for (size_t i = 0; i < part->genes.size; i++)
    wish_false(proof, gene_wire(part->genes.at[i]), left, granted);
  pool_release(left);
}

prover *prover_create(pool *owner, relaxation *relaxed, const limb *granted) {
  prover *proof = NEW(owner, prover, 1);
  *proof = (prover){.owner = owner, .relaxed = relaxed, .window = LEAST_WINDOW, .level = INT64_MAX};
  wish_genes_false(proof, granted);
  admit_lighter(proof);
  take_evident_cores(proof);
  return proof;
}

proof_step prover_advance(prover *proof) {
  for (;;) {
    answer found = seek_core(proof);
    if (found == ANSWER_UNKNOWN)
      return PROOF_STUCK;
    if (found == ANSWER_NO)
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

answer prover_cheapest(prover *proof, int64_t limit) {
  while (proof->lower < limit) {
    proof_step step = prover_advance(proof);
    if (step == PROOF_STUCK || step == PROOF_CHEAPEST)
      return step == PROOF_STUCK ? ANSWER_UNKNOWN : ANSWER_YES;
    if (step == PROOF_NONE)
      break;
  }
  return ANSWER_NO;
}
