/* Each round searches depth first for all that costs no more than a threshold. A node has the cores
   that its genes do not hit, which bound the rest of the cost. Genes whose reduced cost would pass
   the threshold are ruled out below it. */
#include "exact/hitting_search.h"

#include <math.h>

#include "base/job.h"
#include "base/ranked.h"
#include "base/tuning.h"
#include "eval/blame.h"
#include "exact/core_bound.h"
#include "exact/evident.h"

enum { MOST_GENES = 64, STEPS_PER_CLOCK = 256 };

typedef struct {
  core_bound open; /* the cores that are not hit, without the genes that are ruled out */
  uint32_t seen;   /* of the pool's */
  int64_t room;    /* what is left of the threshold */
  size_t trail;    /* its length on entry */
  VECTOR(ranked) children;
  size_t next; /* the child in hand */
} level;

struct hitting_search {
  pool *owner;
  const view *view;
  relaxation *relaxation;
  blame *blame; /* if there is no relaxation */
  lists cores;
  revision_list found;    /* revisions, of which some have others for subsets */
  VECTOR(bool) closed;    /* for each, whether it has been given or seen to have a subset */
  u32_vector *found_with; /* for each gene */
  u32_vector held;        /* for each revision found, how many of its genes are chosen */
  VECTOR(ranked) ready;   /* those that can be given, cheapest first */
  size_t next_ready;
  level levels[MOST_GENES + 1];
  uint32_t depth, deepest;
  bool in_round, entering; /* the second: the node at that depth has no children yet */
  limb *chosen;
  bool *ruled_out, *fitting;
  u32_vector trail, blamed; /* the first: of the genes that are ruled out */
  literal_vector assumptions;
  uint32_t *gene_of;           /* by variable */
  int64_t cheapest, grain;     /* the least of the genes' costs, and their common divisor */
  int64_t complete, threshold; /* all is found up to the first; this round goes to the second */
  double rise;
  uint64_t blame_steps; /* that have not been counted as work */
  uint64_t work, allowed, round_start, last_round;
  bool familiar; /* this round keeps to genes that are in a revision already */
  bool branched; /* this round has got past the root */
  bool cut;      /* the threshold has pruned something */
};

hitting_search *hitting_search_create(pool *owner, const view *view, relaxation *relaxation) {
  uint32_t genes = view->compiled->source->gene_count;
  hitting_search *self = NEW(owner, hitting_search, 1);
  *self = (hitting_search){.owner = owner,
                           .view = view,
                           .relaxation = relaxation,
                           .found.owner = owner,
                           .found_with = NEW(owner, u32_vector, genes),
                           .chosen = NEW(owner, limb, view->limbs),
                           .ruled_out = NEW(owner, bool, genes),
                           .fitting = NEW(owner, bool, genes),
                           .cheapest = INT64_MAX,
                           .complete = -1,
                           .cut = true};
  if (relaxation)
    self->gene_of = NEW(owner, uint32_t, (size_t)relaxation->formula->variables + 1);
  else
    self->blame = blame_create(owner, view, &self->blame_steps);
  limb grain = 0;
  EACH_BIT (gene, view->relevant, view->member_limbs) {
    limb cost = (limb)gene_cost(view, gene);
    if (relaxation)
      self->gene_of[relaxation_gene(relaxation, gene)] = (uint32_t)gene;
    self->cheapest = MIN(self->cheapest, (int64_t)cost);
    grain = grain ? mpn_gcd_1(&grain, 1, cost) : cost;
  }
  self->grain = MAX((int64_t)grain, 1);
  self->rise = tuning.first_rise * (double)self->cheapest;
  double *reduced = NEW(owner, double, genes);
  for (uint32_t depth = 0; depth <= MOST_GENES; depth++)
    self->levels[depth].open =
        (core_bound){.owner = owner, .costs = view->costs, .reduced = reduced};
  u32_vector evident = view->unflattened ? (u32_vector){0} : evident_cores(owner, view);
  for (size_t i = 0; i < evident.size; i++)
    if (evident.at[i] == END_OF_SET)
      lists_close(owner, &self->cores);
    else
      PUSH(owner, self->cores.items, evident.at[i]);
  return self;
}

hitting_progress hitting_search_progress(const hitting_search *self) {
  return (hitting_progress){self->work, self->complete + 1, self->deepest,
                            self->deepest == MOST_GENES};
}

