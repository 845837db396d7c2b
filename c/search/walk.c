/* A step drops a gene that does no good or, failing that, adds the gene that mends most for its
   cost. Once the walk has met a revision it stays cheaper than that, by dropping the gene that is
   missed least. Where no move gains, the violated constraints get heavier, and where no move mends
   anything, a hitting set of their support sets is flipped. */
#include "search/walk.h"

#include <math.h>

#include "base/fault.h"
#include "search/batch.h"
#include "search/hitting.h"
#include "search/tune.h"
#include <stdio.h>

#define BATCH_MERIT 0.8 /* of the best move's */
enum { LEAST_BATCH = 32, LONGEST_PAUSE = 63 };

#define VIOLATION_COST TUNE(LAMBDA, 1.05)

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
  agent->banned = NEW(owner, limb, part->limbs);
  agent->current = NEW(owner, limb, part->limbs);
  return agent;
}

double walk_fitness(const walker *agent, int64_t cost, double penalty) {
  double fitness = -(double)cost;
  return penalty > 0 ? fitness - agent->ceiling - VIOLATION_COST * agent->unit_cost * penalty
                     : fitness;
}

static void press_violations(walker *agent) {
  survey *scan = agent->scan;
  for (size_t b = 0; b < scan->blocks.size && scan->part->known.case_count > 1; b++)
    for (uint64_t lanes = scan->blocks.at[b].failing; lanes; lanes &= lanes - 1)
      scan->blocks.at[b].weights[__builtin_ctzll(lanes)] += (float)TUNE(CBUMP, 3);
  for (uint32_t i = 0; i < scan->part->violations; i++)
    for (size_t b = 0; b < scan->blocks.size; b++)
      if (scan->blocks.at[b].raised[i]) {
        scan->weights[scan->part->penalties.at[i].constraint] += (float)TUNE(BUMP, 0.25);
        break;
      }
}

static void relax_weights(walker *agent) {
  survey *scan = agent->scan;
  for (size_t b = 0; b < scan->blocks.size; b++)
    for (size_t lane = 0; lane < 64; lane++)
      scan->blocks.at[b].weights[lane] = 1 + (scan->blocks.at[b].weights[lane] - 1) * (float)TUNE(CKEEP, 0.9);
  for (uint32_t i = 0; i < scan->part->violations; i++) {
    float *weight = &scan->weights[scan->part->penalties.at[i].constraint];
    *weight = 1 + (*weight - 1) * (float)TUNE(KEEP, 0.5);
  }
}

void walker_forget(walker *agent, rng *random) {
  survey *scan = agent->scan;
  for (size_t b = 0; b < scan->blocks.size; b++)
    for (size_t lane = 0; lane < 64; lane++)
      scan->blocks.at[b].weights[lane] = (float)(pow(scan->blocks.at[b].weights[lane], TUNE(RCK, 1)) * exp(TUNE(RC, 0) * rng_unit(random)));
  for (uint32_t i = 0; i < scan->part->violations; i++) {
    float *w = &scan->weights[scan->part->penalties.at[i].constraint];
    *w = (float)(pow(*w, TUNE(RRK, 1)) * exp(TUNE(RR, 0) * rng_unit(random)));
  }
}

/* Merit is positive for dropping a gene that does no good, and for adding one that does. A trade of
   cost against penalty is judged by their ratio. */
static double merit_of(const walker *agent, bool dropping, double gain, double cost) {
  if (dropping ? gain < 0 : gain > 0)
    return gain / cost;
  return gain * agent->ceiling + (dropping ? cost : -cost);
}

/* The best of each list comes first. */
static void rank_moves(walker *agent, rng *random) {
  const survey *scan = agent->scan;
  agent->adds.size = agent->drops.size = 0;
  for (uint32_t i = 0; i < scan->moves.size; i++) {
    const move *flip = &scan->moves.at[i];
    const taboo *recent = &agent->taboos[flip->stem];
    bool dropping = bits_get(agent->current, flip->gene);
    double gain = flip->mend - (dropping ? 1 : scan->caution) * flip->harm;
    if (!dropping && bits_get(agent->banned, flip->gene)) continue;
    bool completes = dropping && scan->penalty == 0 && gain == 0;
    if (recent->until > agent->steps && recent->effect == flip->effect && !completes)
      continue;
    double cost = (double)gene_cost(scan->part, flip->gene) + 1e-3 * agent->unit_cost;
    double merit = merit_of(agent, dropping, gain, cost);
    ranking *list = dropping ? &agent->drops : &agent->adds;
    if (!dropping && merit > 0) merit *= 1 + agent->noise * rng_unit(random);
    ranked entry = {merit, (uint32_t)rng_word(random), i};
    PUSH(scan->owner, *list, entry);
    if (ranked_compare(&entry, list->at) < 0) {
      list->at[list->size - 1] = list->at[0];
      list->at[0] = entry;
    }
  }
}

/* `room` is the cost that may be added without reaching that of the walk's best revision. */
static ranking *choose_moves(walker *agent, int64_t room) {
  const survey *scan = agent->scan;
  ranking *adds = &agent->adds, *drops = &agent->drops;
  if (scan->penalty == 0 || (drops->size && drops->at[0].merit > 0))
    return drops;
  bool fits = adds->size && gene_cost(scan->part, scan->moves.at[adds->at[0].index].gene) <
                                room + (int64_t)TUNE(SLACK, 0);
  if (!fits || adds->at[0].merit <= 0)
    press_violations(agent);
  return fits || (!adds->size && room > 0) || !drops->size ? adds : drops;
}

