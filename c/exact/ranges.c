/* An end is pushed outwards a digit at a time, from the highest. Every revision that is met on the
   way widens the ranges of all the quantities. To treat both ends alike, the least code is sought
   as the greatest _reach_ with its digits inverted. */
#include "exact/ranges.h"

#include "base/job.h"
#include "base/tuning.h"
#include "exact/inquiry.h"
#include "exact/prover.h"

typedef struct {
  uint32_t width;
  size_t first;     /* of its digits, among those of a case */
  int64_t reach[2]; /* the greatest so far, or -1 */
  int64_t limit[2]; /* none is greater */
} extent;

typedef struct {
  inquiry *inquiry;
  uint32_t cases;
  size_t count, digit_count;
  extent *extents;
  wire *digits; /* of each case in turn, in the inquiry's view */
} surveyor;

const lists *digits_to_watch(pool *owner, const program *source, const code_range *ranges,
                             size_t count) {
  lists *watched = NEW(owner, lists, 1);
  for (size_t i = 0; i < count; i++) {
    quantity parts = quantity_parts(source, ranges[i].atom);
    for (uint32_t place = 0; place < parts.width; place++) {
      PUSH(owner, watched->items, parts.digits[place]);
      lists_close(owner, watched);
    }
  }
  return watched;
}

static int64_t reach_of(const extent *each, uint32_t end, int64_t code) {
  return end == GREATEST ? code : ((int64_t)1 << each->width) - 1 - code;
}

static surveyor start(pool *owner, const view *lanes, bool cheapest_only, const code_range *ranges,
                      size_t count) {
  const program *source = lanes->compiled->source;
  surveyor self = {.inquiry = inquiry_create(owner, lanes, cheapest_only),
                   .cases = lanes->known.case_count,
                   .count = count,
                   .extents = NEW(owner, extent, count)};
  for (size_t i = 0; i < count; i++) {
    extent *each = &self.extents[i];
    *each = (extent){.width = quantity_parts(source, ranges[i].atom).width,
                     .first = self.digit_count,
                     .reach = {-1, -1}};
    each->limit[LEAST] = reach_of(each, LEAST, ranges[i].from);
    each->limit[GREATEST] =
        (int64_t)grid_last_code(source->grids[source->atoms[ranges[i].atom].input]);
    self.digit_count += each->width;
  }
  const view *view = self.inquiry->view;
  self.digits = NEW(owner, wire, self.cases * self.digit_count);
  for (const penalty *term = view->penalties.at; term < view->penalties.at + view->penalties.size;
       term++)
    if (term->size == 0)
      self.digits[term->index * self.digit_count + term->constraint] = term->signal;
  return self;
}

static void note_codes(surveyor *self) {
  relaxation *relaxation = self->inquiry->relaxation;
  const wire *digit = self->digits;
  for (uint32_t which = 0; which < self->cases; which++)
    for (extent *each = self->extents; each < self->extents + self->count; each++) {
      int64_t code = 0;
      for (uint32_t place = 0; place < each->width; place++)
        code |= (int64_t)(evaluator_value(relaxation->evaluator, *digit++) & 1) << place;
      for (uint32_t end = LEAST; end <= GREATEST; end++)
        if (reach_of(each, end, code) <= each->limit[end])
          each->reach[end] = MAX(each->reach[end], reach_of(each, end, code));
    }
  relaxation->formula->work += self->cases * self->digit_count;
}

/* Whether the reach is at least `bound` in a case, as a wire of the solver's network. */
static wire reaches(const surveyor *self, const extent *each, uint32_t end, uint32_t which,
                    int64_t bound) {
  const relaxation *relaxation = self->inquiry->relaxation;
  const wire *digits = self->digits + which * self->digit_count + each->first;
  wire enough = WIRE_TRUE;
  for (uint32_t place = 0; place < each->width; place++)
    enough = (bound >> place & 1 ? net_and : net_or)(relaxation->code->net, enough,
                                                     wire_image(relaxation->image, digits[place]) ^
                                                         (end == LEAST));
  return bound >> each->width ? WIRE_FALSE : enough;
}

/* Returns VERDICT_NO, and lowers the limit, unless it has found a reach of `bound` or more. */
static verdict try_bound(surveyor *self, extent *each, uint32_t end, int64_t bound) {
  encoder *code = self->inquiry->relaxation->code;
  wire anywhere = WIRE_FALSE;
  for (uint32_t which = 0; which < self->cases; which++) {
    wire enough = reaches(self, each, end, which, bound);
    wire too_far =
        end == LEAST ? reaches(self, each, end, which, each->limit[end] + 1) : WIRE_FALSE;
    anywhere = net_or(code->net, anywhere, net_and(code->net, enough, too_far ^ 1));
  }
  literal target = encode(code, anywhere);
  while (each->reach[end] < bound) {
    verdict found = inquiry_seek(self->inquiry, &target, 1, false);
    if (found == VERDICT_NO)
      each->limit[end] = bound - 1;
    if (found != VERDICT_YES)
      return found;
    note_codes(self);
  }
  return VERDICT_YES;
}

/* Most quantities either have one value or may have any, which the first two bounds settle. Returns
   false at the time limit. */
static bool push_end(surveyor *self, extent *each, uint32_t end) {
  for (uint32_t tried = 0; each->reach[end] < each->limit[end]; tried++) {
    int64_t next = each->reach[end] + 1, limit = each->limit[end];
    int64_t place = next == limit ? 0 : 63 - __builtin_clzll((uint64_t)(next ^ limit));
    int64_t bound = tried == 0 ? next : tried == 1 ? limit : limit >> place << place;
    if (try_bound(self, each, end, bound) == VERDICT_UNKNOWN)
      return false;
  }
  return true;
}

verdict find_ranges(pool *owner, const view *lanes, bool cheapest_only, bool both_ends,
                    code_range *ranges, size_t count, uint64_t *work) {
  surveyor self = start(owner, lanes, cheapest_only, ranges, count);
  verdict some = inquiry_begin(self.inquiry);
  if (some == VERDICT_YES)
    note_codes(&self);
  for (size_t i = 0; some == VERDICT_YES && i < count; i++)
    for (uint32_t end = LEAST; end <= (both_ends ? GREATEST : LEAST); end++) {
      extent *each = &self.extents[i];
      if (!push_end(&self, each, end))
        return VERDICT_UNKNOWN;
      ranges[i].ends[end] = each->reach[end] < 0 ? -1 : reach_of(each, end, each->reach[end]);
    }
  *work += self.inquiry->relaxation->formula->work;
  return some;
}

int64_t cost_of_leaving(pool *owner, const view *lanes, code_range range, uint64_t *work) {
  surveyor self = start(owner, lanes, true, &range, 1);
  relaxation *relaxation = self.inquiry->relaxation;
  prover *prover = prover_create(owner, relaxation, NULL);
  sat_allow(relaxation->formula, tuning.witness_work);
  bool fits = prover_cheapest(prover, INT64_MAX) == VERDICT_YES;
  int64_t least = prover_lower_bound(prover);
  wire beyond[2];
  for (uint32_t end = LEAST; end <= GREATEST; end++)
    beyond[end] =
        reaches(&self, self.extents, end, 0, reach_of(self.extents, end, range.ends[end]) + 1);
  encode_true(relaxation->code, net_any(relaxation->code->net, beyond, 2));
  fits = fits && prover_cheapest(prover, INT64_MAX) == VERDICT_YES;
  *work += relaxation->formula->work;
  return fits ? prover_lower_bound(prover) - least : INT64_MAX;
}
