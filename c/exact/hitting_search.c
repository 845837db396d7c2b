/* Each round searches depth first for all that costs no more than a threshold. A node has the cores
   that its genes do not hit, and bounds the rest of the cost by a few subgradient steps from its
   parent's multipliers, as in subgradient.c. Genes whose reduced cost would pass the threshold are
   ruled out below it. */
#include "exact/hitting_search.h"

#include <math.h>

#include "base/job.h"
#include "base/ranked.h"
#include "base/tuning.h"
#include "exact/evident.h"

enum { MOST_GENES = 64 };

/* Far more than the share of a sum that rounding can add. */
#define ROUNDING 1e-9

typedef struct {
  lists cores; /* without the genes that are ruled out */
  VECTOR(double) multipliers, slopes;
  uint32_t seen;    /* of the pool's */
  u32_vector genes; /* of its cores, each once */
  VECTOR(ranked) children;
} level;

struct hitting_search {
  pool *owner;
  relaxation *relaxation;
  const view *view;
  lists cores;
  revision_list found;    /* revisions, of which some have others for subsets */
  VECTOR(bool) closed;    /* for each, whether it has been given or seen to have a subset */
  u32_vector *found_with; /* for each gene */
  u32_vector held;        /* for each revision found, how many of its genes are chosen */
  VECTOR(ranked) ready;   /* those up to the threshold of the last whole round, cheapest first */
  size_t next_ready;
  level levels[MOST_GENES + 1];
  limb *chosen;
  bool *ruled_out;
  u32_vector trail; /* of the genes that are ruled out */
  double *reduced;
  literal_vector assumptions;
  uint32_t *gene_of;           /* by variable */
  int64_t complete, threshold; /* all is found up to the first; this round goes to the second */
  double rise;
  uint64_t last_round; /* its work */
  bool too_deep;
  bool branched;    /* this round has got past the root */
  bool cut, failed; /* the threshold has pruned something; the round cannot be finished */
};

hitting_search *hitting_search_create(pool *owner, relaxation *relaxation) {
  const view *view = relaxation->view;
  uint32_t genes = view->compiled->source->gene_count;
  hitting_search *self = NEW(owner, hitting_search, 1);
  *self =
      (hitting_search){.owner = owner,
                       .relaxation = relaxation,
                       .view = view,
                       .found.owner = owner,
                       .found_with = NEW(owner, u32_vector, genes),
                       .chosen = NEW(owner, limb, view->limbs),
                       .ruled_out = NEW(owner, bool, genes),
                       .reduced = NEW(owner, double, genes),
                       .gene_of = NEW(owner, uint32_t, (size_t)relaxation->formula->variables + 1),
                       .complete = -1,
                       .cut = true,
                       .rise = INFINITY};
  EACH_BIT (gene, view->relevant, view->member_limbs) {
    self->gene_of[relaxation_gene(relaxation, gene)] = (uint32_t)gene;
    self->rise = fmin(self->rise, tuning.first_rise * (double)gene_cost(view, gene));
  }
  u32_vector evident = view->unflattened ? (u32_vector){0} : evident_cores(owner, view);
  for (size_t i = 0; i < evident.size; i++)
    if (evident.at[i] == END_OF_SET)
      lists_close(owner, &self->cores);
    else
      PUSH(owner, self->cores.items, evident.at[i]);
  return self;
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
  self->relaxation->formula->work += self->found_with[gene].size;
  return covers;
}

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
}

void hitting_search_exclude(hitting_search *self, const limb *revision) {
  note_revision(self, revision, true);
}

bool hitting_search_has_given_up(const hitting_search *self) {
  return self->too_deep;
}

/* Returns whether the pool has gained a core that the chosen genes do not hit. */
static bool ask_solver(hitting_search *self) {
  relaxation *relaxation = self->relaxation;
  literal_vector *core = &self->assumptions;
  core->size = 0;
  EACH_BIT (gene, self->view->relevant, self->view->member_limbs)
    if (!bits_get(self->chosen, gene))
      PUSH(self->owner, *core, -relaxation_gene(relaxation, gene));
  verdict found;
  do
    found = sat_solve(relaxation->formula, core->at, core->size, -1);
  while (found == VERDICT_YES && !relaxation_confirm(relaxation, true));
  self->failed |= found == VERDICT_UNKNOWN;
  if (found == VERDICT_YES)
    note_revision(self, relaxation->candidate, false);
  if (found != VERDICT_NO)
    return false;
  core->size = sat_core(relaxation->formula, core->at, core->size);
  for (size_t i = 0; i < core->size; i++)
    PUSH(self->owner, self->cores.items, self->gene_of[-core->at[i]]);
  lists_close(self->owner, &self->cores);
  return true;
}