/* Returns how many moves to make from the front of the list. */
static uint32_t form_batch(walker *agent, ranking *list) {
  survey *scan = agent->scan;
  if (agent->steps < agent->next_batch || list->at[0].merit <= 0 ||
      scan->blocks.size < scan->part->blocks)
    return 1;
  uint32_t count = 1;
  for (size_t i = 1; i < list->size; i++)
    if (list->at[i].merit >= BATCH_MERIT * list->at[0].merit)
      list->at[count++] = list->at[i];
  if (count < LEAST_BATCH)
    return 1;
  ranked_sort(list->at, count);
  count = batch_length(scan, agent->current, list->at, count);
  agent->batch_pause = count > 2 ? 0 : MIN(2 * agent->batch_pause + 1, LONGEST_PAUSE);
  agent->next_batch = agent->steps + agent->batch_pause + 1;
  return count;
}

/* More stems race while the best addition does much harm for what it mends. */
static void adjust_breadth(walker *agent) {
  survey *scan = agent->scan;
  const move *best = agent->adds.size ? &scan->moves.at[agent->adds.at[0].index] : NULL;
  if (scan->penalty > 0 && (!best || 4 * best->harm > best->mend))
    scan->racers = MIN(4 * scan->racers, MAX(scan->stems->nodes.size, LEAST_RACERS));
  else
    scan->racers = MAX(scan->racers / 2, LEAST_RACERS);
}

/* Returns false if there is nothing to flip. */
static bool take_step(walker *agent, int64_t room, limb *touched, rng *random) {
  survey *scan = agent->scan;
  agent->steps++;
  survey_moves(scan, agent->current, random);
  rank_moves(agent, random);
  adjust_breadth(agent);
  ranking *list = choose_moves(agent, room);
  if (agent->dig_penalty > 0 && room > 0)
    list = &agent->adds;
  if (!list->size && scan->penalty > 0) {
    agent->dig_steps = agent->dig_penalty > 0 ? agent->dig_steps + 1 : 0;
    agent->dig_penalty = scan->penalty;
    survey_supports(scan, agent->current, (support_demand){.constraints = 4, .sets = 2}, random);
    return flip_hitting_set(scan->owner, &scan->found, scan->own, agent->odds, scan->part->limbs, agent->current,
                            touched, random);
  }
  for (uint32_t i = list->size ? form_batch(agent, list) : 0; i-- > 0;) {
    const move *flip = &scan->moves.at[list->at[i].index];
    if (TUNE(TRACE, 0) > 1)
      fprintf(stderr, "  %s %u mend %g harm %g penalty %g moves %zu\n",
              bits_get(agent->current, flip->gene) ? "drop" : "add", flip->gene, flip->mend,
              flip->harm, scan->penalty, scan->moves.size);
    bits_flip(agent->current, flip->gene);
    bits_set(touched, flip->gene);
    agent->taboos[flip->stem] = (taboo){agent->steps + (uint64_t)TUNE(TABU, 2) +
                                            rng_below(random, (uint32_t)TUNE(TABU2, 3)),
                                        flip->effect};
  }
  return list->size > 0;
}

/* Genes that bear on nothing that the agent knows are left for the others' sake. */
static void thin(walker *agent, rng *random) {
  const survey *scan = agent->scan;
  bits_clear(agent->banned, scan->part->limbs);
  double share = rng_unit(random) * TUNE(THIN, 0.6);
  share =
      MIN(share, TUNE(THINMAX, 12) / (double)(1 + bits_count(agent->current, scan->part->limbs)));
  EACH_BIT (gene, agent->current, scan->part->limbs)
    if (bits_get(scan->own, gene) && rng_unit(random) < share) {
      bits_flip(agent->current, gene);
      if (rng_unit(random) < TUNE(BAN, 0))
        bits_set(agent->banned, gene);
    }
}

void walk(walker *agent, limb *chromosome, walk_length length, limb *touched, rng *random) {
  survey *scan = agent->scan;
  const view *part = scan->part;
  bits_copy(agent->current, chromosome, part->limbs);
  if (!agent->cut_short)
    thin(agent, random);
  uint64_t until = scan->unit->work + length.work;
  agent->dig_penalty = 0;
  relax_weights(agent);
  agent->noise = TUNE(NOISE, 0.5) * rng_unit(random);
  scan->caution = (float)exp(TUNE(CAUT0, -2) + TUNE(CAUT, 2.5) * rng_unit(random));
  double best = -INFINITY;
  int64_t bound = INT64_MAX / 2;
  for (uint32_t step = 0, improved = 0;; step++) {
    survey_read(scan, agent->current);
    int64_t cost = view_cost(part, agent->current);
    double fitness = walk_fitness(agent, cost, scan->penalty);
    if (fitness >= best) {
      improved = fitness > best ? step : improved;
      best = fitness;
      bits_copy(chromosome, agent->current, part->limbs);
      bound = scan->penalty > 0 ? bound : cost;
    }
    if (scan->penalty < agent->dig_penalty || agent->dig_steps >= scan->part->genes.size)
      agent->dig_penalty = 0;
    bool improving = step == improved, weary = scan->unit->work >= until && !(improving && step < length.climb);
    agent->cut_short = improving && weary;
    if (weary || (step >= length.steps && !improving && agent->dig_penalty == 0) || watch_expired() ||
        !take_step(agent, bound - cost, touched, random))
      return;
  }
}
