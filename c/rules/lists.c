/* Synthesis in which an individual is a whole decision list.

   A gene stands for one conjunct of one agent: gene i * agents + a is conjunct i of agent a. A
   chromosome is the list of the conjuncts whose genes are set, in the order of their places, so
   crossover mixes the rules of two lists, and mutation adds or removes a rule. What Learn makes
   of a list is written back as new conjuncts of the agent, which the others get to know at the end
   of the generation. */
#include <math.h>
#include <string.h>

#include "base/tuning.h"
#include "ga/ga.h"
#include "rules/improve.h"
#include "rules/price.h"
#include "rules/synthesis.h"

enum { MOST_CONJUNCTS = 1 << 18 /* that all agents add by learning */ };

typedef struct {
  group *all;
  size_t genes, limbs;
  limb *known;      /* the genes of the shared conjuncts */
  rule_list *lists; /* a draft for each agent */
  limb *drafts;     /* and a chromosome */
} breeding;

static const rule *conjunct_of(const group *all, size_t gene) {
  const agent *maker = &all->agents[gene % all->size];
  size_t index = gene / all->size;
  return index < maker->shared.size ? &maker->shared.at[index]
                                    : &maker->fresh.at[index - maker->shared.size];
}

/* An agent knows only the examples of its rank. */
static int64_t price_on(const group *all, const coverage *coverage) {
  double share = (double)coverage->total_weight / (double)all->joint->total_weight;
  return (int64_t)price_for_more((double)all->price, share);
}

/* Returns the weight of the list's errors. */
static int64_t decode(const breeding *run, coverage *coverage, const limb *chromosome,
                      rule_list *list) {
  list->rules.size = list->fallback = 0;
  EACH_BIT (gene, chromosome, run->limbs) {
    PUSH(coverage->memory, list->rules, *conjunct_of(run->all, gene));
  }
  rules_sort(&list->rules);
  if (list->rules.size > coverage->settings->max_rules)
    shorten_list(coverage, list);
  return assess_list(coverage, list);
}

static bool say_the_same(const rule *one, const rule *other) {
  rule first = rule_canonical(one), second = rule_canonical(other);
  return first.class == second.class && first.size == second.size &&
         memcmp(first.conditions, second.conditions, sizeof first.conditions) == 0;
}

/* Rules that Learn left alone keep their genes. If the agent has too few genes left for the others,
   the chromosome stays as it was. */
static void encode(breeding *run, uint32_t index, const rule_list *list, limb *chromosome) {
  agent *maker = &run->all->agents[index];
  size_t stride = run->all->size;
  if ((maker->shared.size + maker->fresh.size + list->rules.size) * stride > run->genes)
    return;
  limb *before = run->drafts + index * run->limbs;
  bits_copy(before, chromosome, run->limbs);
  bits_clear(chromosome, run->limbs);
  bool *kept = NEW(maker->own->memory, bool, list->rules.size);
  EACH_BIT (gene, before, run->limbs) {
    const rule *old = conjunct_of(run->all, gene);
    for (size_t i = 0; i < list->rules.size; i++)
      if (list->rules.at[i].place == old->place && !kept[i] &&
          say_the_same(&list->rules.at[i], old)) {
        kept[i] = true;
        bits_set(chromosome, gene);
      }
  }
  for (size_t i = 0; i < list->rules.size; i++)
    if (!kept[i]) {
      bits_set(chromosome, (maker->shared.size + maker->fresh.size) * stride + index);
      PUSH(maker->own->memory, maker->fresh, list->rules.at[i]);
    }
  pool_release(kept);
}

/* Conditions are at first cheaper or dearer than they should be, which gets a list out of a rut. */
static void learn(void *context, uint32_t index, limb *chromosome, limb *touched, rng *random) {
  breeding *run = context;
  coverage *coverage = run->all->agents[index].own;
  rule_list *list = &run->lists[index];
  (void)touched;
  decode(run, coverage, chromosome, list);
  improve_list(coverage, list, price_on(run->all, coverage), tuning.least_price + rng_unit(random),
               tuning.learning_rounds, random);
  encode(run, index, list, chromosome);
}