/* Passes a core on to a level unless it is hit. Returns false if it can no longer be. */
static bool take_core(hitting_search *self, level *here, const lists *cores, uint32_t core,
                      double multiplier, int64_t room) {
  u32_vector *items = &here->cores.items;
  size_t start = items->size;
  bool dear = false;
  self->relaxation->formula->work += 2 * (uint64_t)lists_size(cores, core);
  EACH_ITEM (gene, cores, core) {
    if (bits_get(self->chosen, *gene)) {
      items->size = start;
      return true;
    }
    if (!self->ruled_out[*gene] && self->view->costs[*gene] <= room)
      PUSH(self->owner, *items, *gene);
    dear |= self->view->costs[*gene] > room;
  }
  self->cut |= dear;
  lists_close(self->owner, &here->cores);
  PUSH(self->owner, here->multipliers, multiplier);
  return items->size > start;
}

/* Returns false if nothing below the node is left to find. */
static bool gather_cores(hitting_search *self, level *here, const level *parent, int64_t room) {
  here->cores.items.size = here->cores.bounds.size = here->multipliers.size = 0;
  for (uint32_t core = 0; parent && core < lists_count(&parent->cores); core++)
    if (!take_core(self, here, &parent->cores, core, parent->multipliers.at[core], room))
      return false;
  here->seen = parent ? parent->seen : 0;
  do
    for (; here->seen < lists_count(&self->cores); here->seen++)
      if (!take_core(self, here, &self->cores, here->seen, 0, room))
        return false;
  while (!here->multipliers.size && ask_solver(self));
  return here->multipliers.size;
}

static double evaluate(hitting_search *self, level *here) {
  double bound = 0, *reduced = self->reduced;
  for (size_t i = 0; i < here->genes.size; i++)
    reduced[here->genes.at[i]] = (double)self->view->costs[here->genes.at[i]];
  for (uint32_t core = 0; core < here->multipliers.size; core++) {
    double multiplier = here->multipliers.at[core];
    bound += multiplier;
    if (multiplier > 0)
      EACH_ITEM (gene, &here->cores, core)
        reduced[*gene] -= multiplier;
  }
  double size = bound;
  for (size_t i = 0; i < here->genes.size; i++)
    bound += fmin(0, reduced[here->genes.at[i]]);
  self->relaxation->formula->work += here->cores.items.size + 2 * here->genes.size;
  return bound - ROUNDING * (2 * size - bound);
}

/* Returns false if the multipliers are at their best. */
static bool step(hitting_search *self, level *here, double rise) {
  double norm = 0;
  RESERVE(self->owner, here->slopes, here->multipliers.size);
  for (uint32_t core = 0; core < here->multipliers.size; core++) {
    double slope = 1;
    EACH_ITEM (gene, &here->cores, core)
      slope -= self->reduced[*gene] < 0;
    here->slopes.at[core] = slope < 0 && here->multipliers.at[core] == 0 ? 0 : slope;
    norm += here->slopes.at[core] * here->slopes.at[core];
  }
  for (uint32_t core = 0; norm > 0 && core < here->multipliers.size; core++)
    here->multipliers.at[core] =
        fmax(0, here->multipliers.at[core] + rise / norm * here->slopes.at[core]);
  self->relaxation->formula->work += here->cores.items.size;
  return norm > 0;
}

static double find_bound(hitting_search *self, level *here, int64_t room, uint32_t steps) {
  here->genes.size = 0;
  for (size_t i = 0; i < here->cores.items.size; i++)
    self->reduced[here->cores.items.at[i]] = 0;
  for (size_t i = 0; i < here->cores.items.size; i++)
    if (self->reduced[here->cores.items.at[i]]++ == 0)
      PUSH(self->owner, here->genes, here->cores.items.at[i]);
  double bound = evaluate(self, here), length = tuning.node_step;
  for (uint32_t i = 0;
       i < steps && bound <= (double)room &&
       step(self, here, length * ((1 + tuning.node_overshoot) * (double)room - bound));
       i++) {
    double before = bound;
    bound = evaluate(self, here);
    length *= bound < before ? tuning.node_step_decay : 1;
  }
  return bound;
}

