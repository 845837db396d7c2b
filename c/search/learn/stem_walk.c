/* Learn by a short walk of single flips, all scored at once by way of their stems (stems.h).

   It is a tabu search (Glover, "Tabu search, part I", 1989) with weights on what stays violated. It
   adds the flip that mends most for its cost until it has a revision, and then drops genes, to add
   cheaper ones. Where no single flip mends anything, it crosses the plateau by hitting support
   sets. This suits models in which each fault shows by itself, as in a circuit. */
#include <assert.h>
#include <math.h>

#include "base/job.h"
#include "eval/settle.h"
#include "network/exclusive.h"
#include "search/fitness.h"
#include "search/learn/operator.h"
#include "search/neighbourhood/batch.h"
#include "search/neighbourhood/neighbourhood.h"
#include "search/random_hitting_set.h"

/* Until that step, no flip may have this effect on a stem: it would undo a recent one. */
typedef struct {
  uint64_t until, effect;
} tabu;

typedef VECTOR(ranked) ranking;

typedef struct {
  double penalty; /* the one to get below; 0 unless the walk is on a plateau */
  uint32_t steps; /* taken on it */
} plateau;

typedef struct walker {
  learner *learner;
  neighbourhood *neighbourhood;
  cost_scale scale;
  float *odds;         /* of picking each gene to hit a support set: the cheap ones are likelier */
  tabu *tabus;         /* for each stem */
  limb *current;       /* the chromosome on which the walk stands */
  ranking adds, drops; /* the moves from there, with the best first and the rest in no order */
  plateau plateau;
  double noise;   /* by which chance may raise the merit of an addition, in this walk */
  float caution;  /* what harm weighs against mending, in this walk */
  bool cut_short; /* the last walk was still improving, so the next drops nothing first */
  uint64_t next_batch, batch_pause; /* in steps: batches that fail are tried ever less often */
} walker;

static const void *analyse(pool *owner, const view *view) {
  return stems_find(owner, view);
}

static void *create(learner *learner, const void *analysis) {
  const view *view = learner->view;
  const stem_map *stems = analysis;
  walker *walker = NEW(learner->memory, struct walker, 1);
  walker->learner = learner;
  walker->neighbourhood = neighbourhood_create(learner, stems);
  walker->scale = cost_scale_of(view);
  walker->odds = NEW(learner->memory, float, view->net->genes);
  for (uint32_t gene = 0; gene < view->net->genes; gene++) {
    float cost = (float)((double)gene_cost(view, gene) / walker->scale.average_gene);
    float cheapness = 1 / (tuning.cheapness_offset + cost);
    walker->odds[gene] = cheapness * cheapness * cheapness;
  }
  walker->tabus = NEW(learner->memory, tabu, stems->nodes.size);
  walker->current = NEW(learner->memory, limb, view->limbs);
  return walker;
}

static uint64_t steps_ever(const walker *walker) {
  return (uint64_t)walker->learner->counts.steps;
}

static double penalty_now(const walker *walker) {
  return walker->neighbourhood->cases->penalty;
}

static const move *move_at(const walker *walker, ranked entry) {
  return &walker->neighbourhood->moves.at[entry.index];
}

/* Merit is positive for dropping a gene that does no good, and for adding one that does. A trade of
   cost against penalty is judged by their ratio. */
static double merit_of(const walker *walker, bool dropping, double gain, double cost) {
  if (dropping ? gain < 0 : gain > 0)
    return gain / cost;
  return gain * walker->scale.all_genes + (dropping ? cost : -cost);
}

/* Dropping a needless gene from a revision is never tabu. */
static void rank_moves(walker *walker, rng *random) {
  const neighbourhood *neighbourhood = walker->neighbourhood;
  walker->adds.size = walker->drops.size = 0;
  for (uint32_t i = 0; i < neighbourhood->moves.size; i++) {
    const move *flip = &neighbourhood->moves.at[i];
    const tabu *recent = &walker->tabus[flip->stem];
    bool dropping = bits_get(walker->current, flip->gene);
    double gain = flip->mend - (dropping ? 1 : walker->caution) * flip->harm;
    bool needless = dropping && penalty_now(walker) == 0 && gain == 0;
    if (recent->until > steps_ever(walker) && recent->effect == flip->effect && !needless)
      continue;
    double cost = (double)gene_cost(walker->learner->view, flip->gene) +
                  tuning.least_cost * walker->scale.average_gene;
    double merit = merit_of(walker, dropping, gain, cost);
    ranking *list = dropping ? &walker->drops : &walker->adds;
    if (!dropping && merit > 0)
      merit *= 1 + walker->noise * rng_unit(random);
    ranked entry = {merit, (uint32_t)rng_word(random), i};
    PUSH(walker->learner->memory, *list, entry);
    if (ranked_before(entry, list->at[0])) {
      list->at[list->size - 1] = list->at[0];
      list->at[0] = entry;
    }
  }
}

