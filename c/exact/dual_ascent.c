/* The genes of reduced cost 0 are taken as set. While they leave a goal underived, a support set of
   that violation joins the pool, with the greatest multiplier that leaves no reduced cost negative.
   On graphs this is Wong's dual ascent ("A dual ascent approach for Steiner tree problems on a
   directed graph", 1984); the sets are the landmarks of planning (Helmert and Domshlak, 2009). */
#include <assert.h>

#include "base/job.h"
#include "base/tuning.h"
#include "exact/support_pool.h"

/* Reduced costs that are not whole are taken in so many parts of the bound. */
enum { FINENESS = 1 << 30 };

typedef struct {
  pool *owner, *scratch;
  const monotone_program *program;
  support_pool *supports;
  double unit;       /* the cost that 1 of slack stands for */
  int64_t paid;      /* the sum of the multipliers, in that unit */
  int64_t *slack;    /* the reduced costs */
  bool *derived;     /* for each atom */
  uint32_t *missing; /* for each rule, the atoms of its body that are not */
  uint32_t *mark,
      round; /* an atom is in the set being made, or behind it, if marked by its round */
  u32_vector pending, blocked;
  u32_vector trail; /* the atoms derived, in order */
  u32_vector taken; /* for each set that was not hit yet, a gene that its multiplier paid for */
} ascent;

static void derive(ascent *ascent, uint32_t first) {
  const monotone_program *program = ascent->program;
  for (PUSH(ascent->scratch, ascent->pending, first); ascent->pending.size;) {
    uint32_t atom = ascent->pending.at[--ascent->pending.size];
    if (ascent->derived[atom])
      continue;
    ascent->derived[atom] = true;
    PUSH(ascent->scratch, ascent->trail, atom);
    ascent->supports->work += 2 + 2 * (uint64_t)lists_size(&program->uses, atom);
    EACH_ITEM (rule, &program->uses, atom)
      if (!--ascent->missing[*rule])
        PUSH(ascent->scratch, ascent->pending, program->heads.at[*rule]);
  }
}

static void backtrack(ascent *ascent, size_t size) {
  while (ascent->trail.size > size) {
    uint32_t atom = ascent->trail.at[--ascent->trail.size];
    ascent->derived[atom] = false;
    EACH_ITEM (rule, &ascent->program->uses, atom)
      ascent->missing[*rule]++;
  }
}

static void add_gene(ascent *ascent, uint32_t gene) {
  if (ascent->mark[gene] != ascent->round)
    PUSH(ascent->owner, ascent->supports->sets.items, gene);
  ascent->mark[gene] = ascent->round;
}

static void close_set(ascent *ascent) {
  lists_close(ascent->owner, &ascent->supports->sets);
  PUSH(ascent->owner, ascent->supports->multipliers, 0);
}

static void raise_multiplier(ascent *ascent, uint32_t set) {
  support_pool *supports = ascent->supports;
  assert(lists_size(&supports->sets, set) > 0);
  int64_t least = INT64_MAX;
  EACH_ITEM (gene, &supports->sets, set)
    least = MIN(least, ascent->slack[*gene]);
  supports->multipliers.at[set] = (double)least * ascent->unit;
  ascent->paid += least;
  EACH_ITEM (gene, &supports->sets, set)
    if (!(ascent->slack[*gene] -= least) && !ascent->derived[*gene]) {
      PUSH(ascent->scratch, ascent->taken, *gene);
      derive(ascent, *gene);
    }
}

/* A goal whose rules each want one gene has one support set, whatever is set. */
static bool add_plain_set(ascent *ascent, uint32_t goal) {
  const monotone_program *program = ascent->program;
  const lists *bodies = &program->bodies;
  uint32_t first = program->first_rule.at[goal], end = program->first_rule.at[goal + 1];
  for (uint32_t rule = first; rule < end; rule++)
    if (lists_size(bodies, rule) != 1 ||
        bodies->items.at[bodies->bounds.at[rule]] >= program->genes)
      return false;
  ascent->round++;
  for (uint32_t rule = first; rule < end; rule++)
    add_gene(ascent, bodies->items.at[bodies->bounds.at[rule]]);
  close_set(ascent);
  return true;
}

/* The sets from the leaves inward: first each that shares at most one gene with those that are
   left. In that order the ascent loses nothing. The others follow as they stand. */
static u32_vector peel(ascent *ascent, const lists *sets, const lists *sets_of) {
  uint32_t count = lists_count(sets), genes = ascent->program->genes;
  uint32_t *left = NEW(ascent->scratch, uint32_t, genes),
           *shared = NEW(ascent->scratch, uint32_t, count);
  u32_vector order = {0};
  for (uint32_t gene = 0; gene < genes; gene++)
    left[gene] = lists_size(sets_of, gene);
  for (uint32_t set = 0; set < count; set++) {
    EACH_ITEM (gene, sets, set)
      shared[set] += left[*gene] > 1;
    if (shared[set] <= 1)
      PUSH(ascent->scratch, order, set);
  }
  for (size_t next = 0; next < order.size; next++)
    EACH_ITEM (gene, sets, order.at[next])
      if (--left[*gene] == 1)
        EACH_ITEM (set, sets_of, *gene)
          if (shared[*set] > 1 && --shared[*set] == 1)
            PUSH(ascent->scratch, order, *set);
  for (uint32_t set = 0; set < count; set++)
    if (shared[set] > 1)
      PUSH(ascent->scratch, order, set);
  return order;
}

