/* Learn by a long walk of single flips whose gains are kept up to date (eval/flip_gains.h). It
   suits models of many small constraints, in which a flip takes a tiny part of a pass.

   The walk takes flips that gain weight. Where there is none, the violated requirements get heavier
   or, if all hold, the genes that are set get dearer, as in NuWLS (Chu, Cai and Luo, "NuWLS:
   improving local search for (weighted) partial MaxSAT by new weighting techniques", 2023).

   A long walk is never at its best everywhere at once. So the genes in which it differs from its
   best are split into parts that share no requirement, and the best takes each part that is no
   worse. That is partition crossover (Tinos, Whitley and Chicano, "Partition crossover for
   pseudo-Boolean optimization", 2015), and it makes children in the same way. */
#include <math.h>

#include "base/disjoint_sets.h"
#include "base/job.h"
#include "base/tuning.h"
#include "eval/flip_gains.h"
#include "network/exclusive.h"
#include "search/fitness.h"
#include "search/learn/operator.h"

/* A set of genes or requirements. `place` counts from 1. */
typedef struct {
  u32_vector items;
  uint32_t *place;
} roll;

/* What a part of the difference changes. */
typedef struct {
  int32_t violations;
  int64_t cost;
} part;

typedef struct {
  learner *learner;
  const requirement_list *list;
  flip_gains *state;
  limb *current;
  int64_t *costs;
  double *prices, *price_steps; /* what each gene weighs, and by how much that rises */
  double most_steps;            /* to which a price rises, in this walk */
  uint64_t *flipped_at, clock;
  roll gainful, priced, differing; /* flips that gain; set genes that cost; flips since the best */
  int64_t extra_cost;              /* over that of the best */
  bool *violated_by_best;
  size_t best_violations;
  part *parts;       /* for each place among the differing genes */
  uint32_t *parents; /* likewise; a root has the sums of its part */
  uint32_t *part_of; /* for each requirement, one of those places, from 1 */
} local_walker;

static roll roll_create(pool *owner, size_t range) {
  return (roll){{NEW(owner, uint32_t, range), 0, range}, NEW(owner, uint32_t, range)};
}

static void roll_put(roll *all, uint32_t item, bool in) {
  if (in && !all->place[item]) {
    all->items.at[all->items.size++] = item;
    all->place[item] = (uint32_t)all->items.size;
  } else if (!in && all->place[item]) {
    uint32_t last = all->items.at[--all->items.size];
    all->items.at[all->place[item] - 1] = last;
    all->place[last] = all->place[item];
    all->place[item] = 0;
  }
}

static const void *analyse(pool *owner, const view *view) {
  const requirement_list *list = requirements_of(owner, view);
  double work = 0;
  for (size_t gene = 0; list && gene < view->genes.size; gene++)
    work += list->flip_work[gene];
  return work <= tuning.local_share * (double)view->genes.size * (double)view->wide->operations.size
             ? list
             : NULL;
}

static void *create(learner *learner, const void *analysis) {
  const requirement_list *list = analysis;
  pool *memory = learner->memory;
  size_t genes = learner->view->genes.size;
  local_walker *walker = NEW(memory, local_walker, 1);
  *walker = (local_walker){.learner = learner,
                           .list = list,
                           .state = flip_gains_create(memory, list, &learner->evaluator->work),
                           .current = NEW(memory, limb, learner->view->limbs),
                           .costs = NEW(memory, int64_t, genes),
                           .prices = NEW(memory, double, genes),
                           .price_steps = NEW(memory, double, genes),
                           .flipped_at = NEW(memory, uint64_t, genes),
                           .gainful = roll_create(memory, genes),
                           .priced = roll_create(memory, genes),
                           .differing = roll_create(memory, genes),
                           .violated_by_best = NEW(memory, bool, list->all.size),
                           .parts = NEW(memory, part, genes),
                           .parents = NEW(memory, uint32_t, genes),
                           .part_of = NEW(memory, uint32_t, list->all.size)};
  double average = cost_scale_of(learner->view).average_gene;
  for (size_t gene = 0; gene < genes; gene++) {
    walker->costs[gene] = gene_cost(learner->view, learner->view->genes.at[gene]);
    walker->price_steps[gene] = tuning.gene_price_step * (double)walker->costs[gene] / average;
  }
  return walker;
}

static uint32_t bit_of(const local_walker *walker, uint32_t gene) {
  return walker->learner->view->genes.at[gene];
}

static bool is_own(const local_walker *walker, uint32_t gene) {
  return bits_get(walker->learner->own, bit_of(walker, gene));
}

static double gain_of(const local_walker *walker, uint32_t gene) {
  return (double)walker->state->gains[gene] +
         (walker->state->set[gene] ? walker->prices[gene] : -walker->prices[gene]);
}

/* Of equals, the one that has rested longer. */
static bool is_better(const local_walker *walker, uint32_t gene, uint32_t other) {
  double one = gain_of(walker, gene), another = gain_of(walker, other);
  return one != another ? one > another : walker->flipped_at[gene] < walker->flipped_at[other];
}

