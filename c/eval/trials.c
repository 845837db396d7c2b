/* Each variant has a _group_ of lanes in one word: one for each history that it follows and each
   way to set its occasional genes. The low bits of a lane's number in the group say which are set.
 */
#include "eval/trials.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/rng.h"
#include "eval/trial_lanes.h"

enum {
  BEAM = 8,               /* histories of a variant, if its group has room */
  PASSES_FOR_A_TAPE = 256 /* specialising the network costs about as much as half as many */
};

typedef struct {
  double cost; /* infinite if there is no such history */
  misfit sums;
} history;

/* How a history went on in one step: by which lane of the group, and which genes mattered. */
typedef struct {
  uint8_t lane, mattered;
} turn;

typedef struct {
  trial_lanes lanes;
  uint32_t choices, beam, width; /* occasional genes, histories and lanes of a group */
  VECTOR(tally_term) violated, doubtful;
  float violations[WIDE_LANES], doubts[WIDE_LANES]; /* of this step */
  history histories[WIDE_LANES];                    /* `beam` for each group */
  turn *turns;                                      /* as many for each step */
} fitting;

static uint64_t low_bits(uint32_t count) {
  return count < 64 ? ((uint64_t)1 << count) - 1 : ~(uint64_t)0;
}

/* So many variants share a tape. */
static size_t chunk_size(const trial *given, uint32_t width) {
  return (PASSES_FOR_A_TAPE / given->steps.size + 1) * (WIDE_LANES / width);
}

static void set_gene(const trial_lanes *lanes, uint32_t gene, uint32_t first, uint64_t in_group) {
  uint64_t *word = lanes_gene(lanes, gene, first);
  if (word)
    *word |= in_group << first % 64;
}

static void set_genes(const trial_lanes *lanes, const variant *one, uint32_t first,
                      uint32_t width) {
  for (size_t i = 0; i < one->genes.size; i++)
    set_gene(lanes, one->genes.at[i], first, low_bits(width));
}

static void start_group(fitting *job, const variant *one, uint32_t group) {
  set_genes(&job->lanes, one, group * job->width, job->width);
  for (uint32_t i = 0; i < one->occasional_count; i++)
    for (uint32_t lane = 0; lane < job->width; lane++)
      set_gene(&job->lanes, one->occasional[i].gene, group * job->width,
               (uint64_t)(lane >> i & 1) << lane);
  for (uint32_t i = 0; i < job->beam; i++)
    job->histories[group * job->beam + i] = (history){.cost = i ? INFINITY : 0};
}

static history extended(const fitting *job, history before, uint32_t lane) {
  const trial *given = job->lanes.given;
  float violations = job->violations[lane];
  before.cost += (violations > 0 ? given->case_cost : 0) + violations * given->violation_cost;
  before.sums.violations += (uint64_t)violations;
  before.sums.doubts += (uint64_t)job->doubts[lane];
  before.sums.failing_steps += violations > 0;
  return before;
}

/* Gives the lanes of a group the same hash if they carry the same. Most carries are equal in all.
 */
static void hash_carried(const fitting *job, uint32_t first, uint64_t *hashes) {
  uint64_t all = low_bits(job->width);
  memset(hashes, 0, job->width * sizeof *hashes);
  for (size_t i = 0; i < job->lanes.given->carries.size; i++) {
    uint64_t set = job->lanes.carried[WIDE_WORDS * i + first / 64] >> first % 64 & all;
    if (set == 0 || set == all)
      continue;
    for (uint64_t key = rng_mix(i + 1); set; set &= set - 1)
      hashes[__builtin_ctzll(set)] ^= key;
  }
}