/* Returns whether the chosen genes then have all those of a revision. */
static bool choose(hitting_search *self, uint32_t gene, bool chosen) {
  bool covers = false;
  bits_flip(self->chosen, gene);
  for (size_t i = 0; i < self->found_with[gene].size; i++) {
    uint32_t which = self->found_with[gene].at[i];
    self->held.at[which] += chosen ? 1 : UINT32_MAX;
    covers |= self->held.at[which] == lists_size(&self->found.members, which);
  }
  self->work += self->found_with[gene].size;
  return covers;
}

/* One that costs the least that is left is minimal, since all that are cheaper are known and the
   search passes over their supersets. So it need not wait for the end of the round. */
static void note_revision(hitting_search *self, const limb *revision, bool closed) {
  uint32_t which = revision_list_find(&self->found, self->view, revision), held = 0;
  if (which != NO_ITEM) {
    self->closed.at[which] |= closed;
    return;
  }
  revision_list_add(&self->found, self->view, revision);
  which = (uint32_t)self->closed.size;
  EACH_ITEM (gene, &self->found.members, which) {
    PUSH(self->owner, self->found_with[*gene], which);
    held += bits_get(self->chosen, *gene);
  }
  PUSH(self->owner, self->held, held);
  PUSH(self->owner, self->closed, closed);
  if (!closed && self->found.costs.at[which] <= self->complete + 1)
    PUSH(self->owner, self->ready, (ranked){.index = which});
}

void hitting_search_exclude(hitting_search *self, const limb *revision) {
  note_revision(self, revision, true);
}

/* On VERDICT_NO the pool has gained a core that the chosen genes do not hit. */
static verdict ask_solver(hitting_search *self) {
  relaxation *relaxation = self->relaxation;
  sat *formula = relaxation->formula;
  literal_vector *core = &self->assumptions;
  core->size = 0;
  EACH_BIT (gene, self->view->relevant, self->view->member_limbs)
    if (!bits_get(self->chosen, gene))
      PUSH(self->owner, *core, -relaxation_gene(relaxation, gene));
  uint64_t before = formula->work;
  sat_allow(formula, self->allowed - MIN(self->allowed, self->work));
  verdict found;
  do
    found = sat_solve(formula, core->at, core->size, -1);
  while (found == VERDICT_YES && !relaxation_confirm(relaxation, true));
  if (found == VERDICT_YES)
    note_revision(self, relaxation->candidate, false);
  if (found == VERDICT_NO) {
    core->size = sat_core(formula, core->at, core->size);
    for (size_t i = 0; i < core->size; i++)
      PUSH(self->owner, self->cores.items, self->gene_of[-core->at[i]]);
    lists_close(self->owner, &self->cores);
  }
  self->work += formula->work - before;
  return found;
}

/* Passes a core on to a level unless it is hit. Returns false if it can no longer be. */
static bool take_core(hitting_search *self, level *here, const lists *cores, uint32_t core,
                      double multiplier) {
  u32_vector *items = &here->open.cores.items;
  size_t start = items->size;
  bool dear = false;
  self->work += 2 * (uint64_t)lists_size(cores, core);
  EACH_ITEM (gene, cores, core) {
    if (bits_get(self->chosen, *gene)) {
      items->size = start;
      return true;
    }
    if (!self->ruled_out[*gene] && self->view->costs[*gene] <= here->room)
      PUSH(self->owner, *items, *gene);
    dear |= self->view->costs[*gene] > here->room;
  }
  self->cut |= dear;
  lists_close(self->owner, &here->open.cores);
  PUSH(self->owner, here->open.multipliers, multiplier);
  return items->size > start;
}

/* Of the genes that leave no room for another, it keeps only those that fit the blamed case. */
static void screen_last_genes(hitting_search *self, level *here) {
  u32_vector *core = &here->open.cores.items, *last = &self->blamed;
  size_t kept = last->size = 0;
  for (size_t i = 0; i < core->size; i++)
    if (here->room - self->view->costs[core->at[i]] < self->cheapest)
      PUSH(self->owner, *last, core->at[i]);
    else
      core->at[kept++] = core->at[i];
  self->cut |= last->size > 0;
  if (last->size)
    blame_try_additions(self->blame, self->chosen, *last, self->fitting);
  for (size_t i = 0; i < last->size; i++)
    if (self->fitting[i])
      core->at[kept++] = last->at[i];
  core->size = here->open.cores.bounds.at[1] = (uint32_t)kept;
}