/* Flips that have ceased to gain are struck off when they are drawn. */
static void consider(local_walker *walker, uint32_t gene) {
  if (!walker->gainful.place[gene] && gain_of(walker, gene) > 0 && is_own(walker, gene))
    roll_put(&walker->gainful, gene, true);
}

static void consider_raised(local_walker *walker, uint32_t but) {
  u32_vector *raised = &walker->state->raised;
  for (size_t i = 0; i < raised->size; i++)
    if (raised->at[i] != but)
      consider(walker, raised->at[i]);
  raised->size = 0;
}

/* A flip is not undone for its own gain, until that has risen again. */
static void flip(local_walker *walker, uint32_t gene) {
  flip_gains_flip(walker->state, gene);
  bool set = walker->state->set[gene];
  bits_flip(walker->current, bit_of(walker, gene));
  walker->flipped_at[gene] = ++walker->clock;
  walker->extra_cost += set ? walker->costs[gene] : -walker->costs[gene];
  roll_put(&walker->gainful, gene, false);
  roll_put(&walker->priced, gene, set && walker->costs[gene] && is_own(walker, gene));
  roll_put(&walker->differing, gene, !walker->differing.place[gene]);
  consider_raised(walker, gene);
}

/* A gene that is set takes the place of its rivals. */
static void move(local_walker *walker, uint32_t gene) {
  const view *view = walker->learner->view;
  flip(walker, gene);
  uint32_t rival = NO_ATOM;
  while (walker->state->set[gene] &&
         (rival = exclusive_rival(view, walker->current, bit_of(walker, gene))) != NO_ATOM &&
         bits_get(walker->learner->own, rival))
    flip(walker, view_gene_place(view, rival));
}

#define NO_FLIP UINT32_MAX

static uint32_t pick_gainful(local_walker *walker, rng *random) {
  u32_vector *genes = &walker->gainful.items;
  uint32_t best = NO_FLIP;
  bool all = genes->size <= tuning.gainful_sample;
  for (uint32_t i = 0; i < (all ? genes->size : tuning.gainful_sample) && genes->size;) {
    uint32_t gene = genes->at[all ? i : rng_below(random, (uint32_t)genes->size)];
    walker->learner->evaluator->work += 2;
    if (gain_of(walker, gene) <= 0) {
      roll_put(&walker->gainful, gene, false);
      continue;
    }
    best = best == NO_FLIP || is_better(walker, gene, best) ? gene : best;
    i++;
  }
  return best;
}

static uint32_t pick_to_mend(local_walker *walker, rng *random) {
  flip_gains *state = walker->state;
  for (size_t i = 0; i < state->violated.size; i++)
    flip_gains_reweigh(state, state->violated.at[i], state->weights[state->violated.at[i]] + 1);
  consider_raised(walker, NO_FLIP);
  uint32_t index = state->violated.at[rng_below(random, (uint32_t)state->violated.size)];
  uint32_t best = NO_FLIP, seen = 0, position = 0;
  const limb *critical = state->critical + walker->list->all.at[index].first_word;
  uint32_t words = requirement_words(walker->list, index);
  bool mendable = words && !mpn_zero_p(critical, words);
  bool at_random = !mendable || rng_unit(random) < tuning.local_noise;
  EACH_ITEM (gene, &walker->list->genes, index)
    if ((bits_get(critical, position++) || !mendable) && is_own(walker, *gene) &&
        (at_random ? !rng_below(random, ++seen)
                   : best == NO_FLIP || is_better(walker, *gene, best)))
      best = *gene;
  walker->learner->evaluator->work += position + state->violated.size;
  return best;
}

static uint32_t pick_to_drop(local_walker *walker, rng *random) {
  u32_vector genes = walker->priced.items;
  for (size_t i = 0; i < genes.size; i++) {
    uint32_t gene = genes.at[i];
    walker->prices[gene] = MIN(walker->prices[gene] + walker->price_steps[gene],
                               walker->most_steps * walker->price_steps[gene]);
    consider(walker, gene);
  }
  walker->learner->evaluator->work += 2 * genes.size;
  return genes.size ? genes.at[rng_below(random, (uint32_t)genes.size)] : NO_FLIP;
}

static void find_parts(local_walker *walker) {
  part *parts = walker->parts;
  for (uint32_t place = 0; place < walker->differing.items.size; place++) {
    uint32_t gene = walker->differing.items.at[place];
    walker->parents[place] = place;
    parts[place] = (part){0, walker->state->set[gene] ? walker->costs[gene] : -walker->costs[gene]};
    EACH_OCCURRENCE(each, walker->list, gene) {
      uint32_t index = each->requirement, other = walker->part_of[index];
      walker->part_of[index] = place + 1;
      walker->learner->evaluator->work += tuning.requirement_work;
      if (!other) {
        parts[place].violations +=
            (walker->state->place[index] != 0) - walker->violated_by_best[index];
      } else if ((other = root_of(walker->parents, other - 1)) != place) {
        walker->parents[other] = place;
        parts[place].violations += parts[other].violations;
        parts[place].cost += parts[other].cost;
      }
    }
  }
}

