/* Synthesis as published: an individual is one conjunct, and the first population is the pool.

   A chromosome has two fields for each feature. A field is a bit that says whether it is used, a
   bit for negation, and a bin in binary. A run of the genetic algorithm gives the next rule of the
   list. Of the examples that are left, a conjunct covers some of its class and some of others; its
   fitness is the difference, less what its conditions could fit by chance. Runs go on while they
   find a fit conjunct. There is one population, which every rank breeds alike. */
#include "base/tuning.h"
#include "ga/breed.h"
#include "rules/improve.h"
#include "rules/synthesis.h"

enum { FIELDS = 2, FLAG_BITS = 2 };

typedef struct {
  coverage *coverage; /* `reaching` holds the examples that the list leaves to its fallback */
  rule_vector conjuncts;
  uint32_t *chosen;  /* the conjuncts that start this run come first */
  size_t *starts;    /* of each feature's genes; the last is their number */
  uint32_t fallback; /* the class for which the agents proposed nothing */
  int64_t price;
} covering;

static size_t field_size(const covering *run, uint32_t index) {
  return FLAG_BITS + run->coverage->data->columns[index].plane_count;
}

static size_t gene_count(const covering *run) {
  return run->starts[run->coverage->data->terms->feature_count];
}

static void put_bit(limb *chromosome, size_t gene, bool value) {
  if (bits_get(chromosome, gene) != value)
    bits_flip(chromosome, gene);
}

/* A negated condition takes the second field and another the first, unless that is taken. The
   fields that the conjunct does not use hold random conditions. */
static void seed(void *context, uint32_t index, uint32_t member, limb *chromosome, rng *random) {
  const covering *run = context;
  const rule *encoded = &run->conjuncts.at[run->chosen[member % run->conjuncts.size]];
  (void)index;
  breed_draw(chromosome, gene_count(run), NULL, random);
  for (uint32_t i = 0; i < run->coverage->data->terms->feature_count; i++)
    for (size_t field = 0; field < FIELDS; field++)
      put_bit(chromosome, run->starts[i] + field * field_size(run, i), false);
  for (const condition *each = encoded->conditions; each < encoded->conditions + encoded->size;
       each++) {
    size_t size = field_size(run, each->feature), start = run->starts[each->feature];
    bool negated = each->form == FORM_OUTSIDE;
    bool second = negated != bits_get(chromosome, start + negated * size);
    start += second * size;
    size_t value = 1 | (size_t)negated << 1 | (size_t)each->bin << FLAG_BITS;
    for (size_t bit = 0; bit < size; bit++)
      put_bit(chromosome, start + bit, value >> bit & 1);
  }
}

static rule decode(const covering *run, const limb *chromosome) {
  const scheme *terms = run->coverage->data->terms;
  rule decoded = {0};
  for (uint32_t i = 0; i < terms->feature_count; i++)
    for (size_t start = run->starts[i]; start < run->starts[i + 1]; start += field_size(run, i)) {
      if (!bits_get(chromosome, start) || decoded.size == run->coverage->settings->max_conditions)
        continue;
      uint32_t bin = 0;
      for (size_t bit = field_size(run, i); bit-- > FLAG_BITS;)
        bin = 2 * bin + bits_get(chromosome, start + bit);
      bin %= MAX(1, feature_splits(&terms->features[i]));
      rule_add(&decoded, terms, split_at(i, bin, bits_get(chromosome, start + 1)));
    }
  return decoded;
}

/* Gives the rule the heaviest class that it covers, and returns that weight less the others'. */
static int64_t gain(const covering *run, rule *next) {
  coverage *coverage = run->coverage;
  examples_covered(coverage->data, next, coverage->reaching, coverage->covered);
  next->class = coverage_weigh_classes(coverage, coverage->covered);
  if (!next->size || next->class == run->fallback)
    return 0;
  return 2 * coverage->class_weights[next->class] - coverage_weigh(coverage, coverage->covered);
}

static void score(void *context, uint32_t index, const limb *chromosomes, uint32_t count,
                  double *fitness) {
  const covering *run = context;
  (void)index;
  for (uint32_t i = 0; i < count; i++) {
    job_poll();
    rule each = decode(run, chromosomes + i * bits_limbs(gene_count(run)));
    int64_t worth = gain(run, &each) - run->price * each.size;
    fitness[i] = (double)MAX(worth, 0);
  }
}

/* One run. The history is that of the first. */
static bool breed_rule(covering *run, group *all, int64_t errors, rng *random, rule *best) {
  const induce_settings *settings = all->settings;
  pool *scratch = pool_child(all->memory);
  uint32_t size = (uint32_t)MIN(MAX(run->conjuncts.size, 2), tuning.conjunct_population);
  rng_sample(random, run->chosen, (uint32_t)run->conjuncts.size, size);
  ga_problem problem = {.genes = gene_count(run), .context = run, .seed = seed, .score = score};
  ga_settings breed = {.agents = 1,
                       .population = size,
                       .crossover = settings->crossover,
                       .bit_mutation = settings->mutation / (double)problem.genes,
                       .selection = SELECT_PROPORTIONAL,
                       .elitist = true,
                       .seed = rng_word(random)};
  ga *society =
      ga_create(scratch, &problem, &breed, thread_pool_create(scratch, 1), &thread_transport);
  bool first = !all->outcome->history.size;
  for (uint32_t generation = 0;; generation++) {
    *best = decode(run, ga_best(society, 0));
    const int64_t *weights = run->coverage->class_weights;
    int64_t mended = gain(run, best) > 0 ? weights[best->class] - weights[run->fallback] : 0;
    if (first)
      group_record(all, errors - mended);
    if (generation == settings->generations || coverage_expired(run->coverage))
      break;
    ga_step(society);
  }
  bool gains = ga_best_fitness(society, 0) > 0;
  pool_clear(scratch);
  return gains;
}

rule_list synthesize_conjuncts(group *all) {
  coverage *coverage = all->joint;
  uint32_t features = coverage->data->terms->feature_count;
  covering run = {coverage, group_pool(all), .starts = NEW(all->memory, size_t, features + 1)};
  run.fallback = coverage_weigh_classes(coverage, coverage->data->all);
  run.price = all->price;
  run.chosen = NEW(all->memory, uint32_t, run.conjuncts.size);
  for (uint32_t i = 0; i < run.conjuncts.size; i++)
    run.chosen[i] = i;
  for (uint32_t i = 0; i < features; i++)
    run.starts[i + 1] = run.starts[i] + FIELDS * field_size(&run, i);
  rng random = rng_stream(all->settings->seed, 0);
  rule_list list = {0};
  for (rule next;; list_insert(coverage->memory, &list, list.rules.size, next)) {
    int64_t errors = assess_list(coverage, &list);
    if (!run.conjuncts.size)
      group_record(all, errors);
    if (!run.conjuncts.size || list.rules.size == all->settings->max_rules ||
        (list.rules.size && coverage_expired(coverage)) ||
        !breed_rule(&run, all, errors, &random, &next))
      return list;
  }
}
