#include "exact/probe_choice.h"

#include <math.h>

#include "base/job.h"
#include "base/ranked.h"
#include "base/tuning.h"
#include "eval/fit.h"
#include "eval/settle.h"
#include "exact/prover.h"
#include "network/flat.h"

typedef struct {
  pool *scratch, *solving;
  const compiled_program *compiled;
  const probing *given;
  const limb *noise;
  limb *used;             /* the noise, and the genes of the rivals */
  int64_t cheapest_noise; /* INT64_MAX / 2 if there is none */
  double cost_scale;
  uint64_t work;
} assessor;

/* What the cheapest of the chromosome's neighbours by noise costs more than its members do, if that
   needs no excuses. */
static int64_t try_single_noise(assessor *self, evaluator *evaluator, const limb *chromosome) {
  const view *view = evaluator->view;
  u32_vector genes = {0}, bounds = {0};
  PUSH(self->solving, bounds, 0);
  for (size_t i = 0; i < view->genes.size; i++)
    if (view->genes.at[i] < self->compiled->source->gene_count &&
        bits_get(self->noise, view->genes.at[i])) {
      PUSH(self->solving, genes, view->genes.at[i]);
      PUSH(self->solving, bounds, (uint32_t)genes.size);
    }
  double *violations = NEW(self->solving, double, genes.size);
  fit_count_violations(evaluator, chromosome,
                       (variants){(uint32_t)genes.size, bounds.at, bounds.at + 1, genes.at},
                       violations);
  int64_t least = INT64_MAX;
  for (size_t i = 0; i < genes.size; i++)
    least = violations[i] == 0 ? MIN(least, gene_cost(view, genes.at[i])) : least;
  return least;
}

/* The exact cost, if it is below `known`. */
static int64_t ask_solver(assessor *self, const view *whole, const limb *members, int64_t known) {
  scope given = {.case_count = 1, .assumed = members};
  const view *view = view_restrict(
      self->solving, view_create(self->solving, self->compiled, whole->all_cases, given),
      self->noise);
  const struct view *flat = view_with_tapes(self->solving, view_flatten(self->solving, view, true));
  relaxation *relaxation = relaxation_create(self->solving, flat, NULL);
  prover *prover = prover_create(self->solving, relaxation, NULL);
  sat_allow(relaxation->formula, tuning.witness_work);
  bool cheaper = prover_cheapest(prover, known) == VERDICT_YES;
  self->work +=
      relaxation->formula->work + tuning.solver_copy_work * self->compiled->net->nodes.size;
  return cheaper ? prover_lower_bound(prover) : known;
}

/* INT64_MAX if the rival cannot fit. A witness is sought by the solver whatever that takes, since
   the rival may need one to fit at all; noise of several genes only while there is work to spare.
 */
static int64_t cost_of_fitting(assessor *self, evaluator *evaluator, const limb *members,
                               limb *chromosome) {
  const view *view = evaluator->view;
  bits_copy(chromosome, members, view->member_limbs);
  if (!settle_block(evaluator, chromosome, 0, 1, &(rng){0}))
    return 0;
  bool witness_is_best = list_live(evaluator, 1, &(live_list){0}) <= tuning.tried_unobservables;
  int64_t cost = self->cheapest_noise < INT64_MAX / 2
                     ? try_single_noise(self, evaluator, chromosome)
                     : INT64_MAX;
  if (!excuse_block(evaluator, chromosome, 0, 1))
    cost = MIN(cost, view_cost(view, chromosome) - view_member_cost(view, chromosome));
  bool noise_is_best = cost <= (view->free.size ? 1 : 2) * self->cheapest_noise ||
                       self->cheapest_noise == INT64_MAX / 2;
  if (!witness_is_best || (!noise_is_best && self->work < tuning.noise_work))
    cost = ask_solver(self, view, members, cost);
  pool_clear(self->solving);
  return cost;
}

