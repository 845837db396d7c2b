/* Each constraint in turn is left out. If the others still have no revision, only those that the
   proof used are kept. If they have one, it violates that constraint alone, and a single flip often
   leads to a chromosome that violates one other alone, which is then needed too. That is model
   rotation (Belov and Marques-Silva, "Accelerating MUS extraction with recursive model rotation",
   2011), and it makes a long chain of constraints take linear time. */
#include "exact/needed.h"

#include "base/job.h"
#include "base/tuning.h"
#include "eval/flip_gains.h"
#include "eval/tape.h"
#include "exact/loop_formulas.h"
#include "network/flat.h"

/* The flips that have led away from a solver's model, and which to try next from each. */
typedef struct {
  uint32_t flipped, requirement, position;
} rotation;

typedef struct {
  pool *owner;
  const view *view;
  encoder *code;
  literal *selectors; /* of each constraint; 0 if it is not in the view */
  u32_vector open;    /* the constraints that are kept, and may not be needed */
  literal_vector assumptions;
  limb *kept, *needed;
  flip_gains *gains; /* NULL if the view has none */
  VECTOR(rotation) path;
} narrowing;

static void encode_constraints(narrowing *self) {
  const view *view = self->view;
  sat *formula = self->code->formula;
  wire *image = NEW(self->owner, wire, view->net->nodes.size);
  view_copy_case(view, 0, view->cone, self->code->net, image);
  for (uint32_t i = 0; i < view->violations; i++) {
    penalty term = view->penalties.at[i];
    if (!self->selectors[term.constraint]) {
      self->selectors[term.constraint] = sat_variable(formula);
      PUSH(self->owner, self->open, term.constraint);
      bits_set(self->kept, term.constraint);
    }
    literal violated = encode(self->code, wire_image(image, term.signal));
    CLAUSE(formula, -self->selectors[term.constraint], -violated);
  }
}

/* Assumes the open constraints, all or all but the last. Those that a refutation does not use go.
 */
static verdict try_open(narrowing *self, bool without_last) {
  sat *formula = self->code->formula;
  self->assumptions.size = 0;
  for (size_t i = 0; i + without_last < self->open.size; i++)
    PUSH(self->owner, self->assumptions, self->selectors[self->open.at[i]]);
  verdict found;
  sat_allow(formula,
            tuning.narrowing_work + tuning.core_work_per_node * self->view->net->nodes.size);
  do
    found = sat_solve(formula, self->assumptions.at, self->assumptions.size, -1);
  while (found == VERDICT_YES && refute_loops(self->code));
  if (found != VERDICT_NO)
    return found;
  size_t used = sat_core(formula, self->assumptions.at, self->assumptions.size), kept = 0;
  for (size_t i = 0; i < self->open.size; i++) {
    uint32_t constraint = self->open.at[i];
    if (kept < used && self->assumptions.at[kept] == self->selectors[constraint])
      self->open.at[kept++] = constraint;
    else
      bits_flip(self->kept, constraint);
  }
  self->open.size = kept;
  return found;
}

/* A violated requirement, if all that are belong to one constraint that is kept and not yet known
   to be needed, or to constraints that have gone. */
static uint32_t sole_violation(const narrowing *self) {
  const flip_gains *gains = self->gains;
  uint32_t found = NO_ITEM;
  for (size_t i = 0; i < MIN(gains->violated.size, tuning.rotation_violations); i++) {
    uint32_t index = gains->violated.at[i], constraint = gains->list->all.at[index].constraint;
    if (constraint != SEVERAL_CONSTRAINTS && !bits_get(self->kept, constraint))
      continue;
    if (constraint == SEVERAL_CONSTRAINTS || bits_get(self->needed, constraint) ||
        (found != NO_ITEM && gains->list->all.at[found].constraint != constraint))
      return NO_ITEM;
    found = index;
  }
  return gains->violated.size <= tuning.rotation_violations ? found : NO_ITEM;
}

static void mark_needed(narrowing *self, uint32_t constraint) {
  bits_set(self->needed, constraint);
  CLAUSE(self->code->formula, self->selectors[constraint]);
}

static void flip(narrowing *self, uint32_t gene) {
  flip_gains_flip(self->gains, gene);
  self->gains->raised.size = 0;
}

/* Returns a requirement that the solver's model violates, to rotate from, or NO_ITEM. */
static uint32_t load_model(narrowing *self) {
  const view *view = self->view;
  for (uint32_t gene = 0; gene < view->genes.size; gene++)
    if (self->gains->set[gene] != encoder_holds(self->code, gene_wire(view->genes.at[gene])))
      flip(self, gene);
  return sole_violation(self);
}

static void rotate(narrowing *self, uint32_t first) {
  const requirement_list *list = self->gains->list;
  for (PUSH(self->owner, self->path, (rotation){NO_ITEM, first, 0}); self->path.size;) {
    rotation *last = &self->path.at[self->path.size - 1];
    if (last->position == lists_size(&list->genes, last->requirement)) {
      if (last->flipped != NO_ITEM)
        flip(self, last->flipped);
      self->path.size--;
      continue;
    }
    uint32_t gene =
        list->genes.items.at[list->genes.bounds.at[last->requirement] + last->position++];
    job_poll();
    flip(self, gene);
    uint32_t next = sole_violation(self);
    if (next == NO_ITEM) {
      flip(self, gene);
    } else {
      mark_needed(self, list->all.at[next].constraint);
      PUSH(self->owner, self->path, (rotation){gene, next, 0});
    }
  }
}

static void close_needed(narrowing *self) {
  size_t kept = 0;
  for (size_t i = 0; i < self->open.size; i++)
    if (!bits_get(self->needed, self->open.at[i]))
      self->open.at[kept++] = self->open.at[i];
  self->open.size = kept;
}

static narrowing start(pool *owner, const view *whole) {
  const view *flat = view_with_tapes(owner, view_flatten(owner, whole, false));
  return (narrowing){.owner = owner,
                     .view = flat,
                     .code = encoder_create(owner, sat_create(owner), flat->net->genes),
                     .selectors = NEW(owner, literal, whole->compiled->source->constraint_count)};
}

/* The second formula has only the first one's core, and so do its gains. */
void find_needed_constraints(pool *owner, const compiled_program *compiled, const case_list *cases,
                             scope known, limb *kept, limb *needed) {
  size_t limbs = bits_limbs(compiled->source->constraint_count);
  narrowing self = {0};
  for (int round = 0; round < 2; round++) {
    self = start(owner, view_create(owner, compiled, cases, known));
    known.constraints = kept;
    self.kept = kept;
    self.needed = needed;
    bits_clear(kept, limbs);
    encode_constraints(&self);
    if (try_open(&self, false) != VERDICT_NO)
      return;
  }
  const requirement_list *list = requirements_of(owner, self.view);
  self.gains = list ? flip_gains_create(owner, list, NEW(owner, uint64_t, 1)) : NULL;
  for (verdict found; self.open.size && (found = try_open(&self, true)) != VERDICT_UNKNOWN;)
    if (found == VERDICT_YES) {
      uint32_t violated = self.gains ? load_model(&self) : NO_ITEM;
      mark_needed(&self, self.open.at[self.open.size - 1]);
      if (violated != NO_ITEM)
        rotate(&self, violated);
      close_needed(&self);
    }
}