/* The genes that were paid for, less those that are needless when looked at from last to first
   (Goemans and Williamson, "The primal-dual method for approximation algorithms", 1997). */
static limb *reverse_delete(const ascent *ascent, const lists *sets_of) {
  limb *cover = NEW(ascent->owner, limb, ascent->program->limbs);
  uint32_t *hits = NEW(ascent->scratch, uint32_t, lists_count(&ascent->supports->sets));
  for (size_t i = 0; i < ascent->taken.size; i++)
    EACH_ITEM (set, sets_of, ascent->taken.at[i])
      hits[*set]++;
  for (size_t i = ascent->taken.size; i-- > 0;) {
    uint32_t gene = ascent->taken.at[i];
    bool needed = false;
    EACH_ITEM (set, sets_of, gene)
      needed |= hits[*set] == 1;
    if (needed)
      bits_set(cover, gene);
    else
      EACH_ITEM (set, sets_of, gene)
        hits[*set]--;
  }
  return cover;
}

/* An atom of the body that is not derived, to be blamed for the rule: one that is blamed already,
   or else a gene, the dearest, so that the set's multiplier can be large. */
static uint32_t culprit_of(const ascent *ascent, uint32_t rule) {
  uint32_t culprit = NO_ATOM, genes = ascent->program->genes;
  EACH_ITEM (atom, &ascent->program->bodies, rule) {
    if (ascent->mark[*atom] == ascent->round)
      return *atom;
    if (!ascent->derived[*atom] &&
        (culprit == NO_ATOM ||
         (*atom < genes && (culprit >= genes || ascent->slack[*atom] > ascent->slack[culprit]))))
      culprit = *atom;
  }
  assert(culprit != NO_ATOM);
  return culprit;
}

/* A gene that was blamed beside another culprit may be needless. With all genes outside the set
   taken as set, each of the set's is tried, and stays only if it derives the goal (Haslum, Slaney
   and Thiebaux, "Minimal landmarks for optimal delete-free planning", 2012). */
static void minimise_set(ascent *ascent, uint32_t goal, size_t first) {
  u32_vector *items = &ascent->supports->sets.items;
  size_t start = ascent->trail.size, kept = first;
  for (uint32_t gene = 0; gene < ascent->program->genes; gene++)
    if (ascent->mark[gene] != ascent->round && !ascent->derived[gene])
      derive(ascent, gene);
  assert(!ascent->derived[goal]);
  for (size_t i = first; i < items->size; i++) {
    size_t before = ascent->trail.size;
    derive(ascent, items->at[i]);
    if (ascent->derived[goal]) {
      backtrack(ascent, before);
      items->at[kept++] = items->at[i];
    }
  }
  items->size = kept;
  backtrack(ascent, start);
}

/* Walks back from the goal through atoms that are not derived. Genes are blamed last, since a rule
   may yet turn out to depend on one of those atoms. */
static void add_support_set(ascent *ascent, uint32_t goal) {
  const monotone_program *program = ascent->program;
  ascent->round++;
  ascent->blocked.size = 0;
  for (PUSH(ascent->scratch, ascent->pending, goal); ascent->pending.size;) {
    uint32_t atom = ascent->pending.at[--ascent->pending.size];
    for (uint32_t rule = program->first_rule.at[atom]; rule < program->first_rule.at[atom + 1];
         rule++) {
      uint32_t culprit = culprit_of(ascent, rule);
      ascent->supports->work += tuning.rule_work;
      if (culprit < program->genes) {
        PUSH(ascent->scratch, ascent->blocked, rule);
      } else if (ascent->mark[culprit] != ascent->round) {
        ascent->mark[culprit] = ascent->round;
        PUSH(ascent->scratch, ascent->pending, culprit);
      }
    }
  }
  size_t first = ascent->supports->sets.items.size;
  for (size_t i = 0; i < ascent->blocked.size; i++) {
    uint32_t culprit = culprit_of(ascent, ascent->blocked.at[i]);
    if (culprit < program->genes)
      add_gene(ascent, culprit);
  }
  size_t size = ascent->supports->sets.items.size;
  if (size > first + 1 && ascent->supports->minimal_already < tuning.minimising_patience) {
    minimise_set(ascent, goal, first);
    bool shrunk = ascent->supports->sets.items.size < size;
    ascent->supports->minimal_already = shrunk ? 0 : ascent->supports->minimal_already + 1;
  }
  close_set(ascent);
}

static void ascend_on_derived_goals(ascent *ascent, u32_vector open, uint64_t end) {
  support_pool *supports = ascent->supports;
  while (open.size) {
    size_t kept = 0;
    for (size_t i = 0; i < open.size; i++) {
      if (supports->work > end)
        return;
      if (ascent->derived[open.at[i]])
        continue;
      job_poll();
      add_support_set(ascent, open.at[i]);
      raise_multiplier(ascent, lists_count(&supports->sets) - 1);
      open.at[kept++] = open.at[i];
    }
    open.size = kept;
  }
}

