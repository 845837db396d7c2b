/* Learn by a walk that hits all the sets of a plain program's support pool, which is the analysis.

   It stays cheaper than its best chromosome so far: each step hits a set that is open, and drops
   the genes that then do least for their cost. Sets that stay open get heavier (Gao, Yao, Weise and
   Li, "An efficient local search heuristic with row weighting for the unicost set covering
   problem", 2015). Scores are kept up to date flip by flip, and only the genes of low reduced cost
   are used. */
#include <assert.h>

#include "base/job.h"
#include "base/ranked.h"
#include "base/tuning.h"
#include "exact/support_pool.h"
#include "search/learn/operator.h"

/* Numbers below some bound, in no order, which come and go in constant time. */
typedef struct {
  uint32_t *members, *places, size;
} number_set;

static number_set number_set_create(pool *owner, uint32_t bound) {
  return (number_set){NEW(owner, uint32_t, bound), NEW(owner, uint32_t, bound), 0};
}

static void insert(number_set *set, uint32_t number) {
  set->places[number] = set->size;
  set->members[set->size++] = number;
}

static void erase(number_set *set, uint32_t number) {
  uint32_t last = set->members[--set->size];
  set->members[set->places[last] = set->places[number]] = last;
}

typedef struct {
  int64_t weight;
  uint32_t hits;
  uint32_t hitters; /* their exclusive or, which is the gene if there is one */
} set_state;

typedef struct {
  int64_t score;    /* the weight that a flip would close or, if the gene is set, open */
  double per_cost;  /* turns that into a merit */
  uint64_t flipped; /* the step of its last flip */
} gene_state;

typedef struct {
  learner *learner;
  const int64_t *costs;
  lists sets, sets_of; /* with the likely genes only */
  set_state *set_states;
  gene_state *genes;
  number_set open, chosen;
  limb *current;
  int64_t cost;
  uint64_t step, visits;
} pool_walker;

/* Each set names its genes of least reduced cost. So does the pool, as many as it has sets, which
   matters where the sets are many and all name the same few. */
static lists likely_genes(pool *owner, const support_pool *supports, uint32_t wanted) {
  const lists *sets = &supports->sets;
  bool *likely = NEW(owner, bool, supports->program->genes);
  ranked *order = NEW(owner, ranked, supports->program->genes);
  for (uint32_t set = 0; set < lists_count(sets); set++) {
    uint32_t count = 0;
    EACH_ITEM (gene, sets, set)
      order[count++] = (ranked){-supports->reduced[*gene], (uint32_t)rng_mix(*gene + set), *gene};
    if (count > wanted)
      ranked_select(order, count, wanted);
    for (uint32_t i = 0; i < MIN(count, wanted); i++)
      likely[order[i].index] = true;
  }
  uint32_t genes = supports->program->genes;
  for (uint32_t gene = 0; gene < genes; gene++)
    order[gene] = (ranked){-supports->reduced[gene], (uint32_t)rng_mix(gene), gene};
  if (genes > lists_count(sets))
    ranked_select(order, genes, lists_count(sets));
  for (uint32_t i = 0; i < MIN(genes, lists_count(sets)); i++)
    likely[order[i].index] = true;
  lists kept = {0};
  for (uint32_t set = 0; set < lists_count(sets); set++) {
    EACH_ITEM (gene, sets, set)
      if (likely[*gene])
        PUSH(owner, kept.items, *gene);
    lists_close(owner, &kept);
  }
  pool_release(order);
  pool_release(likely);
  return kept;
}

static void *create(learner *learner, const void *analysis) {
  const support_pool *supports = analysis;
  assert(supports->program->plain);
  pool *memory = learner->memory;
  uint32_t genes = supports->program->genes, sets = lists_count(&supports->sets);
  lists likely = likely_genes(memory, supports, tuning.likely_genes);
  pool_walker *walker = NEW(memory, pool_walker, 1);
  *walker = (pool_walker){.learner = learner,
                          .costs = supports->program->costs,
                          .sets = likely,
                          .sets_of = lists_transpose(memory, &likely, genes),
                          .set_states = NEW(memory, set_state, sets),
                          .genes = NEW(memory, gene_state, genes),
                          .open = number_set_create(memory, sets),
                          .chosen = number_set_create(memory, genes),
                          .current = NEW(memory, limb, learner->view->limbs)};
  for (uint32_t set = 0; set < sets; set++) {
    walker->set_states[set].weight = 1;
    insert(&walker->open, set);
  }
  for (uint32_t gene = 0; gene < genes; gene++)
    walker->genes[gene] = (gene_state){lists_size(&walker->sets_of, gene),
                                       1 / ((double)walker->costs[gene] + tuning.least_cost), 0};
  return walker;
}

static void add_to_scores(pool_walker *walker, uint32_t set, int64_t weight) {
  walker->visits += lists_size(&walker->sets, set);
  EACH_ITEM (gene, &walker->sets, set)
    walker->genes[*gene].score += weight;
}