/* The lanes of each history get what the lane that it came by carries. */
static void hand_on(const fitting *job, uint32_t first, const turn *turns) {
  uint64_t all = low_bits(job->width), one_history = low_bits(1U << job->choices);
  for (size_t i = 0; i < job->lanes.given->carries.size; i++) {
    uint64_t *word = &job->lanes.carried[WIDE_WORDS * i + first / 64];
    uint64_t old = *word >> first % 64 & all, fresh = 0;
    if (old == 0 || old == all)
      continue;
    for (uint32_t kept = 0; kept < job->beam; kept++)
      fresh |= (old >> turns[kept].lane & 1) * one_history << (kept << job->choices);
    *word ^= (old ^ fresh) << first % 64;
  }
}

static uint8_t genes_that_matter(const fitting *job, uint32_t first, uint32_t lane,
                                 const uint64_t *hashes) {
  unsigned genes = 0;
  for (uint32_t i = 0; i < job->choices; i++) {
    uint32_t other = lane ^ 1U << i;
    if (job->violations[first + lane] != job->violations[first + other] ||
        hashes[lane] != hashes[other])
      genes |= 1U << i;
  }
  return (uint8_t)genes;
}

/* Keeps the cheapest histories of a group. Of two that carry the same, the dearer has no future. */
static void select_histories(fitting *job, uint32_t group, turn *turns) {
  uint32_t first = group * job->width;
  history *kept = job->histories + (size_t)group * job->beam, next[64];
  uint64_t hashes[64];
  hash_carried(job, first, hashes);
  for (uint32_t lane = 0; lane < job->width; lane++) {
    next[lane] = extended(job, kept[lane >> job->choices], first + lane);
    for (uint32_t set = lane & ((1U << job->choices) - 1); set; set &= set - 1)
      next[lane].cost += job->lanes.given->use_cost;
  }
  for (uint32_t i = 0; i < job->beam; i++) {
    uint32_t best = 0;
    for (uint32_t lane = 1; lane < job->width; lane++)
      best = next[lane].cost < next[best].cost ? lane : best;
    kept[i] = next[best];
    turns[i] = (turn){(uint8_t)best, genes_that_matter(job, first, best, hashes)};
    for (uint32_t lane = 0; lane < job->width; lane++)
      next[lane].cost = hashes[lane] == hashes[best] ? INFINITY : next[lane].cost;
  }
  hand_on(job, first, turns);
}

static turn *turns_of(const fitting *job, uint32_t step, uint32_t group) {
  return job->turns + (size_t)step * (WIDE_LANES >> job->choices) + (size_t)group * job->beam;
}

/* Follows the best history back from its last step. */
static void note_choices(const fitting *job, uint32_t group, const variant *one) {
  uint32_t kept = 0;
  for (uint32_t step = (uint32_t)job->lanes.given->steps.size; step-- > 0;) {
    turn taken = turns_of(job, step, group)[kept];
    for (uint32_t i = 0; i < one->occasional_count; i++) {
      if (taken.lane >> i & 1)
        bits_set(one->occasional[i].set, step);
      if (taken.mattered >> i & 1)
        bits_set(one->occasional[i].mattered, step);
    }
    kept = (uint32_t)taken.lane >> job->choices;
  }
}

static void fit_batch(fitting *job, variant *list, uint32_t count) {
  lanes_restart(&job->lanes);
  for (uint32_t group = 0; group < count; group++)
    start_group(job, &list[group], group);
  for (uint32_t step = 0; step < job->lanes.given->steps.size; step++) {
    lanes_step(&job->lanes, step);
    memset(job->violations, 0, sizeof job->violations);
    memset(job->doubts, 0, sizeof job->doubts);
    kernel_tally(job->lanes.memory, job->violated.at, job->violated.size, job->violations);
    kernel_tally(job->lanes.memory, job->doubtful.at, job->doubtful.size, job->doubts);
    for (uint32_t group = 0; group < count; group++)
      if (job->choices)
        select_histories(job, group, turns_of(job, step, group));
      else
        job->histories[group] = extended(job, job->histories[group], group);
  }
  for (uint32_t group = 0; group < count; group++) {
    list[group].found = job->histories[(size_t)group * job->beam].sums;
    if (job->choices)
      note_choices(job, group, &list[group]);
  }
}

