/* Learn by cheapest support sets: the chromosome is built anew, each violation being mended by the
   cheapest genes that support its absence (prices.h), so that one step can add a whole path.

   What is inherited is prices. The genes of a parent are discounted, those of both parents twice,
   and noise on all prices makes each child differ. The analysis is a support pool. */
#include "base/tuning.h"
#include "eval/fit.h"
#include "eval/redundancy.h"
#include "exact/support_pool.h"
#include "search/fitness.h"
#include "search/learn/operator.h"
#include "search/prices.h"

typedef struct {
  learner *learner;
  const support_pool *supports;
  pricer *pricer;
  double *prices, average_cost; /* of the genes */
  pool *scratch;
  u32_vector genes;
  uint32_t pause, next_pruning; /* in calls: pruning that finds nothing is tried ever less often */
} mender;

static void *create(learner *learner, const void *analysis) {
  const support_pool *supports = analysis;
  mender *made = NEW(learner->memory, mender, 1);
  *made = (mender){.learner = learner,
                   .supports = supports,
                   .pricer = pricer_create(learner->memory, supports->program),
                   .prices = NEW(learner->memory, double, supports->program->genes),
                   .average_cost = cost_scale_of(learner->view).average_gene,
                   .scratch = pool_child(learner->memory)};
  return made;
}

/* The genes that the pool's bound uses are discounted by up to `trust`. */
static double *draw_prices(mender *mender, double trust, rng *random) {
  const monotone_program *program = mender->supports->program;
  double *prices = mender->prices, noise = tuning.price_noise * rng_unit(random);
  trust *= rng_unit(random);
  for (uint32_t gene = 0; gene < program->genes; gene++) {
    double price = (double)program->costs[gene] * (1 - trust * mender->supports->usage[gene]);
    prices[gene] = price * (1 + noise * rng_unit(random));
  }
  return prices;
}

/* A loose bound gives founders variety, but would only mislead their children. */
static double child_trust(const mender *mender) {
  return MAX(0, 1 - tuning.gap_distrust * mender->supports->gap);
}

static void discount(const mender *mender, double *prices, const limb *parent, rng *random) {
  double factor =
      1 - tuning.least_discount - (tuning.most_discount - tuning.least_discount) * rng_unit(random);
  EACH_BIT (gene, parent, mender->learner->view->limbs)
    prices[gene] *= factor;
}

/* Raises the prices of the genes to blame for violating the other constraints, as a router does
   those of congested wires (McMurchie and Ebeling, "PathFinder", 1995). False if nothing is. */
static bool raise_tolls(mender *mender, const limb *chromosome, rng *random) {
  learner *learner = mender->learner;
  uint32_t index = fit_first_failing_case(learner->evaluator, chromosome, 0);
  if (index == NO_CASE)
    return false;
  mender->genes.size = 0;
  supports_of_violations(learner->supports, learner->evaluator, chromosome, index,
                         (support_demand){tuning.tolled_constraints, 1}, random, learner->memory,
                         &mender->genes);
  learner->counts.derivations++;
  double *prices = mender->prices;
  for (const uint32_t *gene = mender->genes.at; gene < mender->genes.at + mender->genes.size;
       gene++)
    if (*gene != END_OF_SET && bits_get(chromosome, *gene))
      prices[*gene] += tuning.toll * rng_unit(random) * (prices[*gene] + mender->average_cost);
  return true;
}

static void build(mender *mender, limb *chromosome, limb *touched, rng *random) {
  learner *learner = mender->learner;
  size_t limbs = learner->view->limbs;
  bool fits = false;
  for (uint32_t round = 0; !fits && round < tuning.toll_rounds; round++) {
    pricer_mend_all(mender->pricer, mender->prices, chromosome, &learner->evaluator->work);
    fits = mender->supports->program->complete || !raise_tolls(mender, chromosome, random);
  }
  if (fits && !mender->next_pruning--) {
    size_t before = bits_count(chromosome, limbs);
    drop_redundant_genes(learner->evaluator, mender->scratch, chromosome);
    bool pruned = bits_count(chromosome, limbs) < before;
    mender->next_pruning = mender->pause =
        pruned ? 0 : MIN(mender->pause + 1, tuning.pruning_pause);
  }
  mpn_ior_n(touched, touched, chromosome, (mp_size_t)limbs);
}

/* A few genes become dear. The others are nearly free, so that little changes, or only discounted.
 */
static void perturb(mender *mender, double *prices, const limb *chromosome, rng *random) {
  u32_vector *genes = &mender->genes;
  genes->size = 0;
  EACH_BIT (gene, chromosome, mender->learner->view->limbs)
    PUSH(mender->learner->memory, *genes, (uint32_t)gene);
  uint32_t count = (uint32_t)genes->size, shunned = 1 + rng_below(random, tuning.shunned_genes);
  rng_sample(random, genes->at, count, shunned);
  double factor = tuning.kept_price * rng_unit(random);
  for (uint32_t i = 0; i < count; i++)
    prices[genes->at[i]] *= i < shunned ? tuning.shunned_price : factor;
}

/* An empty chromosome is a founder, which has only the pool to go by. */
static void learn(void *state, limb *chromosome, limb *touched, const search_progress *progress,
                  rng *random) {
  (void)progress;
  mender *mender = state;
  bool founder = mpn_zero_p(chromosome, (mp_size_t)mender->learner->view->limbs);
  double *prices = draw_prices(mender, founder ? 1 : child_trust(mender), random);
  perturb(mender, prices, chromosome, random);
  build(mender, chromosome, touched, random);
}

static void recombine(void *state, limb *chromosome, const limb *mate, limb *touched, rng *random) {
  mender *mender = state;
  double *prices = draw_prices(mender, child_trust(mender), random);
  discount(mender, prices, chromosome, random);
  discount(mender, prices, mate, random);
  build(mender, chromosome, touched, random);
}

const learn_operator cheapest_support_operator = {
    .kind = OPERATOR_CHEAPEST_SUPPORT, .create = create, .learn = learn, .recombine = recombine};