/* Returns false if the chosen genes are a revision, or cannot be made one. */
static bool ask_evaluator(hitting_search *self, level *here) {
  bool alone = here->room / 2 < self->cheapest;
  self->blamed.size = 0;
  if (!blame_violation(self->blame, self->chosen, alone, &self->blamed)) {
    note_revision(self, self->chosen, false);
    return false;
  }
  self->cut |= alone;
  uint32_t bounds[] = {0, (uint32_t)self->blamed.size};
  if (!self->blamed.size || !take_core(self, here, &(lists){self->blamed, {bounds, 2, 2}}, 0, 0))
    return false;
  screen_last_genes(self, here);
  return here->open.cores.items.size;
}

/* VERDICT_NO if nothing below the node is left to find. */
static verdict gather_cores(hitting_search *self, level *here, const level *parent) {
  core_bound *open = &here->open;
  open->cores.items.size = open->cores.bounds.size = open->multipliers.size = 0;
  for (uint32_t core = 0; parent && core < lists_count(&parent->open.cores); core++)
    if (!take_core(self, here, &parent->open.cores, core, parent->open.multipliers.at[core]))
      return VERDICT_NO;
  for (here->seen = parent ? parent->seen : 0;;) {
    for (; here->seen < lists_count(&self->cores); here->seen++)
      if (!take_core(self, here, &self->cores, here->seen, 0))
        return VERDICT_NO;
    if (open->multipliers.size)
      return VERDICT_YES;
    if (self->blame)
      return ask_evaluator(self, here) ? VERDICT_YES : VERDICT_NO;
    verdict fits = ask_solver(self);
    if (fits != VERDICT_NO)
      return fits == VERDICT_YES ? VERDICT_NO : VERDICT_UNKNOWN;
  }
}

static void rule_out(hitting_search *self, uint32_t gene) {
  self->ruled_out[gene] = true;
  PUSH(self->owner, self->trail, gene);
}

/* The genes that are left of the core that has the fewest, the likeliest first: by reduced cost,
   and then by the revisions that have them already. */
static void list_children(hitting_search *self, level *here) {
  const core_bound *open = &here->open;
  uint32_t best = 0, fewest = UINT32_MAX;
  for (uint32_t core = 0; core < open->multipliers.size; core++) {
    uint32_t left = 0;
    EACH_ITEM (gene, &open->cores, core)
      left += !self->ruled_out[*gene];
    best = left < fewest ? core : best;
    fewest = MIN(fewest, left);
  }
  RESERVE(self->owner, here->children, 1);
  EACH_ITEM (gene, &open->cores, best)
    if (!self->ruled_out[*gene] && (!self->familiar || self->found_with[*gene].size))
      PUSH(self->owner, here->children,
           (ranked){-open->reduced[*gene], UINT32_MAX - (uint32_t)self->found_with[*gene].size,
                    *gene});
  ranked_sort(here->children.at, here->children.size);
}

/* Returns false if the solver ran out of work. */
static bool expand(hitting_search *self, level *here) {
  here->children.size = here->next = 0;
  here->trail = self->trail.size;
  verdict open = gather_cores(self, here, self->depth ? here - 1 : NULL);
  if (open != VERDICT_YES)
    return open == VERDICT_NO;
  uint32_t steps = here->open.multipliers.size == 1 ? 0
                   : self->depth                    ? tuning.node_steps
                                                    : tuning.root_steps;
  double spare = (double)here->room - core_bound_find(&here->open, here->room, steps, &self->work);
  for (size_t i = 0; i < here->open.genes.size; i++)
    if (fmax(0, here->open.reduced[here->open.genes.at[i]]) > spare)
      rule_out(self, here->open.genes.at[i]);
  self->cut |= self->trail.size > here->trail;
  list_children(self, here);
  return true;
}

static void pass_child(hitting_search *self, level *here) {
  uint32_t gene = here->children.at[here->next++].index;
  choose(self, gene, false);
  rule_out(self, gene);
}

static void enter_child(hitting_search *self, level *here) {
  uint32_t gene = here->children.at[here->next].index;
  self->branched = true;
  if (choose(self, gene, true)) {
    pass_child(self, here);
    return;
  }
  here[1].room = here->room - self->view->costs[gene];
  here[1].trail = self->trail.size;
  self->depth++;
  self->deepest = MAX(self->deepest, self->depth);
  self->entering = true;
}

static void leave_node(hitting_search *self) {
  while (self->trail.size > self->levels[self->depth].trail)
    self->ruled_out[self->trail.at[--self->trail.size]] = false;
  self->entering = false;
  self->in_round = self->depth > 0;
  if (self->depth)
    pass_child(self, &self->levels[--self->depth]);
}