/* The gene's own score stays: what it would close, it would open again. */
static void flip(pool_walker *walker, uint32_t gene) {
  bool adding = !bits_get(walker->current, gene);
  int64_t sign = adding ? 1 : -1, score = walker->genes[gene].score;
  bits_flip(walker->current, gene);
  (adding ? insert : erase)(&walker->chosen, gene);
  walker->cost += sign * walker->costs[gene];
  walker->visits += 2 * (uint64_t)lists_size(&walker->sets_of, gene);
  EACH_ITEM (set, &walker->sets_of, gene) {
    set_state *state = &walker->set_states[*set];
    uint32_t others = adding ? state->hits++ : --state->hits;
    uint32_t other = adding ? state->hitters : state->hitters ^ gene;
    state->hitters ^= gene;
    if (others == 0) {
      (adding ? erase : insert)(&walker->open, *set);
      add_to_scores(walker, *set, -sign * state->weight);
    } else if (others == 1) {
      walker->genes[other].score -= sign * state->weight;
    }
  }
  walker->genes[gene].score = score;
  walker->genes[gene].flipped = walker->step;
}

/* The best gene so far to add, if `sign` is 1, or to drop, if it is -1. */
typedef struct {
  double sign, merit;
  uint32_t gene;
} choice;

/* A gene that has just been flipped is chosen only if there is no other. Ties go to the gene that
   has been left alone for longest. */
static void consider(const pool_walker *walker, choice *best, uint32_t gene) {
  const gene_state *state = &walker->genes[gene];
  double merit = state->flipped + tuning.pool_tabu > walker->step
                     ? -1e300
                     : best->sign * (double)state->score * state->per_cost;
  if (best->gene == NO_ATOM || merit > best->merit ||
      (merit == best->merit && state->flipped < walker->genes[best->gene].flipped))
    *best = (choice){best->sign, merit, gene};
}

static void hit_an_open_set(pool_walker *walker, rng *random) {
  uint32_t set = walker->open.members[rng_below(random, walker->open.size)];
  choice best = {1, 0, NO_ATOM};
  EACH_ITEM (gene, &walker->sets, set)
    consider(walker, &best, *gene);
  walker->visits += 2 * (uint64_t)lists_size(&walker->sets, set);
  flip(walker, best.gene);
}

/* Of a large chromosome only a sample is looked at. */
static void drop_a_gene(pool_walker *walker, rng *random) {
  const number_set *chosen = &walker->chosen;
  choice best = {-1, 0, NO_ATOM};
  uint32_t count = MIN(chosen->size, tuning.drop_sample);
  uint32_t first = rng_below(random, chosen->size - count + 1);
  for (uint32_t i = first; i < first + count; i++)
    consider(walker, &best, chosen->members[i]);
  walker->visits += 2 * (uint64_t)count;
  flip(walker, best.gene);
}

static void weigh_open_sets(pool_walker *walker) {
  for (uint32_t i = 0; i < walker->open.size; i++) {
    walker->set_states[walker->open.members[i]].weight++;
    add_to_scores(walker, walker->open.members[i], 1);
  }
}

static void drop_needless_genes(pool_walker *walker) {
  walker->visits += walker->chosen.size;
  for (uint32_t i = walker->chosen.size; i-- > 0;)
    if (walker->genes[walker->chosen.members[i]].score == 0)
      flip(walker, walker->chosen.members[i]);
}

static void go_to(pool_walker *walker, const limb *chromosome) {
  size_t limbs = walker->learner->view->limbs;
  EACH_BIT (gene, chromosome, limbs)
    if (!bits_get(walker->current, gene))
      flip(walker, (uint32_t)gene);
  EACH_BIT (gene, walker->current, limbs)
    if (!bits_get(chromosome, gene))
      flip(walker, (uint32_t)gene);
}

/* Leaves the cheapest chromosome that hit all the sets. Walks grow longer as a search drags on, for
   a hard cover needs time for its weights to tell. */
static void walk(pool_walker *walker, limb *chromosome, limb *touched, rng *random) {
  size_t limbs = walker->learner->view->limbs;
  walker->visits = 0;
  go_to(walker, chromosome);
  int64_t bound = INT64_MAX;
  uint64_t steps = tuning.pool_walk_steps * (uint64_t)lists_count(&walker->sets) / 100;
  steps += steps * (uint64_t)walker->learner->counts.learn_calls / tuning.walks_per_growth;
  for (uint64_t end = walker->step + steps; (walker->step < end || bound == INT64_MAX) && bound > 0;
       walker->step++) {
    if (walker->step % 1024 == 0)
      job_poll();
    if (walker->open.size) {
      hit_an_open_set(walker, random);
    } else {
      drop_needless_genes(walker);
      bound = walker->cost;
      bits_copy(chromosome, walker->current, limbs);
    }
    while (walker->cost >= bound && walker->chosen.size)
      drop_a_gene(walker, random);
    if (bound < INT64_MAX)
      weigh_open_sets(walker);
  }
  walker->learner->evaluator->work += walker->visits;
  mpn_ior_n(touched, touched, chromosome, (mp_size_t)limbs);
}

/* It sets out without a few of the genes, so that it can end at another chromosome that is no
   cheaper. */
static void learn(void *state, limb *chromosome, limb *touched, const search_progress *progress,
                  rng *random) {
  (void)progress;
  pool_walker *walker = state;
  EACH_BIT (gene, chromosome, walker->learner->view->limbs)
    if (rng_unit(random) < tuning.pool_thinning)
      bits_flip(chromosome, gene);
  walk(walker, chromosome, touched, random);
}

/* The child sets out from what its parents agree on. */
static void recombine(void *state, limb *chromosome, const limb *mate, limb *touched, rng *random) {
  pool_walker *walker = state;
  mpn_and_n(chromosome, chromosome, mate, (mp_size_t)walker->learner->view->limbs);
  walk(walker, chromosome, touched, random);
}

const learn_operator pool_walk_operator = {
    .kind = OPERATOR_POOL_WALK, .create = create, .learn = learn, .recombine = recombine};