static void derive_what_is_free(ascent *ascent) {
  const monotone_program *program = ascent->program;
  for (uint32_t rule = 0; rule < program->heads.size; rule++)
    ascent->missing[rule] = lists_size(&program->bodies, rule);
  for (uint32_t rule = 0; rule < program->heads.size; rule++)
    if (!lists_size(&program->bodies, rule))
      derive(ascent, program->heads.at[rule]);
  for (uint32_t gene = 0; gene < program->genes; gene++)
    if (!ascent->slack[gene]) {
      PUSH(ascent->scratch, ascent->taken, gene);
      derive(ascent, gene);
    }
}

static ascent start(pool *scratch, support_pool *supports, double unit) {
  const monotone_program *program = supports->program;
  return (ascent){.owner = supports->owner,
                  .scratch = scratch,
                  .program = program,
                  .supports = supports,
                  .unit = unit,
                  .slack = NEW(scratch, int64_t, program->genes),
                  .derived = NEW(scratch, bool, program->atoms),
                  .missing = NEW(scratch, uint32_t, program->heads.size),
                  .mark = NEW(scratch, uint32_t, program->atoms)};
}

static void ascend_on_all_goals(ascent *ascent, uint64_t work) {
  derive_what_is_free(ascent);
  u32_vector goals = {0};
  for (uint32_t goal = ascent->program->genes; is_goal(ascent->program, goal); goal++)
    PUSH(ascent->scratch, goals, goal);
  ascend_on_derived_goals(ascent, goals, ascent->supports->work + work);
  pool_clear(ascent->scratch);
}

static void extend(support_pool *supports, pool *scratch, const double *reduced, double bound) {
  const monotone_program *program = supports->program;
  ascent ascent = start(scratch, supports, (bound + 1) / FINENESS);
  for (uint32_t gene = 0; gene < program->genes; gene++)
    ascent.slack[gene] = (int64_t)MIN(MAX(0, reduced[gene]) / ascent.unit, FINENESS);
  ascend_on_all_goals(&ascent, tuning.ascent_work);
}

void support_pool_extend(support_pool *supports, pool *scratch, const double *reduced) {
  extend(supports, scratch, reduced, (double)supports->lower_bound);
}

void support_pool_refute(support_pool *supports, pool *scratch, const limb *chromosome) {
  ascent ascent = start(scratch, supports, 0);
  for (uint32_t gene = 0; gene < supports->program->genes; gene++)
    ascent.slack[gene] = !bits_get(chromosome, gene);
  ascend_on_all_goals(&ascent, tuning.refutation_work);
}

static void resume(support_pool *supports, pool *scratch, const support_pool *kept) {
  const monotone_program *program = supports->program;
  double paid = 0;
  for (uint32_t gene = 0; gene < program->genes; gene++)
    supports->reduced[gene] = (double)program->costs[gene];
  for (uint32_t set = 0; set < lists_count(&kept->sets); set++) {
    EACH_ITEM (gene, &kept->sets, set) {
      PUSH(supports->owner, supports->sets.items, *gene);
      supports->reduced[*gene] -= kept->multipliers.at[set];
    }
    lists_close(supports->owner, &supports->sets);
    PUSH(supports->owner, supports->multipliers, kept->multipliers.at[set]);
    paid += kept->multipliers.at[set];
  }
  supports->resumed = true;
  extend(supports, scratch, supports->reduced, paid);
}

support_pool *support_pool_create(pool *owner, const monotone_program *program,
                                  const support_pool *kept) {
  support_pool *supports = NEW(owner, support_pool, 1);
  *supports = (support_pool){.owner = owner,
                             .program = program,
                             .reduced = NEW(owner, double, program->genes),
                             .usage = NEW(owner, double, program->genes)};
  pool *scratch = pool_child(owner);
  if (kept && !program->plain) {
    resume(supports, scratch, kept);
    return supports;
  }
  ascent ascent = start(scratch, supports, 1);
  for (uint32_t gene = 0; gene < program->genes; gene++)
    ascent.slack[gene] = program->costs[gene];
  derive_what_is_free(&ascent);
  u32_vector others = {0};
  for (uint32_t goal = program->genes; is_goal(program, goal); goal++)
    if (!add_plain_set(&ascent, goal))
      PUSH(scratch, others, goal);
  lists sets_of = lists_transpose(scratch, &supports->sets, program->genes);
  u32_vector order = peel(&ascent, &supports->sets, &sets_of);
  for (size_t i = 0; i < order.size; i++)
    raise_multiplier(&ascent, order.at[i]);
  if (program->plain)
    supports->cover = reverse_delete(&ascent, &sets_of);
  ascend_on_derived_goals(&ascent, others, supports->work + tuning.ascent_work);
  supports->lower_bound = ascent.paid;
  for (uint32_t gene = 0; gene < program->genes; gene++)
    supports->reduced[gene] = (double)ascent.slack[gene];
  pool_clear(scratch);
  return supports;
}
