#include "search/walk.h"

#include <math.h>

#include "base/fault.h"
#include "search/pressure.h"
#include "search/step.h"

#define VIOLATION_COST 1.05 /* in average genes */

/* A walk first drops up to this share of the genes, and about so many at most. */
#define THINNED_SHARE 0.6
#define THINNED_GENES 12.0

/* Walks differ, so that they fall into different traps. Each draws its noise up to the first of
   these, and its caution as a power of two between the others. */
#define MOST_NOISE 0.5
enum { LEAST_CAUTION = -3, MOST_CAUTION = 1 };

walker *walker_create(pool *owner, survey *scan) {
  const view *part = scan->part;
  walker *agent = NEW(owner, walker, 1);
  agent->scan = scan;
  for (uint32_t gene = 0; gene < part->net->genes; gene++)
    agent->ceiling += (double)gene_cost(part, gene);
  agent->unit_cost = agent->ceiling > 0 ? agent->ceiling / part->net->genes : 1;
  agent->odds = NEW(owner, float, part->net->genes);
  for (uint32_t gene = 0; gene < part->net->genes; gene++) {
    float cheapness = 1 / (0.1F + (float)((double)gene_cost(part, gene) / agent->unit_cost));
    agent->odds[gene] = cheapness * cheapness * cheapness;
  }
  agent->taboos = NEW(owner, taboo, scan->stems->nodes.size);
  agent->current = NEW(owner, limb, part->limbs);
  return agent;
}

double walk_fitness(const walker *agent, int64_t cost, double penalty) {
  double fitness = -(double)cost;
  return penalty > 0 ? fitness - agent->ceiling - VIOLATION_COST * agent->unit_cost * penalty
                     : fitness;
}

/* Genes that bear on nothing that the agent knows are left for the others' sake. */
static void thin(walker *agent, rng *random) {
  const survey *scan = agent->scan;
  double size = (double)bits_count(agent->current, scan->part->limbs);
  double share = fmin(rng_unit(random) * THINNED_SHARE, THINNED_GENES / (1 + size));
  EACH_BIT (gene, agent->current, scan->part->limbs)
    if (bits_get(scan->own, gene) && rng_unit(random) < share)
      bits_flip(agent->current, gene);
}

static void set_out(walker *agent, const limb *chromosome, rng *random) {
  survey *scan = agent->scan;
  bits_copy(agent->current, chromosome, scan->part->limbs);
  if (!agent->cut_short)
    thin(agent, random);
  pressure_ease(scan);
  agent->dig_penalty = 0;
  agent->noise = MOST_NOISE * rng_unit(random);
  int octave = LEAST_CAUTION + (int)rng_below(random, MOST_CAUTION - LEAST_CAUTION);
  scan->caution = (float)ldexp(1 + rng_unit(random), octave);
}

void walk(walker *agent, limb *chromosome, walk_length length, limb *touched, rng *random) {
  survey *scan = agent->scan;
  const view *part = scan->part;
  uint64_t start = scan->unit->work;
  double best = -INFINITY;
  int64_t bound = INT64_MAX / 2; /* the cost of the walk's best revision */
  set_out(agent, chromosome, random);
  for (uint32_t step = 0;; step++) {
    survey_read(scan, agent->current);
    int64_t cost = view_cost(part, agent->current);
    double fitness = walk_fitness(agent, cost, scan->penalty);
    bool improving = fitness > best;
    if (fitness >= best) {
      best = fitness;
      bits_copy(chromosome, agent->current, part->limbs);
      bound = scan->penalty > 0 ? bound : cost;
    }
    if (scan->penalty < agent->dig_penalty || agent->dig_steps >= part->genes.size)
      agent->dig_penalty = 0;
    uint64_t work = scan->unit->work - start;
    bool weary = work >= length.most_work && !(improving && step < length.climb);
    bool due = length.work ? work >= length.work : step >= length.steps;
    agent->cut_short = improving && weary;
    if (weary || (due && !improving && agent->dig_penalty == 0) || watch_expired() ||
        !take_step(agent, bound - cost, touched, random))
      return;
  }
}
