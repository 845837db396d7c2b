#include "exact/consequences.h"

#include "base/job.h"
#include "base/tuning.h"
#include "eval/redundancy.h"
#include "exact/diagram_attempts.h"
#include "exact/family_clauses.h"
#include "exact/improvements.h"
#include "exact/minimal.h"
#include "exact/prover.h"
#include "network/flat.h"

typedef struct {
  pool *owner, *scratch;
  const view *view;
  relaxation *relaxation;
  improvements *improvements; /* NULL if every model of the formula is minimal */
  diagram_attempts attempts;
  bool wanted;
  limb *found;
  literal *targets;   /* for each conjunction */
  u32_vector pending; /* those that have not been found */
  limb *proposed, *pruned, *minimal;
} inquiry;

static void name_targets(inquiry *self, uint32_t count, uint32_t cases) {
  const view *view = self->view;
  encoder *code = self->relaxation->code;
  wire *anywhere = NEW(self->scratch, wire, count);
  uint32_t *open_cases = NEW(self->scratch, uint32_t, count);
  for (const penalty *term = view->penalties.at; term < view->penalties.at + view->penalties.size;
       term++)
    if (term->size == 0) {
      wire signal = wire_image(self->relaxation->image, term->signal) ^ !self->wanted;
      anywhere[term->constraint] = net_or(code->net, anywhere[term->constraint], signal);
      open_cases[term->constraint]++;
    }
  /* A view leaves out a signal that is false whatever is revised. */
  for (uint32_t i = 0; i < count; i++)
    if (!self->wanted && open_cases[i] < cases) {
      bits_set(self->found, i);
    } else if (anywhere[i] != WIRE_FALSE) {
      self->targets[i] = encode(code, anywhere[i]);
      PUSH(self->owner, self->pending, i);
    }
  pool_clear(self->scratch);
}

static void note_values(inquiry *self, const limb *chromosome) {
  const view *view = self->view;
  evaluator *evaluator = self->relaxation->evaluator;
  evaluator_run_block(evaluator, chromosome, 0);
  for (const penalty *term = view->penalties.at; term < view->penalties.at + view->penalties.size;
       term++)
    if (term->size == 0 && (evaluator_value(evaluator, term->signal) & 1) == self->wanted)
      bits_set(self->found, term->constraint);
  size_t kept = 0;
  for (size_t i = 0; i < self->pending.size; i++)
    if (!bits_get(self->found, self->pending.at[i]))
      self->pending.at[kept++] = self->pending.at[i];
  self->pending.size = kept;
}

/* Genes are first dropped under the same witness, which gives the more general lesson. Returns
   false if the time ran out. */
static bool examine_candidate(inquiry *self) {
  const view *view = self->view;
  bits_copy(self->proposed, self->relaxation->candidate, view->limbs);
  if (!self->improvements) {
    note_values(self, self->proposed);
    return true;
  }
  bits_copy(self->pruned, self->proposed, view->limbs);
  drop_redundant_genes(self->relaxation->evaluator, self->scratch, self->pruned);
  bits_copy(self->minimal, self->pruned, view->limbs);
  if (!make_minimal(view, NULL, self->scratch, self->minimal, UNLIMITED))
    return false;
  pool_clear(self->scratch);
  self->relaxation->formula->work += tuning.solver_copy_work * view->net->nodes.size;
  forbid_members(self->improvements, self->pruned, self->minimal);
  forbid_improvement(self->improvements, self->proposed, self->pruned);
  bool improved = forbid_improvement(self->improvements, self->pruned, self->minimal);
  note_values(self, improved ? self->minimal : self->pruned);
  return true;
}

