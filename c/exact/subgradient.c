/* Lagrangian relaxation of hitting all the sets, as in Caprara, Fischetti and Toth, "A heuristic
   method for the set covering problem", 1999. A set's multiplier rises if no gene of negative
   reduced cost hits it, and falls if several do. */
#include <math.h>
#include <string.h>

#include "base/job.h"
#include "base/tuning.h"
#include "exact/support_pool.h"

/* Far more than the share of a sum that rounding can add. */
#define ROUNDING 1e-9

typedef struct {
  const monotone_program *program;
  lists sets_of;
  uint32_t count;
  pool *scratch;
  double *multipliers, *reduced;
  double *slopes;    /* of the bound, for each set */
  double *direction; /* of the steps: the slopes, smoothed so that the steps do not zigzag */
} relaxed_cover;

/* Sets the reduced costs and the slopes, and returns the bound. */
static double evaluate(const relaxed_cover *cover) {
  double bound = 0, size = 0;
  for (uint32_t set = 0; set < cover->count; set++) {
    bound += cover->multipliers[set];
    cover->slopes[set] = 1;
  }
  size = bound;
  for (uint32_t gene = 0; gene < cover->program->genes; gene++) {
    double paid = 0;
    EACH_ITEM (set, &cover->sets_of, gene)
      paid += cover->multipliers[*set];
    cover->reduced[gene] = (double)cover->program->costs[gene] - paid;
    if (cover->reduced[gene] < 0) {
      bound += cover->reduced[gene];
      size += paid;
      EACH_ITEM (set, &cover->sets_of, gene)
        cover->slopes[*set]--;
    }
  }
  return bound - ROUNDING * size;
}

/* Polyak's step, towards a bound that is higher by `rise`. */
static void step(const relaxed_cover *cover, double rise) {
  double norm = 0;
  for (uint32_t set = 0; set < cover->count; set++) {
    double *direction = &cover->direction[set];
    *direction = tuning.step_memory * *direction + (1 - tuning.step_memory) * cover->slopes[set];
    if (*direction > 0 || cover->multipliers[set] > 0)
      norm += *direction * *direction;
  }
  for (uint32_t set = 0; norm > 0 && set < cover->count; set++)
    cover->multipliers[set] =
        fmax(0, cover->multipliers[set] + rise / norm * cover->direction[set]);
}

/* Every revision costs a multiple of this, so a bound may be rounded up to one. */
static int64_t common_divisor(const monotone_program *program) {
  mp_limb_t divisor = 0;
  for (uint32_t gene = 0; gene < program->genes; gene++) {
    mp_limb_t cost = (mp_limb_t)program->costs[gene];
    if (cost)
      divisor = divisor ? mpn_gcd_1(&cost, 1, divisor) : cost;
  }
  return divisor ? (int64_t)divisor : 1;
}

/* What a set pays if each gene's cost is spread over its sets. On a plain cover that is a better
   start than dual ascent, which spends the costs on the first sets. */
static double fair_share(const relaxed_cover *cover, const lists *sets, uint32_t set) {
  double least = INFINITY;
  EACH_ITEM (gene, sets, set)
    least = fmin(least, (double)cover->program->costs[*gene] / lists_size(&cover->sets_of, *gene));
  return least;
}

static void take_new_sets(relaxed_cover *cover, support_pool *supports) {
  uint32_t count = lists_count(&supports->sets);
  pool_release(cover->sets_of.items.at);
  pool_release(cover->sets_of.bounds.at);
  cover->sets_of = lists_transpose(cover->scratch, &supports->sets, cover->program->genes);
  cover->multipliers = supports->multipliers.at;
  cover->slopes = pool_resize(cover->scratch, cover->slopes, count, sizeof(double));
  cover->direction = pool_resize(cover->scratch, cover->direction, count, sizeof(double));
  while (cover->count < count)
    cover->direction[cover->count++] = 0;
}

void support_pool_optimise(support_pool *supports, pool *scratch, int64_t target) {
  const monotone_program *program = supports->program;
  relaxed_cover cover = {
      .program = program, .scratch = scratch, .reduced = NEW(scratch, double, program->genes)};
  take_new_sets(&cover, supports);
  for (uint32_t set = 0; program->plain && set < cover.count; set++)
    cover.multipliers[set] = fair_share(&cover, &supports->sets, set);
  pool *ascending = pool_child(scratch);
  int64_t divisor = common_divisor(program);
  uint64_t end =
      supports->work + tuning.subgradient_work / (supports->resumed ? tuning.resumed_divisor : 1);
  double best = -INFINITY, length = tuning.first_step;
  for (uint32_t steps = 1, idle = 0;
       length > tuning.last_step && supports->work < end && supports->lower_bound < target;
       steps++) {
    job_poll();
    supports->work += supports->sets.items.size + 4 * ((uint64_t)cover.count + program->genes);
    double bound = evaluate(&cover);
    for (uint32_t gene = 0; gene < program->genes; gene++)
      supports->usage[gene] +=
          tuning.usage_rate * ((cover.reduced[gene] < 0) - supports->usage[gene]);
    if (bound > best) {
      best = bound;
      idle = 0;
      memcpy(supports->reduced, cover.reduced, program->genes * sizeof(double));
      int64_t whole = (int64_t)ceil(fmax(0, bound));
      supports->lower_bound = MAX(supports->lower_bound, (whole + divisor - 1) / divisor * divisor);
    } else if (++idle % tuning.step_patience == 0) {
      length /= 2;
    }
    if (program->plain || steps % tuning.steps_per_ascent || supports->work > tuning.ascent_work) {
      step(&cover, length * ((double)target - bound));
    } else {
      support_pool_extend(supports, ascending, cover.reduced);
      take_new_sets(&cover, supports);
    }
  }
  supports->gap = 1 - (double)supports->lower_bound / (double)MAX(target, 1);
  pool_clear(scratch);
}
