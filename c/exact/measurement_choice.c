#include "exact/measurement_choice.h"

#include "base/job.h"
#include "base/ranked.h"
#include "base/rng.h"
#include "base/tuning.h"
#include "exact/ranges.h"

typedef struct {
  const rival *rival;
  code_range *ranges; /* of each meter, in each case in turn */
} prediction;

typedef struct {
  pool *owner, *scratch;
  const compiled_program *compiled;
  const probing *given;
  const meter *meters;
  size_t count;
  const limb *noise;
  double cost_scale;
  VECTOR(prediction) predictions;
  double weight; /* of their rivals */
  uint64_t work;
} assessor;

/* A rival in one case, in which nothing else may be revised but `free`. */
static const view *view_of_rival(assessor *self, const rival *rival, uint32_t which,
                                 const limb *free, const code_range *ranges, size_t count) {
  const compiled_program *compiled = self->compiled;
  scope known = {.case_count = 1,
                 .assumed = rival->chromosome,
                 .watched = digits_to_watch(self->scratch, compiled->source, ranges, count)};
  const case_list *one = probed_case(self->scratch, compiled, self->given, which, UINT32_MAX);
  const view *whole = view_create(self->scratch, compiled, one, known);
  self->work += tuning.solver_copy_work * compiled->net->nodes.size;
  return view_restrict(self->scratch, whole,
                       free ? free : NEW(self->scratch, limb, whole->member_limbs));
}

static void predict(assessor *self, const rival *rival) {
  code_range *all = NEW(self->owner, code_range, self->count * self->given->cases.count);
  for (uint32_t which = 0; which < self->given->cases.count; which++) {
    code_range *ranges = all + which * self->count;
    for (size_t i = 0; i < self->count; i++)
      ranges[i].atom = self->meters[i].atom;
    const view *view = view_of_rival(self, rival, which, NULL, ranges, self->count);
    if (find_ranges(self->scratch, view, true, true, ranges, self->count, &self->work) !=
        VERDICT_YES)
      job_abort(ABORT_OVERDUE);
    pool_clear(self->scratch);
  }
  PUSH(self->owner, self->predictions, (prediction){rival, all});
  self->weight += rival->share;
}

/* The heaviest come first, and ties in no order. */
static void predict_all(assessor *self) {
  const probing *given = self->given;
  ranked *order = NEW(self->owner, ranked, given->rival_count);
  for (uint32_t r = 0; r < given->rival_count; r++)
    order[r] = (ranked){given->rivals[r].share, (uint32_t)rng_mix(r), r};
  ranked_sort(order, given->rival_count);
  for (size_t r = 0;
       r < given->rival_count && (r < tuning.fewest_rivals || self->work < tuning.measuring_work);
       r++) {
    job_report("predicting the quantities under revision %zu", r + 1);
    predict(self, &given->rivals[order[r].index]);
  }
}

static double chance_outside(assessor *self, const prediction *each, uint32_t which,
                             code_range range) {
  const view *view = view_of_rival(self, each->rival, which, self->noise, &range, 1);
  int64_t cost = cost_of_leaving(self->scratch, view, range, &self->work);
  pool_clear(self->scratch);
  return cost == INT64_MAX ? 0 : 1 / (1 + exp((double)cost / self->cost_scale));
}

/* The codes at which an outcome starts, in order, and last the one after the greatest. */
static ranked *list_cuts(assessor *self, size_t place, int64_t values, size_t *count) {
  ranked *cuts = NEW(self->owner, ranked, 2 * self->predictions.size + 2);
  size_t made = 0;
  for (size_t r = 0; r <= self->predictions.size; r++) {
    bool whole = r == self->predictions.size;
    const int64_t *ends =
        whole ? (int64_t[]){0, values - 1} : self->predictions.at[r].ranges[place].ends;
    for (int64_t end = LEAST; end <= GREATEST; end++)
      cuts[made++] = ranked_by_integer(ends[end] + end, 0);
  }
  ranked_sort(cuts, made);
  *count = made;
  return cuts;
}