/* A first list is all that the agent proposed. */
static void seed(void *context, uint32_t index, uint32_t member, limb *chromosome, rng *random) {
  breeding *run = context;
  const group *all = run->all;
  const agent *maker = &all->agents[index];
  (void)member;
  for (size_t i = 0; i < maker->shared.size; i++)
    bits_set(chromosome, i * all->size + index);
  if (all->settings->lamarck > 0) {
    rule_list *list = &run->lists[index];
    decode(run, maker->own, chromosome, list);
    list->fallback = maker->fallback;
    improve_list(maker->own, list, price_on(all, maker->own), tuning.first_price, 1, random);
    encode(run, index, list, chromosome);
  }
}

static void score(void *context, uint32_t index, const limb *chromosomes, uint32_t count,
                  double *fitness) {
  breeding *run = context;
  coverage *coverage = run->all->agents[index].own;
  rule_list *list = &run->lists[index];
  for (uint32_t i = 0; i < count; i++) {
    int64_t errors = decode(run, coverage, chromosomes + i * run->limbs, list);
    fitness[i] = -(double)(errors + list_price(list, price_on(run->all, coverage)));
  }
}

static const limb *known_genes(void *context, uint32_t index) {
  (void)index;
  return ((const breeding *)context)->known;
}

static void publish(breeding *run) {
  group *all = run->all;
  group_share(all);
  for (uint32_t index = 0; index < all->size; index++)
    for (size_t i = 0; i < all->agents[index].shared.size; i++)
      bits_set(run->known, i * all->size + index);
}

typedef struct {
  rule_list list, draft;
  double cost;
  int64_t errors;
} champion;

/* Judges the agents' best lists by the examples of all. */
static void crown(const breeding *run, const ga *society, champion *best) {
  coverage *joint = run->all->joint;
  for (uint32_t i = 0; i < run->all->size; i++) {
    int64_t errors = decode(run, joint, ga_best(society, i), &best->draft);
    double cost = (double)(errors + list_price(&best->draft, run->all->price));
    if (cost < best->cost) {
      list_copy(joint->memory, &best->list, &best->draft);
      best->cost = cost;
      best->errors = errors;
    }
  }
  group_record(run->all, best->errors);
}

static size_t count_genes(const group *all) {
  const induce_settings *settings = all->settings;
  double learned = (settings->generations + 1.0) * settings->population * settings->max_rules;
  size_t most = 0;
  for (uint32_t i = 0; i < all->size; i++)
    most = MAX(most, all->agents[i].shared.size);
  return (most + (size_t)fmin(learned, (double)MOST_CONJUNCTS / all->size)) * all->size;
}

rule_list synthesize_lists(group *all) {
  const induce_settings *settings = all->settings;
  breeding run = {all, count_genes(all), .lists = NEW(all->memory, rule_list, all->size)};
  run.limbs = bits_limbs(run.genes);
  run.known = NEW(all->memory, limb, run.limbs);
  run.drafts = NEW(all->memory, limb, all->size * run.limbs);
  ga_problem problem = {.genes = run.genes,
                        .context = &run,
                        .seed = seed,
                        .score = score,
                        .learn = learn,
                        .own_genes = known_genes};
  ga_settings breed = {.agents = all->size,
                       .population = settings->population,
                       .crossover = settings->crossover,
                       .mutation = settings->mutation,
                       .lamarck = settings->lamarck,
                       .selection = SELECT_TOURNAMENT,
                       .elitist = true,
                       .seed = settings->seed};
  ga *society = ga_create(all->memory, &problem, &breed, all->threads, all->link);
  champion best = {.cost = INFINITY};
  for (uint32_t generation = 0;; generation++) {
    publish(&run);
    crown(&run, society, &best);
    if (generation == settings->generations || coverage_expired(all->joint))
      return best.list;
    ga_step(society);
  }
}