/* Once there is a diagram, the solver proposes nothing but minimal revisions. */
static verdict propose(inquiry *self, const literal *assumptions, size_t count) {
  sat *formula = self->relaxation->formula;
  for (;;) {
    if (self->improvements && formula->work >= self->attempts.due) {
      const family *all =
          attempt_diagram(&self->attempts, self->scratch, self->view, formula->work);
      if (all) {
        relaxation_keep_to(self->relaxation, self->scratch, all);
        self->improvements = NULL;
      }
      pool_clear(self->scratch);
    }
    sat_allow(formula, self->improvements
                           ? self->attempts.due - MIN(self->attempts.due, formula->work)
                           : UNLIMITED);
    verdict found = sat_solve(formula, assumptions, count, -1);
    if (found == VERDICT_YES ? relaxation_confirm(self->relaxation, false)
                             : found == VERDICT_NO || job_expired())
      return found;
  }
}

/* One target is required. The solver tries new variables first, and false, so each of the others is
   given one that leans it towards holding too. */
static verdict seek_target(inquiry *self, bool greedy) {
  sat *formula = self->relaxation->formula;
  literal_vector clause = {0};
  literal first = sat_variable(formula);
  PUSH(self->scratch, clause, -first);
  for (size_t i = 0; i < self->pending.size; i++) {
    literal target = self->targets[self->pending.at[i]];
    PUSH(self->scratch, clause, target);
    if (greedy) {
      literal waived = sat_variable(formula);
      CLAUSE(formula, waived, target);
    }
  }
  sat_clause(formula, clause.at, clause.size);
  literal last = formula->variables;
  verdict found = propose(self, &first, 1);
  for (literal used = first; used <= last; used++)
    CLAUSE(formula, used == first ? -used : used);
  pool_clear(self->scratch);
  return found;
}

static verdict keep_to_cheapest(inquiry *self) {
  prover *prover = prover_create(self->owner, self->relaxation, NULL);
  verdict found = prover_cheapest(prover, INT64_MAX);
  literal_vector required = {0};
  if (found == VERDICT_YES)
    prover_assume_cheapest(prover, &required);
  for (size_t i = 0; i < required.size; i++)
    CLAUSE(self->relaxation->formula, required.at[i]);
  return found;
}

/* A member that reaches no constraint is in no minimal revision, whatever else reads it. */
static view *without_idle_members(pool *owner, const view *flat) {
  bool *cone = net_cone(flat->net, owner, view_roots(owner, flat), flat->violations);
  limb *kept = NEW(owner, limb, flat->member_limbs);
  EACH_BIT (gene, flat->relevant, flat->member_limbs)
    if (cone[node_of(gene_wire((uint32_t)gene))])
      bits_set(kept, gene);
  return view_restrict(owner, flat, kept);
}

verdict find_possible(pool *owner, const view *lanes, bool cheapest_only, bool wanted,
                      limb *found) {
  const view *view =
      view_with_tapes(owner, without_idle_members(owner, view_flatten(owner, lanes, true)));
  uint32_t count = lists_count(lanes->known.watched);
  inquiry self = {.owner = owner,
                  .scratch = pool_child(owner),
                  .view = view,
                  .relaxation = relaxation_create(owner, view, NULL),
                  .wanted = wanted,
                  .targets = NEW(owner, literal, count),
                  .proposed = NEW(owner, limb, view->limbs),
                  .pruned = NEW(owner, limb, view->limbs),
                  .minimal = NEW(owner, limb, view->limbs)};
  self.found = found;
  name_targets(&self, count, lanes->known.case_count);
  if (!cheapest_only || subset_may_tie(view, view->relevant))
    self.improvements = improvements_create(owner, self.relaxation);
  verdict some = cheapest_only ? keep_to_cheapest(&self) : relaxation_solve(self.relaxation);
  verdict more = some;
  for (uint32_t idle = 0; more == VERDICT_YES;) {
    size_t before = self.pending.size;
    if (!examine_candidate(&self))
      return VERDICT_UNKNOWN;
    idle = self.pending.size + 1 < before ? 0 : idle + 1;
    job_report("%zu of %u literals are undecided", self.pending.size, count);
    more = self.pending.size ? seek_target(&self, !(idle & (idle - 1))) : VERDICT_NO;
  }
  return more == VERDICT_UNKNOWN ? more : some;
}