static bool has_subset(hitting_search *self, uint32_t which) {
  EACH_ITEM (gene, &self->found.members, which)
    choose(self, *gene, true);
  bool found = false;
  EACH_ITEM (gene, &self->found.members, which)
    for (size_t i = 0; i < self->found_with[*gene].size; i++) {
      uint32_t other = self->found_with[*gene].at[i];
      found |= other != which && self->held.at[other] == lists_size(&self->found.members, other);
    }
  EACH_ITEM (gene, &self->found.members, which)
    choose(self, *gene, false);
  return found;
}

/* Dearer revisions are often made of the parts of cheaper ones. Where they can be given as soon as
   they are found, a quick round among those parts comes before the whole one. */
static void start_round(hitting_search *self, int64_t limit) {
  self->threshold = (int64_t)fmin((double)self->complete + 1 + self->rise, 0x1p61);
  self->threshold = MIN(MAX(self->threshold, self->complete + 1), limit - 1);
  self->threshold -= self->threshold % self->grain;
  self->levels[0].room = self->threshold;
  self->familiar = !self->familiar && self->closed.size && self->threshold == self->complete + 1;
  self->round_start = self->work;
  self->cut = self->branched = false;
  self->in_round = self->entering = true;
}

/* The threshold rises so that each round takes about twice the work of the last. Rounds that the
   root's bound settles tell nothing of that. */
static void finish_round(hitting_search *self) {
  uint64_t work = self->work - self->round_start;
  if (self->branched)
    self->rise *= 2 * work < 3 * self->last_round ? tuning.rise_growth
                  : work > 3 * self->last_round   ? 1 / tuning.rise_growth
                                                  : 1;
  else
    self->rise = fmax(self->rise, tuning.least_rise * (double)self->threshold);
  self->last_round = work;
  self->complete = self->threshold + self->grain - 1;
  self->ready.size = self->next_ready = 0;
  RESERVE(self->owner, self->ready, 1);
  for (uint32_t which = 0; which < self->closed.size; which++) {
    int64_t cost = self->found.costs.at[which];
    if (!self->closed.at[which] && cost <= self->complete + 1)
      PUSH(self->owner, self->ready, ranked_by_integer(cost, which));
  }
  ranked_sort(self->ready.at, self->ready.size);
}

/* A round that has aimed too high is given up for a lower one. */
static bool has_overshot(const hitting_search *self, int64_t limit) {
  uint64_t work = self->work - self->round_start;
  if (self->familiar)
    return work > self->last_round;
  return self->threshold > self->complete + 1 &&
         (self->threshold >= limit ||
          work > tuning.round_growth * self->last_round + tuning.core_work);
}

/* Returns false if the solver ran out of work. */
static bool take_step(hitting_search *self, int64_t limit) {
  level *here = &self->levels[self->depth];
  if (!self->in_round) {
    start_round(self, limit);
  } else if (has_overshot(self, limit)) {
    while (self->in_round)
      leave_node(self);
    self->cut = true;
    self->rise /= self->familiar ? 1 : 2;
  } else if (self->entering) {
    self->entering = !expand(self, here);
    self->work += tuning.pass_overhead + self->blame_steps / tuning.blame_work_divisor;
    self->blame_steps %= tuning.blame_work_divisor;
    return !self->entering;
  } else if (here->next < here->children.size) {
    enter_child(self, here);
  } else {
    leave_node(self);
    self->cut |= self->familiar;
    if (!self->in_round && !self->familiar)
      finish_round(self);
  }
  return true;
}

verdict hitting_search_next(hitting_search *self, int64_t limit, uint64_t work, limb *revision) {
  self->allowed = self->work + MIN(work, UNLIMITED - self->work);
  for (uint32_t steps = 1;; steps++) {
    while (self->next_ready < self->ready.size) {
      uint32_t which = self->ready.at[self->next_ready++].index;
      bool open = !self->closed.at[which] && (self->in_round || !has_subset(self, which));
      self->closed.at[which] = true;
      if (!open)
        continue;
      bits_clear(revision, self->view->limbs);
      revision_list_get(&self->found, which, revision);
      return self->found.costs.at[which] < limit ? VERDICT_YES : VERDICT_NO;
    }
    if (self->complete >= limit - 1 || (!self->in_round && !self->cut))
      return VERDICT_NO;
    job_poll();
    if (self->deepest == MOST_GENES || self->work >= self->allowed ||
        (steps % STEPS_PER_CLOCK == 0 && job_expired()) || !take_step(self, limit))
      return VERDICT_UNKNOWN;
  }
}
