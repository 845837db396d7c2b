#include "search/step.h"

#include "search/batch.h"
#include "search/hitting.h"
#include "search/pressure.h"

#define BATCH_MERIT 0.8 /* of the best move's */
#define LEAST_COST 1e-3 /* of an average gene's, so that a free gene has a ratio */

enum { LEAST_BATCH = 32, LONGEST_PAUSE = 63, SHORTEST_TABOO = 2, TABOO_SPREAD = 3 };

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
    bool completes = dropping && scan->penalty == 0 && gain == 0;
    if (recent->until > agent->steps && recent->effect == flip->effect && !completes)
      continue;
    double cost = (double)gene_cost(scan->part, flip->gene) + LEAST_COST * agent->unit_cost;
    double merit = merit_of(agent, dropping, gain, cost);
    ranking *list = dropping ? &agent->drops : &agent->adds;
    if (!dropping && merit > 0)
      merit *= 1 + agent->noise * rng_unit(random);
    ranked entry = {merit, (uint32_t)rng_word(random), i};
    PUSH(scan->owner, *list, entry);
    if (ranked_before(entry, list->at[0])) {
      list->at[list->size - 1] = list->at[0];
      list->at[0] = entry;
    }
  }
}

static ranking *choose_moves(walker *agent, int64_t room) {
  const survey *scan = agent->scan;
  ranking *adds = &agent->adds, *drops = &agent->drops;
  if (scan->penalty == 0 || (drops->size && drops->at[0].merit > 0))
    return drops;
  bool fits = adds->size && gene_cost(scan->part, scan->moves.at[adds->at[0].index].gene) < room;
  if (!fits || adds->at[0].merit <= 0)
    pressure_raise(agent->scan);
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

static bool dig(walker *agent, limb *touched, rng *random) {
  survey *scan = agent->scan;
  agent->dig_steps = agent->dig_penalty > 0 ? agent->dig_steps + 1 : 0;
  agent->dig_penalty = scan->penalty;
  survey_supports(scan, agent->current, (support_demand){.constraints = 4, .sets = 2}, random);
  return flip_hitting_set(scan->owner, &scan->found, scan->own, agent->odds, scan->part->limbs,
                          agent->current, touched, random);
}

bool take_step(walker *agent, int64_t room, limb *touched, rng *random) {
  survey *scan = agent->scan;
  agent->steps++;
  survey_moves(scan, agent->current, random);
  rank_moves(agent, random);
  adjust_breadth(agent);
  ranking *list = agent->dig_penalty > 0 && room > 0 ? &agent->adds : choose_moves(agent, room);
  if (!list->size)
    return scan->penalty > 0 && dig(agent, touched, random);
  for (uint32_t i = form_batch(agent, list); i-- > 0;) {
    const move *flip = &scan->moves.at[list->at[i].index];
    bits_flip(agent->current, flip->gene);
    bits_set(touched, flip->gene);
    uint64_t until = agent->steps + SHORTEST_TABOO + rng_below(random, TABOO_SPREAD);
    agent->taboos[flip->stem] = (taboo){until, flip->effect};
  }
  return true;
}