/* Whether to add or to drop. `room` is what may be added before the chromosome costs as much as the
   walk's best revision. If no addition helps within that, the weights rise until one does.
   Violations that can be tolerated are, unless mending them pays. */
static ranking *choose_moves(walker *walker, int64_t room) {
  ranking *adds = &walker->adds, *drops = &walker->drops;
  if (walker->plateau.penalty > 0 && room > 0)
    return adds;
  if (penalty_now(walker) == 0 || (drops->size && drops->at[0].merit > 0))
    return drops;
  bool pays = adds->size && adds->at[0].merit * walker->scale.average_gene > 1;
  if (walker->neighbourhood->cases->intolerable == 0 && !pays && drops->size)
    return drops;
  bool affordable =
      adds->size && gene_cost(walker->learner->view, move_at(walker, adds->at[0])->gene) < room;
  if (!affordable || adds->at[0].merit <= 0)
    constraint_weights_raise(walker->neighbourhood->weights, walker->neighbourhood->cases);
  return affordable || (!adds->size && room > 0) || !drops->size ? adds : drops;
}

/* Returns how many moves to make from the front of the list. */
static uint32_t form_batch(walker *walker, ranking *list) {
  if (steps_ever(walker) < walker->next_batch || list->at[0].merit <= 0 ||
      !working_set_is_whole(walker->neighbourhood->cases))
    return 1;
  uint32_t count = 1;
  for (size_t i = 1; i < list->size; i++)
    if (list->at[i].merit >= tuning.batch_merit * list->at[0].merit)
      list->at[count++] = list->at[i];
  if (count < tuning.least_batch)
    return 1;
  ranked_sort(list->at, count);
  count = batch_length(walker->neighbourhood, walker->current, list->at, count);
  walker->batch_pause = count > 2 ? 0 : MIN(2 * walker->batch_pause + 1, tuning.batch_pause);
  walker->next_batch = steps_ever(walker) + walker->batch_pause + 1;
  return count;
}

/* A best addition that does much harm suggests that the right stem was not among those tried. */
static bool best_addition_is_doubtful(const walker *walker) {
  const move *best = walker->adds.size ? move_at(walker, walker->adds.at[0]) : NULL;
  return penalty_now(walker) > 0 && (!best || tuning.harmful_ratio * best->harm > best->mend);
}

static bool step_on_plateau(walker *walker, limb *touched, rng *random) {
  const learner *learner = walker->learner;
  walker->plateau.steps = walker->plateau.penalty > 0 ? walker->plateau.steps + 1 : 0;
  walker->plateau.penalty = penalty_now(walker);
  support_demand demand = {tuning.plateau_constraints, tuning.plateau_sets};
  const u32_vector *sets =
      working_set_supports(walker->neighbourhood->cases, walker->current, demand, random);
  return flip_hitting_set(learner->memory, sets, learner->own, walker->odds, learner->view->limbs,
                          walker->current, touched, random);
}

static void drop_rivals(walker *walker, uint32_t gene) {
  const learner *learner = walker->learner;
  uint32_t rival = NO_ATOM;
  while (bits_get(walker->current, gene) &&
         (rival = exclusive_rival(learner->view, walker->current, gene)) != NO_ATOM &&
         bits_get(learner->own, rival))
    bits_flip(walker->current, rival);
}

/* Returns false if there is no move left to make. */
static bool take_step(walker *walker, int64_t room, limb *touched, rng *random) {
  walker->learner->counts.steps++;
  neighbourhood_score(walker->neighbourhood, walker->current, walker->caution, random);
  rank_moves(walker, random);
  shortlist_adjust_breadth(walker->neighbourhood->shortlist, best_addition_is_doubtful(walker));
  ranking *list = choose_moves(walker, room);
  if (!list->size)
    return penalty_now(walker) > 0 && step_on_plateau(walker, touched, random);
  for (uint32_t i = form_batch(walker, list); i-- > 0;) {
    const move *flip = move_at(walker, list->at[i]);
    assert(bits_get(walker->learner->own, flip->gene));
    bits_flip(walker->current, flip->gene);
    drop_rivals(walker, flip->gene);
    bits_set(touched, flip->gene);
    uint64_t tenure = tuning.shortest_tabu + rng_below(random, tuning.tabu_spread);
    walker->tabus[flip->stem] = (tabu){steps_ever(walker) + tenure, flip->effect};
  }
  return true;
}

