#include "exact/consequences.h"

#include "base/job.h"
#include "exact/inquiry.h"

typedef struct {
  inquiry *inquiry;
  bool wanted;
  limb *found;
  u32_vector pending;     /* the conjunctions that have not been found */
  literal_vector targets; /* of those */
} survey;

static void name_targets(survey *self, uint32_t count, uint32_t cases) {
  const inquiry *asking = self->inquiry;
  const view *view = asking->view;
  encoder *code = asking->relaxation->code;
  wire *anywhere = NEW(asking->scratch, wire, count);
  uint32_t *open_cases = NEW(asking->scratch, uint32_t, count);
  for (const penalty *term = view->penalties.at; term < view->penalties.at + view->penalties.size;
       term++)
    if (term->size == 0) {
      wire signal = wire_image(asking->relaxation->image, term->signal) ^ !self->wanted;
      anywhere[term->constraint] = net_or(code->net, anywhere[term->constraint], signal);
      open_cases[term->constraint]++;
    }
  /* A view leaves out a signal that is false whatever is revised. */
  for (uint32_t i = 0; i < count; i++)
    if (!self->wanted && open_cases[i] < cases) {
      bits_set(self->found, i);
    } else if (anywhere[i] != WIRE_FALSE) {
      literal target = encode(code, anywhere[i]);
      PUSH(asking->owner, self->targets, target);
      PUSH(asking->owner, self->pending, i);
    }
  pool_clear(asking->scratch);
}

static void note_values(survey *self) {
  const view *view = self->inquiry->view;
  const evaluator *evaluator = self->inquiry->relaxation->evaluator;
  for (const penalty *term = view->penalties.at; term < view->penalties.at + view->penalties.size;
       term++)
    if (term->size == 0 && (evaluator_value(evaluator, term->signal) & 1) == self->wanted)
      bits_set(self->found, term->constraint);
  size_t kept = 0;
  for (size_t i = 0; i < self->pending.size; i++)
    if (!bits_get(self->found, self->pending.at[i])) {
      self->targets.at[kept] = self->targets.at[i];
      self->pending.at[kept++] = self->pending.at[i];
    }
  self->pending.size = self->targets.size = kept;
}

verdict find_possible(pool *owner, const view *lanes, bool cheapest_only, bool wanted,
                      limb *found) {
  uint32_t count = lists_count(lanes->known.watched);
  survey self = {.inquiry = inquiry_create(owner, lanes, cheapest_only), .wanted = wanted};
  self.found = found;
  name_targets(&self, count, lanes->known.case_count);
  verdict some = inquiry_begin(self.inquiry), more = some;
  for (uint32_t idle = 0; more == VERDICT_YES;) {
    size_t before = self.pending.size;
    note_values(&self);
    idle = self.pending.size + 1 < before ? 0 : idle + 1;
    job_report("%zu of %u literals are undecided", self.pending.size, count);
    more = self.pending.size ? inquiry_seek(self.inquiry, self.targets.at, self.targets.size,
                                            !(idle & (idle - 1)))
                             : VERDICT_NO;
  }
  return more == VERDICT_UNKNOWN ? more : some;
}
