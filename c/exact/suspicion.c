/* Weights and counts are kept as logarithms, since there may be 2^2000 revisions. */
#include "exact/suspicion.h"

#include <math.h>

#include "base/job.h"
#include "base/tuning.h"
#include "exact/cheapest_paths.h"

static double log_sum(double one, double other) {
  double larger = fmax(one, other);
  return isinf(larger) ? larger : larger + log1p(exp(fmin(one, other) - larger));
}

static void set_count(pool *owner, suspicion *result, double logarithm) {
  size_t shift = (size_t)fmax(0, logarithm / M_LN2 - 52);
  limb leading = (limb)llround(exp(logarithm - (double)shift * M_LN2));
  result->count_limbs = shift / 64 + 2;
  result->count = NEW(owner, limb, result->count_limbs);
  result->count[shift / 64] = leading << shift % 64;
  result->count[shift / 64 + 1] = shift % 64 ? leading >> (64 - shift % 64) : 0;
}

static limb *add_rival(pool *owner, const weighing *question, suspicion *result, double share) {
  limb *chromosome = NEW(owner, limb, question->view->member_limbs);
  PUSH(owner, result->rivals, (rival){chromosome, share});
  return chromosome;
}

/* If they are too many to be rivals, those are drawn at even steps through their shares. */
void weigh_samples(pool *owner, weighing *question, const revision_list *known, sample_list samples,
                   suspicion *result) {
  double *weights = NEW(owner, double, samples.size), total = -INFINITY, count = -INFINITY;
  for (size_t i = 0; i < samples.size; i++) {
    int64_t excess = known->costs.at[samples.at[i].which] - known->costs.at[0];
    weights[i] = samples.at[i].log_times - (double)excess / question->cost_scale;
    total = log_sum(total, weights[i]);
    count = log_sum(count, samples.at[i].log_times);
  }
  set_count(owner, result, count);
  result->rivals_drawn = samples.size > tuning.most_rivals;
  double step = 1.0 / tuning.most_rivals, ahead = step * rng_unit(&question->random);
  for (size_t i = 0; i < samples.size; i++) {
    double share = exp(weights[i] - total), drawn = ceil((share - ahead) / step) * step;
    EACH_ITEM (gene, &known->members, samples.at[i].which)
      result->shares[*gene] += share;
    ahead += drawn - share;
    if (!result->rivals_drawn || drawn > 0)
      revision_list_get(known, samples.at[i].which,
                        add_rival(owner, question, result, result->rivals_drawn ? drawn : share));
  }
}

/* For each branch, the weight of the paths from there on over that of the cheapest. */
static double *log_weights(pool *owner, const family *all, double cost_scale) {
  double *weights = NEW(owner, double, all->branches.size);
  weights[FAMILY_NONE] = -INFINITY;
  for (uint32_t at = FAMILY_END + 1; at < all->branches.size; at++) {
    branch here = all->branches.at[at];
    weights[at] =
        log_sum(weights[here.with] - (double)family_detour(all, at, true) / cost_scale,
                weights[here.without] - (double)family_detour(all, at, false) / cost_scale);
  }
  return weights;
}

/* The logarithm of the odds that a path which is drawn by weight has the gene of a branch. The
   chances of the two ways are both taken from this, so that they add up to 1 however coarse the
   weights are. Else the error would grow along a path, and set equal shares apart. */
static double log_odds(const family *all, uint32_t at, double cost_scale, const double *weights) {
  branch here = all->branches.at[at];
  return weights[here.with] - weights[here.without] +
         (double)(family_detour(all, at, false) - family_detour(all, at, true)) / cost_scale;
}

static double logistic(double odds) {
  return 1 / (1 + exp(-odds));
}

/* For each branch, the chance of its gene. */
static double *find_chances(pool *owner, const family *all, double cost_scale,
                            const double *weights) {
  double *chances = NEW(owner, double, all->branches.size);
  for (uint32_t at = FAMILY_END + 1; at < all->branches.size; at++)
    chances[at] = logistic(log_odds(all, at, cost_scale, weights));
  return chances;
}

static void draw_path(const family *all, const double *chances, rng *random, limb *chromosome) {
  job_poll();
  for (uint32_t at = all->root; at > FAMILY_END;) {
    branch here = all->branches.at[at];
    bool with = here.without == FAMILY_NONE || rng_unit(random) < chances[at];
    if (with)
      bits_set(chromosome, here.gene);
    at = with ? here.with : here.without;
  }
}

/* The count is rounded only if its digits at every branch would take too much room. */
static double count_paths(pool *owner, const family *all, suspicion *result) {
  double logarithm = log_weights(owner, all, INFINITY)[all->root];
  size_t limbs = (size_t)(logarithm / M_LN2) / 64 + 2;
  set_count(owner, result, logarithm);
  if (limbs * all->branches.size > tuning.counting_limbs)
    return logarithm;
  limb *counts = NEW(owner, limb, limbs * all->branches.size);
  counts[FAMILY_END * limbs] = 1;
  for (size_t at = FAMILY_END + 1; at < all->branches.size; at++)
    mpn_add_n(counts + at * limbs, counts + all->branches.at[at].with * limbs,
              counts + all->branches.at[at].without * limbs, (mp_size_t)limbs);
  result->count = counts + all->root * limbs;
  result->count_limbs = limbs;
  return logarithm;
}

