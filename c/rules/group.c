#include <math.h>

#include "base/tuning.h"
#include "rules/gather.h"
#include "rules/propose.h"
#include "rules/sample.h"
#include "rules/synthesis.h"

enum { SAMPLE_STREAMS = 1 << 20 };

/* A jackknife sample: the examples less a random part. Left to itself its size goes with the
   square root of their number, since the conjuncts are only a start for Learn. */
static limb *draw_sample(coverage *coverage, rng *random) {
  uint32_t count = (uint32_t)coverage->data->rows.size;
  double ratio = coverage->settings->ratio;
  if (ratio == 0)
    ratio = fmin(tuning.sample_share, tuning.sample_factor / sqrt(count + 1.0));
  return random_subset(coverage->memory, coverage->data->limbs, count,
                       (uint32_t)ceil(ratio * count), random);
}

static void place_by_errors(coverage *coverage, rule *placed, rng *random) {
  examples_covered(coverage->data, placed, coverage->data->all, coverage->covered);
  coverage_contrast(coverage, placed->class, coverage->data->all);
  tally inside = coverage_tally(coverage, coverage->covered);
  double unit = coverage->data->terms->unit, wrong = (double)negative(inside) + unit;
  placed->place = (wrong - 1e-3 * rng_unit(random)) / (wrong + (double)positive(inside) + unit);
}

static void learn_alone(void *context, uint32_t local) {
  group *all = context;
  uint32_t index = all->link->rank + local * all->link->ranks;
  agent *learner = &all->agents[index];
  rng random = rng_stream(all->settings->seed, SAMPLE_STREAMS + all->settings->views.at[index]);
  limb *sample = draw_sample(learner->own, &random);
  if (all->settings->learner == LEARNER_PLS)
    propose_regions(learner->own, sample, learner->fallback, &learner->fresh);
  else if (all->settings->learner == LEARNER_COVER)
    propose_cover(learner->own, sample, learner->fallback, &learner->fresh, &random);
  else
    propose_guesses(learner->own, sample, &learner->fresh, &random);
  for (size_t i = 0; i < learner->fresh.size; i++)
    place_by_errors(learner->own, &learner->fresh.at[i], &random);
}

/* The sets of a rule from another rank point into that rank's memory, so their bits follow. */
static void share_sets(group *all, pool *scratch, const rule_vector *own, rule *told,
                       size_t count) {
  const feature *features = all->joint->data->terms->features;
  VECTOR(limb) bits = {0};
  for (const rule *each = own->at; each < own->at + own->size; each++)
    for (const condition *one = each->conditions; one < each->conditions + each->size; one++)
      for (size_t i = 0; one->set && i < bits_limbs(features[one->feature].bins); i++)
        PUSH(scratch, bits, one->set[i]);
  const limb *next = gather(scratch, all->link, bits.at, &bits.size, sizeof(limb));
  for (rule *each = told; each < told + count; each++)
    for (condition *one = each->conditions; one < each->conditions + each->size; one++)
      if (one->set) {
        size_t limbs = bits_limbs(features[one->feature].bins);
        bits_copy(all->joint->words, next, limbs);
        one->set = coverage_keep_words(all->joint, &features[one->feature]);
        next += limbs;
      }
}

void group_share(group *all) {
  pool *scratch = pool_child(all->memory);
  for (agent *each = all->agents; each < all->agents + all->size; each++) {
    size_t count = each->fresh.size;
    rule *told = gather(scratch, all->link, each->fresh.at, &count, sizeof(rule));
    if (count)
      share_sets(all, scratch, &each->fresh, told, count);
    for (size_t i = 0; i < count; i++)
      PUSH(all->memory, each->shared, told[i]);
    each->fresh.size = 0;
    pool_clear(scratch);
  }
}

/* The heaviest class is the obvious fallback, but another may give a shorter list. Where whole
   lists compete, the agents try different ones. */
group *group_create(pool *owner, coverage *joint, thread_pool *threads, int64_t price,
                    induction *outcome) {
  const examples *data = joint->data;
  const induce_settings *settings = joint->settings;
  const transport *link = joint->link;
  group *all = NEW(owner, group, 1);
  uint32_t size = (uint32_t)settings->views.size, local = 0;
  *all = (group){settings,     link,           threads,        .memory = owner,
                 .size = size, .joint = joint, .price = price, .outcome = outcome};
  all->agents = NEW(owner, agent, size);
  uint32_t heaviest = coverage_weigh_classes(all->joint, data->all);
  for (uint32_t i = link->rank; i < size; i += link->ranks, local++) {
    all->agents[i].own = coverage_create(owner, data, settings, &thread_transport);
    uint32_t turn = settings->synthesis == SYNTHESIS_LISTS ? settings->views.at[i] : 0;
    all->agents[i].fallback = (heaviest + turn) % data->terms->class_count;
  }
  thread_pool_run(all->threads, local, learn_alone, all);
  group_share(all);
  for (uint32_t i = 0; i < size; i++)
    outcome->hypotheses += all->agents[i].shared.size;
  return all;
}

rule_vector group_pool(group *all) {
  rule_vector conjuncts = {0};
  word_set seen = {0};
  for (const agent *each = all->agents; each < all->agents + all->size; each++)
    for (size_t i = 0; i < each->shared.size; i++) {
      rule key = rule_canonical(&each->shared.at[i]);
      if (words_add(all->memory, &seen, (span){(const char *)&key, sizeof key}) == conjuncts.size)
        PUSH(all->memory, conjuncts, each->shared.at[i]);
    }
  rules_sort(&conjuncts);
  return conjuncts;
}

/* The concept is everything but the heaviest class, which needs no rules. */
rule_list synthesize_union(group *all) {
  coverage *joint = all->joint;
  rule_vector conjuncts = group_pool(all);
  rule_list list = {.fallback = coverage_weigh_classes(joint, joint->data->all)};
  for (size_t i = 0; i < conjuncts.size && list.rules.size < all->settings->max_rules; i++)
    if (conjuncts.at[i].class != list.fallback)
      PUSH(joint->memory, list.rules, conjuncts.at[i]);
  return list;
}

void group_record(group *all, int64_t errors) {
  double total = (double)all->joint->total_weight;
  job_report("generation %zu, accuracy %.1f%%", all->outcome->history.size,
             100 - 100 * (double)errors / total);
  PUSH(all->memory, all->outcome->history, 1 - (double)errors / total);
}