/* This takes the place of mutation. Genes that bear on nothing that the agent knows are left, for
   the others' sake. */
static void drop_some_genes(walker *walker, rng *random) {
  const learner *learner = walker->learner;
  size_t limbs = bits_limbs(learner->view->net->genes);
  double size = (double)bits_count(walker->current, limbs);
  double most = learner->view->unobservables ? tuning.witnessed_thinning : tuning.thinned_share;
  double share = fmin(rng_unit(random) * most, tuning.thinned_genes / (1 + size));
  EACH_BIT (gene, walker->current, limbs)
    if (bits_get(learner->own, gene) && rng_unit(random) < share)
      bits_flip(walker->current, gene);
}

/* Each walk draws its noise and its caution, so that walks fall into different traps. */
static void set_out(walker *walker, const limb *chromosome, rng *random) {
  bits_copy(walker->current, chromosome, walker->learner->view->limbs);
  if (!walker->cut_short)
    drop_some_genes(walker, random);
  constraint_weights_ease(walker->neighbourhood->weights, walker->neighbourhood->cases);
  walker->plateau.penalty = 0;
  bool witnessed = walker->learner->view->unobservables;
  walker->noise = (witnessed ? tuning.witnessed_noise : tuning.walk_noise) * rng_unit(random);
  int octave = tuning.least_caution +
               (int)rng_below(random, (uint32_t)(tuning.most_caution - tuning.least_caution));
  walker->caution = (float)ldexp(1 + rng_unit(random), octave);
}

/* A walk goes on past its length while it improves or is on a plateau. */
typedef struct {
  uint32_t steps;     /* its length, until the work of a step is known */
  uint64_t work;      /* its length; equal work keeps threads from waiting for each other */
  uint64_t most_work; /* ends it, */
  uint32_t climb;     /* unless it is improving and has taken fewer steps than this */
} walk_length;

static walk_length choose_length(const search_progress *progress) {
  const statistics *spent = progress->spent;
  uint32_t steps =
      (uint32_t)MIN(tuning.shortest_walk + progress->best_size / 2, tuning.longest_walk);
  int64_t walked = spent->work - spent->operators[OPERATOR_LOCAL_WALK].work;
  return (walk_length){.steps = steps,
                       .work = spent->steps ? steps * (uint64_t)(walked / spent->steps) : 0,
                       .most_work =
                           tuning.first_walk_work +
                           (uint64_t)walked / (tuning.walk_work_divisor * progress->agents),
                       .climb = progress->brief ? 1 : tuning.longest_climb};
}

/* Leaves the fittest chromosome that the walk met. */
static void learn(void *state, limb *chromosome, limb *touched, const search_progress *progress,
                  rng *random) {
  walker *walker = state;
  const view *view = walker->learner->view;
  evaluator *evaluator = walker->learner->evaluator;
  working_set *cases = walker->neighbourhood->cases;
  walk_length length = choose_length(progress);
  uint64_t start = evaluator->work;
  double best = -INFINITY;
  int64_t bound = INT64_MAX / 2; /* the cost of the walk's best revision */
  set_out(walker, chromosome, random);
  for (uint32_t step = 0;; step++) {
    working_set_read(cases, walker->current, random);
    int64_t cost = view_cost(view, walker->current);
    double fitness = fitness_of(walker->scale, cost + cases->excuses, cases->intolerable);
    bool improving = fitness > best;
    if (fitness >= best) {
      best = fitness;
      bits_copy(chromosome, walker->current, view->limbs);
      bound = cases->intolerable > 0 ? bound : cost + cases->excuses;
    }
    if (penalty_now(walker) < walker->plateau.penalty || walker->plateau.steps >= view->genes.size)
      walker->plateau.penalty = 0;
    uint64_t work = evaluator->work - start;
    bool out_of_work = work >= length.most_work && !(improving && step < length.climb);
    bool long_enough = length.work ? work >= length.work : step >= length.steps;
    walker->cut_short = improving && out_of_work;
    if (out_of_work || (long_enough && !improving && walker->plateau.penalty == 0) ||
        job_expired() || !take_step(walker, bound - cost, touched, random))
      break;
  }
  settle(evaluator, chromosome);
}

const learn_operator stem_walk_operator = {OPERATOR_STEM_WALK, analyse, create, learn, NULL};