static void take_better_parts(local_walker *walker, limb *best, limb *touched) {
  find_parts(walker);
  for (uint32_t place = (uint32_t)walker->differing.items.size; place-- > 0;) {
    uint32_t gene = walker->differing.items.at[place];
    part whole = walker->parts[root_of(walker->parents, place)];
    bool taken = whole.violations < 0 || (whole.violations == 0 && whole.cost <= 0);
    EACH_OCCURRENCE(each, walker->list, gene) {
      walker->part_of[each->requirement] = 0;
      if (taken)
        walker->violated_by_best[each->requirement] = walker->state->place[each->requirement];
    }
    if (!taken)
      continue;
    if (walker->parents[place] == place) {
      walker->best_violations += (size_t)whole.violations;
      walker->extra_cost -= whole.cost;
    }
    bits_flip(best, bit_of(walker, gene));
    bits_set(touched, bit_of(walker, gene));
    roll_put(&walker->differing, gene, false);
  }
}

static void walk_to(local_walker *walker, const limb *chromosome) {
  for (uint32_t gene = 0; gene < walker->learner->view->genes.size; gene++) {
    if (gene % 1024 == 0)
      job_poll();
    if (walker->state->set[gene] != bits_get(chromosome, bit_of(walker, gene)))
      flip(walker, gene);
  }
  walker->learner->evaluator->work += walker->learner->view->genes.size;
}

/* Makes the chromosome both the walk's best, and where it stands. */
static void set_out(local_walker *walker, const limb *chromosome) {
  walk_to(walker, chromosome);
  while (walker->differing.items.size)
    roll_put(&walker->differing, walker->differing.items.at[0], false);
  for (uint32_t index = 0; index < walker->list->all.size; index++)
    walker->violated_by_best[index] = walker->state->place[index];
  walker->best_violations = walker->state->violated.size;
  walker->extra_cost = 0;
  for (uint32_t gene = 0; gene < walker->learner->view->genes.size; gene++)
    consider(walker, gene);
}

/* Old traps are forgotten in part. Walks differ in how hard they press on the cost. */
static void ease_weights(local_walker *walker, rng *random) {
  flip_gains *state = walker->state;
  for (uint32_t index = 0; index < walker->list->all.size; index++)
    if (state->weights[index] > 1)
      flip_gains_reweigh(state, index,
                         1 + (int64_t)(tuning.local_memory * (double)(state->weights[index] - 1)));
  state->raised.size = 0;
  for (size_t gene = 0; gene < walker->learner->view->genes.size; gene++)
    walker->prices[gene] = MAX(tuning.first_gene_price * walker->price_steps[gene],
                               tuning.local_memory * walker->prices[gene]);
  walker->most_steps = tuning.least_price_steps * exp2(tuning.price_octaves * rng_unit(random));
}

static bool is_past_best(const local_walker *walker) {
  size_t violations = walker->state->violated.size;
  return violations < walker->best_violations ||
         (violations == walker->best_violations && walker->extra_cost < 0);
}

static void learn(void *state, limb *chromosome, limb *touched, const search_progress *progress,
                  rng *random) {
  local_walker *walker = state;
  learner *learner = walker->learner;
  ease_weights(walker, random);
  set_out(walker, chromosome);
  uint64_t *work = &learner->evaluator->work, merged_at = walker->clock;
  uint64_t until = *work + tuning.local_walk_work +
                   tuning.local_walk_passes * learner->view->wide->operations.size +
                   (uint64_t)progress->spent->operators[OPERATOR_LOCAL_WALK].work /
                       (tuning.local_work_divisor * progress->agents);
  for (uint64_t step = 1; step % 256 || !job_expired(); step++) {
    if (step % 256 == 0)
      job_poll();
    *work += tuning.local_step_work;
    uint32_t gene = pick_gainful(walker, random);
    if (gene == NO_FLIP) {
      if (*work >= until || (!walker->state->violated.size && !walker->priced.items.size))
        break;
      if (is_past_best(walker) ||
          walker->clock - merged_at > tuning.merging_pause * walker->differing.items.size) {
        take_better_parts(walker, chromosome, touched);
        merged_at = walker->clock;
      }
      gene = (walker->state->violated.size ? pick_to_mend : pick_to_drop)(walker, random);
    }
    if (gene != NO_FLIP)
      move(walker, gene);
    learner->counts.evaluations++;
    if (*work >= 2 * until)
      break;
  }
  take_better_parts(walker, chromosome, touched);
}

static void recombine(void *state, limb *chromosome, const limb *mate, limb *touched, rng *random) {
  (void)random;
  set_out(state, chromosome);
  walk_to(state, mate);
  take_better_parts(state, chromosome, touched);
}

const learn_operator local_walk_operator = {OPERATOR_LOCAL_WALK, analyse, create, learn, recombine};
