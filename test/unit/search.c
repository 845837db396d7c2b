#include "base/tuning.h"
#include "programs.h"
#include "search/random_hitting_set.h"
#include "search/restart_policy.h"
#include "search/revise.h"
#include "search/small_revisions.h"

TEST(a_hitting_set_hits_each_set_with_own_genes_only, 40) {
  limb own = rng_word(random) | 1, chromosome = 0, touched = 0, masks[6];
  u32_vector sets = {0};
  for (size_t i = 0; i < 6; i++) {
    masks[i] = (limb)1 << rng_below(random, 20);
    bits_set(&masks[i], rng_below(random, 20));
    EACH_BIT (gene, &masks[i], 1UL)
      PUSH(memory, sets, (uint32_t)gene);
    PUSH(memory, sets, END_OF_SET);
  }
  flip_hitting_set(memory, &sets, &own, NULL, 1, &chromosome, &touched, random);
  CHECK(!(chromosome & ~own));
  for (size_t i = 0; i < 6; i++)
    CHECK(!(masks[i] & own) || masks[i] & chromosome);
}

TEST(idle_epochs_follow_lubys_sequence, 1) {
  static const int64_t luby[] = {1, 1, 2, 1, 1, 2, 4, 1, 1, 2};
  restart_policy policy = restart_policy_start(1);
  statistics spent = {0};
  for (size_t epoch = 0; epoch < sizeof luby / sizeof *luby; epoch++) {
    int64_t peak_reached = spent.generations + 1;
    do {
      spent.generations++;
      restart_policy_note(&policy, &spent, 1);
    } while (!restart_policy_renew(&policy, 1));
    CHECK(spent.generations - peak_reached == tuning.epoch_idleness * luby[epoch]);
  }
}

/* With no work allowed for trying all chromosomes, the agents and the solver must do it. */
TEST(a_proved_revision_has_the_least_cost, 200) {
  const task *task =
      random_task(memory, random, rng_below(random, 4), 12, 1 + rng_below(random, 3));
  uint64_t usual = tuning.exhaustion_work;
  tuning.exhaustion_work = 0;
  revision_result result = revise(memory, task, &(revise_settings){.aim = AIM_PROOF});
  tuning.exhaustion_work = usual;
  int64_t least = oracle_least_cost(task);
  CHECK(result.found == (least == INT64_MAX ? VERDICT_NO : VERDICT_YES));
  if (result.found == VERDICT_YES)
    CHECK(result.cost == least && result.lower_bound == least &&
          oracle_is_minimal(task, *result.revision));
}

/* The work is cut short at random, and the bound must hold wherever that happens. */
TEST(the_small_revisions_give_a_true_bound, 200) {
  const task *task = random_task(memory, random, rng_below(random, 4), 12, 2);
  for (uint32_t gene = 0; gene < 12; gene++)
    task->compiled->source->costs[gene] = 2 + rng_below(random, 4);
  const view *joint = task_view(memory, task, task_scope(task));
  incumbent *incumbent = incumbent_create(memory, joint, 1, 0, false);
  if (!incumbent_offer(incumbent, joint->relevant, "the test"))
    return;
  bool whole = rng_below(random, 2);
  try_small_revisions(memory, joint, incumbent, whole ? UNLIMITED : rng_below(random, 5000));
  CHECK(incumbent->lower_bound <= oracle_least_cost(task));
  CHECK(!whole || incumbent_proved(incumbent));
}