/* `rails` has both of each constraint. One that is possible and not proved is undefined. */
static void list_terms(fitting *job, pool *owner, u32_vector rails) {
  const trial_lanes *lanes = &job->lanes;
  job->violated.size = job->doubtful.size = 0;
  for (const wire *rail = rails.at; rail < rails.at + rails.size; rail += 2) {
    PUSH(owner, job->violated, lanes_term(lanes, rail[0], 1));
    if (wire_image(lanes->image, rail[0]) == wire_image(lanes->image, rail[1]))
      continue;
    PUSH(owner, job->doubtful, lanes_term(lanes, rail[1], 1));
    PUSH(owner, job->doubtful, lanes_term(lanes, rail[0], -1));
  }
}

void trials_fit(pool *scratch, const trial *given, variant *list, size_t count) {
  const program *source = given->compiled->source;
  u32_vector rails = {0};
  for (size_t i = 0; i < 2 * (size_t)source->constraint_count; i++)
    PUSH(scratch, rails, given->compiled->rails[2 * (size_t)source->constraints[i / 2] + i % 2]);
  fitting *job = NEW(scratch, fitting, 1);
  for (size_t i = 0; i < count; i++)
    job->choices = MAX(job->choices, list[i].occasional_count);
  assert(job->choices <= MAX_OCCASIONAL && given->steps.size > 0);
  job->beam = job->choices && given->carries.size ? MIN(BEAM, 64U >> job->choices) : 1;
  job->width = job->beam << job->choices;
  job->turns =
      NEW(scratch, turn, job->choices ? given->steps.size * WIDE_LANES >> job->choices : 0);

  pool *memory = pool_child(scratch);
  size_t chunk = chunk_size(given, job->width), batch = WIDE_LANES / job->width;
  for (size_t first = 0; first < count; first += batch) {
    if (first % chunk == 0) {
      pool_clear(memory);
      job->lanes = lanes_create(memory, given, rails, list + first, MIN(chunk, count - first));
      list_terms(job, scratch, rails);
    }
    fit_batch(job, list + first, (uint32_t)MIN(batch, count - first));
  }
}

static void set_occasional_genes(const trial_lanes *lanes, const variant *one, uint32_t lane,
                                 uint32_t step) {
  for (const occasional_gene *each = one->occasional;
       each < one->occasional + one->occasional_count; each++) {
    uint64_t *word = lanes_gene(lanes, each->gene, lane), bit = (uint64_t)1 << lane % 64;
    if (word)
      *word = bits_get(each->set, step) ? *word | bit : *word & ~bit;
  }
}

static void watch_batch(const trial_lanes *lanes, u32_vector watched, const variant *list,
                        uint32_t count) {
  size_t steps = lanes->given->steps.size, limbs = bits_limbs(steps);
  for (uint32_t step = 0; step < steps; step++) {
    for (uint32_t lane = 0; lane < count; lane++) {
      set_occasional_genes(lanes, &list[lane], lane, step);
      set_genes(lanes, &list[lane], lane, 1);
    }
    lanes_step(lanes, step);
    for (size_t i = 0; i < watched.size; i++) {
      tally_term place = lanes_term(lanes, watched.at[i], 0);
      for (uint32_t first = 0; first < count; first += 64)
        for (uint64_t set = (lanes->memory[place.offset + first / 64] ^ place.reference) &
                            low_bits(MIN(64, count - first));
             set; set &= set - 1)
          bits_set(list[first + (uint32_t)__builtin_ctzll(set)].values + i * limbs, step);
    }
  }
}

void trials_watch(pool *scratch, const trial *given, u32_vector watched, variant *list,
                  size_t count) {
  pool *memory = pool_child(scratch);
  for (size_t first = 0; first < count; first += WIDE_LANES) {
    uint32_t batch = (uint32_t)MIN(WIDE_LANES, count - first);
    trial_lanes lanes = lanes_create(memory, given, watched, list + first, batch);
    watch_batch(&lanes, watched, list + first, batch);
    pool_clear(memory);
  }
}