static void weigh_exactly(pool *owner, weighing *question, const family *best, suspicion *result) {
  const double *weights = log_weights(owner, best, question->cost_scale);
  const double *chances = find_chances(owner, best, question->cost_scale, weights);
  double *reach = NEW(owner, double, best->branches.size);
  reach[best->root] = 1;
  for (uint32_t at = best->root; at > FAMILY_END; at--) {
    branch here = best->branches.at[at];
    result->shares[here.gene] += reach[at] * chances[at];
    reach[here.with] += reach[at] * chances[at];
    reach[here.without] += reach[at] * logistic(-log_odds(best, at, question->cost_scale, weights));
  }
  result->rivals_drawn = count_paths(owner, best, result) > log(tuning.most_rivals + 0.5);
  if (result->rivals_drawn) {
    for (uint32_t i = 0; question->wants_rivals && i < tuning.most_rivals; i++)
      draw_path(best, chances, &question->random,
                add_rival(owner, question, result, 1.0 / tuning.most_rivals));
    return;
  }
  cheapest_paths *paths = cheapest_paths_create(owner, best);
  for (;;) {
    limb *chromosome = NEW(owner, limb, question->view->member_limbs);
    if (!cheapest_paths_next(paths, chromosome))
      return;
    int64_t excess = view_member_cost(question->view, chromosome) - best->cheapest[best->root];
    PUSH(owner, result->rivals,
         (rival){chromosome, exp(-(double)excess / question->cost_scale - weights[best->root])});
  }
}

/* What a path costs over the cheapest on average, if it is drawn by weight on this scale. */
static double mean_excess(pool *scratch, const family *all, double scale) {
  job_poll();
  const double *chances = find_chances(scratch, all, scale, log_weights(scratch, all, scale));
  double *means = NEW(scratch, double, all->branches.size);
  for (uint32_t at = FAMILY_END + 1; at < all->branches.size; at++) {
    branch here = all->branches.at[at];
    means[at] = chances[at] * ((double)family_detour(all, at, true) + means[here.with]);
    if (here.without != FAMILY_NONE)
      means[at] +=
          (1 - chances[at]) * ((double)family_detour(all, at, false) + means[here.without]);
  }
  double mean = means[all->root];
  pool_clear(scratch);
  return mean;
}

/* Many small detours add up, so that hardly any path that is drawn by its true weight may be within
   the slack. The scale is then narrowed until the average path just is. */
static double drawing_scale(pool *scratch, const weighing *question, const family *near) {
  enum { BISECTIONS = 7 };
  double narrow = question->cost_scale, slack = (double)question->slack;
  while (mean_excess(scratch, near, narrow) > slack)
    narrow /= 2;
  double wide = fmin(2 * narrow, question->cost_scale);
  for (int i = 0; i < BISECTIONS && narrow < wide; i++) {
    double middle = (narrow + wide) / 2;
    if (mean_excess(scratch, near, middle) > slack)
      wide = middle;
    else
      narrow = middle;
  }
  return narrow;
}

/* `near` has the best revisions and some more. Paths are drawn from it, and those that are too dear
   are rejected. So are cheap ones, as often as a narrow scale has favoured them. That leaves a true
   sample of the best by weight. */
static void weigh_by_drawing(pool *owner, weighing *question, const family *near,
                             suspicion *result) {
  const view *view = question->view;
  double scale = drawing_scale(pool_child(owner), question, near);
  double favour = 1 / scale - 1 / question->cost_scale;
  const double *weights = log_weights(owner, near, scale);
  const double *chances = find_chances(owner, near, scale, weights);
  limb *chromosome = NEW(owner, limb, view->member_limbs);
  double count = -INFINITY;
  uint32_t draws = 0, accepted = 0;
  for (; draws < tuning.family_draws && !(accepted && job_expired()); draws++) {
    bits_clear(chromosome, view->member_limbs);
    draw_path(near, chances, &question->random, chromosome);
    int64_t excess = view_member_cost(view, chromosome) - near->cheapest[near->root];
    double log_kept = favour * (double)(excess - question->slack);
    if (excess > question->slack || rng_unit(&question->random) >= exp(log_kept))
      continue;
    accepted++;
    count = log_sum(count, weights[near->root] + (double)excess / scale - log_kept);
    EACH_BIT (gene, chromosome, view->member_limbs)
      result->shares[gene]++;
    if (result->rivals.size < tuning.most_rivals)
      bits_copy(add_rival(owner, question, result, 0), chromosome, view->member_limbs);
  }
  for (size_t gene = 0; accepted && gene < view->compiled->source->gene_count; gene++)
    result->shares[gene] /= accepted;
  for (size_t i = 0; i < result->rivals.size; i++)
    result->rivals.at[i].share = 1 / (double)result->rivals.size;
  if (accepted)
    set_count(owner, result, count - log(draws));
  result->method = SHARES_ESTIMATED;
}

void weigh_family(pool *owner, weighing *question, const family *all, suspicion *result) {
  size_t most = MAX(tuning.window_branches, 2 * all->branches.size);
  const family *best = family_within(owner, all, question->slack, 1, most);
  result->method = SHARES_EXACT;
  if (best) {
    weigh_exactly(owner, question, best, result);
    return;
  }
  /* There are then at most so many visits to each branch. */
  int64_t grain = question->slack / (int64_t)(most / all->branches.size - 1) + 1;
  weigh_by_drawing(owner, question, family_within(owner, all, question->slack, grain, SIZE_MAX),
                   result);
}