static measurement_choice assess(assessor *self, size_t place, bool noisy) {
  const program *source = self->compiled->source;
  measurement_choice made = {.meter = (uint32_t)(place % self->count),
                             .which = (uint32_t)(place / self->count)};
  int64_t values =
      (int64_t)grid_last_code(source->grids[source->atoms[self->meters[made.meter].atom].input]) +
      1;
  size_t count = 0;
  ranked *cuts = list_cuts(self, place, values, &count);
  for (size_t i = 1; i < count; i++)
    if (ranked_integer(cuts[i - 1]) < ranked_integer(cuts[i]))
      PUSH(self->owner, made.outcomes,
           (interval){ranked_integer(cuts[i - 1]), ranked_integer(cuts[i]) - 1, 0});
  pool_release(cuts);
  for (const prediction *each = self->predictions.at;
       each < self->predictions.at + self->predictions.size; each++) {
    code_range range = each->ranges[place];
    int64_t inside = range.ends[GREATEST] - range.ends[LEAST] + 1;
    double stray = noisy && inside < values ? chance_outside(self, each, made.which, range) : 0;
    double share = each->rival->share / self->weight;
    for (interval *outcome = made.outcomes.at; outcome < made.outcomes.at + made.outcomes.size;
         outcome++) {
      bool within = outcome->least >= range.ends[LEAST] && outcome->least <= range.ends[GREATEST];
      double size = (double)(outcome->greatest - outcome->least + 1);
      double chance =
          within ? (1 - stray) * size / (double)inside : stray * size / (double)(values - inside);
      outcome->chance += share * chance;
      made.gain -= share * surprise(chance);
    }
  }
  for (size_t i = 0; i < made.outcomes.size; i++)
    made.gain += surprise(made.outcomes.at[i].chance);
  return made;
}

/* The cases list the observables that they set, and so the quantities that they have a reading of.
 */
static bool *find_read(const assessor *self) {
  const program *source = self->compiled->source;
  const case_list *cases = &self->given->cases;
  bool *read = NEW(self->owner, bool, self->count * cases->count);
  for (uint32_t which = 0; which < cases->count; which++) {
    bool *seen = NEW(self->scratch, bool, self->given->outcome_count);
    for (uint64_t i = cases->first[which]; i < cases->first[which + 1]; i++)
      seen[cases->observables[i]] = true;
    for (size_t i = 0; i < self->count; i++)
      read[which * self->count + i] =
          seen[source->atoms[quantity_parts(source, self->meters[i].atom).read / 2].input];
    pool_clear(self->scratch);
  }
  return read;
}

/* Noise is worked out for those that promise more without it than the best has, within an effort.
 */
measurement_choice choose_measurement(pool *owner, const compiled_program *compiled,
                                      const probing *given, const meter *meters, size_t count,
                                      const limb *noise, double cost_scale) {
  assessor self = {owner, pool_child(owner), compiled, given, meters, count,
                   noise, cost_scale,        .work = 0};
  const bool *read = find_read(&self);
  VECTOR(ranked) order = {0};
  for (uint32_t place = 0; place < count * given->cases.count; place++)
    if (!read[place])
      PUSH(owner, order, (ranked){.index = place});
  measurement_choice best = {0};
  if (!order.size)
    return best;
  predict_all(&self);
  for (ranked *each = order.at; each < order.at + order.size; each++) {
    job_poll();
    measurement_choice plain = assess(&self, each->index, false);
    each->merit = noticeable(plain.gain) / meters[plain.meter].cost;
    pool_release(plain.outcomes.at);
  }
  ranked_sort(order.at, order.size);
  bool noisy =
      compiled->excuses || !mpn_zero_p(noise, (mp_size_t)bits_limbs(compiled->source->gene_count));
  double most = 0;
  self.work = 0;
  for (size_t i = 0; i < order.size && order.at[i].merit > most &&
                     (!best.outcomes.size || self.work < tuning.probing_work);
       i++) {
    measurement_choice tried = assess(&self, order.at[i].index, noisy);
    if (noticeable(tried.gain) / meters[tried.meter].cost > most) {
      best = tried;
      most = noticeable(tried.gain) / meters[tried.meter].cost;
    }
  }
  best.some_rivals = self.predictions.size < given->rival_count;
  return best;
}