static void rule_out(hitting_search *self, uint32_t gene) {
  self->ruled_out[gene] = true;
  PUSH(self->owner, self->trail, gene);
}

/* The genes that are left of the core that has the fewest, the likeliest first. */
static void list_children(hitting_search *self, level *here) {
  uint32_t best = 0, fewest = UINT32_MAX;
  for (uint32_t core = 0; core < here->multipliers.size; core++) {
    uint32_t left = 0;
    EACH_ITEM (gene, &here->cores, core)
      left += !self->ruled_out[*gene];
    best = left < fewest ? core : best;
    fewest = MIN(fewest, left);
  }
  here->children.size = 0;
  RESERVE(self->owner, here->children, 1);
  EACH_ITEM (gene, &here->cores, best)
    PUSH(self->owner, here->children, (ranked){-self->reduced[*gene], 0, *gene});
  ranked_sort(here->children.at, here->children.size);
}

// NOLINTNEXTLINE(misc-no-recursion): at most MOST_GENES deep
static void explore(hitting_search *self, uint32_t depth, int64_t room) {
  level *here = &self->levels[depth];
  job_poll();
  self->too_deep |= depth == MOST_GENES;
  self->failed |= sat_exhausted(self->relaxation->formula) || self->too_deep;
  if (self->failed || !gather_cores(self, here, depth ? here - 1 : NULL, room))
    return;
  double spare =
      (double)room - find_bound(self, here, room, depth ? tuning.node_steps : tuning.root_steps);
  size_t start = self->trail.size;
  for (size_t i = 0; i < here->genes.size; i++)
    if (fmax(0, self->reduced[here->genes.at[i]]) > spare)
      rule_out(self, here->genes.at[i]);
  self->cut |= self->trail.size > start;
  list_children(self, here);
  for (size_t i = 0; i < here->children.size && !self->failed; i++) {
    uint32_t gene = here->children.at[i].index;
    if (self->ruled_out[gene])
      continue;
    self->branched = true;
    if (!choose(self, gene, true))
      explore(self, depth + 1, room - self->view->costs[gene]);
    choose(self, gene, false);
    rule_out(self, gene);
  }
  while (self->trail.size > start)
    self->ruled_out[self->trail.at[--self->trail.size]] = false;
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

/* The threshold rises so that each round takes about twice the work of the last. Rounds that the
   root's bound settles tell nothing of that. */
static bool search_round(hitting_search *self, int64_t limit) {
  uint64_t start = self->relaxation->formula->work;
  self->threshold = (int64_t)fmin((double)self->complete + 1 + self->rise, 0x1p61);
  self->threshold = MIN(self->threshold, limit - 1);
  self->cut = self->failed = self->branched = false;
  explore(self, 0, self->threshold);
  if (self->failed) {
    self->cut = true;
    self->rise /= 2;
    return false;
  }
  uint64_t work = self->relaxation->formula->work - start;
  if (self->branched)
    self->rise *= 2 * work < 3 * self->last_round ? tuning.rise_growth
                  : work > 3 * self->last_round   ? 1 / tuning.rise_growth
                                                  : 1;
  else
    self->rise = fmax(self->rise, tuning.least_rise * (double)self->threshold);
  self->last_round = work;
  self->complete = self->threshold;
  self->ready.size = self->next_ready = 0;
  RESERVE(self->owner, self->ready, 1);
  for (uint32_t which = 0; which < self->closed.size; which++) {
    int64_t cost = self->found.costs.at[which];
    if (!self->closed.at[which] && cost <= self->complete)
      PUSH(self->owner, self->ready, (ranked){-(double)(cost >> 32), (uint32_t)cost, which});
  }
  ranked_sort(self->ready.at, self->ready.size);
  return true;
}

verdict hitting_search_next(hitting_search *self, int64_t limit, limb *revision) {
  for (;;) {
    while (self->next_ready < self->ready.size) {
      uint32_t which = self->ready.at[self->next_ready++].index;
      bool open = !self->closed.at[which] && !has_subset(self, which);
      self->closed.at[which] = true;
      if (!open)
        continue;
      bits_clear(revision, self->view->limbs);
      revision_list_get(&self->found, which, revision);
      return self->found.costs.at[which] < limit ? VERDICT_YES : VERDICT_NO;
    }
    if (!self->cut || self->complete >= limit - 1)
      return VERDICT_NO;
    if (!search_round(self, limit))
      return VERDICT_UNKNOWN;
  }
}