/* For each rival in turn, its cost with each outcome. */
static int64_t *cost_outcomes(assessor *self, probe_gain probe, size_t count) {
  const probing *given = self->given;
  int64_t *costs = NEW(self->scratch, int64_t, given->rival_count * count);
  for (size_t o = 0; o < count; o++) {
    uint32_t outcome = given->probes.observables[given->probes.first[probe.probe] + o];
    const view *whole =
        view_create(self->scratch, self->compiled,
                    probed_case(self->scratch, self->compiled, given, probe.which, outcome),
                    (scope){.case_count = 1});
    const view *view =
        view_with_tapes(self->scratch, view_restrict(self->scratch, whole, self->used));
    evaluator *evaluator = evaluator_create(self->scratch, view);
    limb *chromosome = NEW(self->scratch, limb, view->limbs);
    for (size_t r = 0; r < given->rival_count; r++)
      costs[r * count + o] =
          cost_of_fitting(self, evaluator, given->rivals[r].chromosome, chromosome);
    self->work += evaluator->work + tuning.solver_copy_work * self->compiled->net->nodes.size;
  }
  return costs;
}

static probe_choice assess(assessor *self, pool *owner, probe_gain probe) {
  const probing *given = self->given;
  size_t count = probe_outcomes(&given->probes, probe.probe);
  probe_choice made = {probe.probe, probe.which, 0, NEW(owner, double, count)};
  const int64_t *costs = cost_outcomes(self, probe, count);
  double *weights = NEW(self->scratch, double, count);
  for (size_t r = 0; r < given->rival_count; r++, costs += count) {
    int64_t least = INT64_MAX;
    double total = 0;
    for (size_t o = 0; o < count; o++)
      least = MIN(least, costs[o]);
    for (size_t o = 0; o < count; o++)
      total += weights[o] = costs[o] > least && costs[o] == INT64_MAX
                                ? 0
                                : exp((double)(least - costs[o]) / self->cost_scale);
    for (size_t o = 0; o < count; o++) {
      made.chances[o] += given->rivals[r].share * weights[o] / total;
      made.gain -= given->rivals[r].share * surprise(weights[o] / total);
    }
  }
  for (size_t o = 0; o < count; o++)
    made.gain += surprise(made.chances[o]);
  pool_clear(self->scratch);
  return made;
}

static assessor start(pool *owner, const compiled_program *compiled, const probing *given,
                      const limb *noise, double cost_scale) {
  size_t limbs = bits_limbs(compiled->source->gene_count);
  assessor self = {pool_child(owner),       pool_child(owner), compiled,   given, noise,
                   NEW(owner, limb, limbs), INT64_MAX / 2,     cost_scale, 0};
  bits_copy(self.used, noise, limbs);
  for (size_t r = 0; r < given->rival_count; r++)
    mpn_ior_n(self.used, self.used, given->rivals[r].chromosome, (mp_size_t)limbs);
  EACH_BIT (gene, noise, limbs)
    self.cheapest_noise = MIN(self.cheapest_noise, compiled->source->costs[gene]);
  return self;
}

/* All probes are worked out while that is cheap. After that only those are that promise more than
   the best has, until a larger effort has been spent. */
probe_choice choose_probe(pool *owner, const compiled_program *compiled, const probing *given,
                          const double *costs, const limb *noise, double cost_scale) {
  if (!given->probes.count)
    return (probe_choice){0};
  assessor self = start(owner, compiled, given, noise, cost_scale);
  probe_gains gains = screen_probes(owner, compiled, given);
  ranked *order = NEW(owner, ranked, gains.size);
  for (uint32_t i = 0; i < gains.size; i++)
    order[i] = (ranked){noticeable(gains.at[i].gain) / costs[gains.at[i].probe], 0, i};
  ranked_sort(order, gains.size);
  bool exact = !compiled->free_count && self.cheapest_noise == INT64_MAX / 2;
  probe_choice best = {0};
  double most = 0;
  for (size_t i = 0; i < (exact ? MIN(gains.size, 1) : gains.size); i++) {
    if (self.work > tuning.noise_work &&
        (order[i].merit <= most || (best.chances && self.work > tuning.probing_work)))
      break;
    probe_choice tried = assess(&self, owner, gains.at[order[i].index]);
    if (tried.gain / costs[tried.probe] > most + NOTICEABLE / costs[tried.probe]) {
      best = tried;
      most = tried.gain / costs[tried.probe];
    }
  }
  return best;
}
