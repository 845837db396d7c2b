#include <math.h>
#include <string.h>

#include "base/bits.h"
#include "base/hash_index.h"
#include "base/thread_pool.h"
#include "base/tuning.h"
#include "unit.h"

TEST(each_bit_visits_the_set_bits_in_order, 20) {
  size_t bits = 1 + rng_below(random, 300), limbs = bits_limbs(bits);
  limb *string = NEW(memory, limb, limbs);
  u32_vector set = {0};
  for (uint32_t bit = 0; bit < bits; bit++)
    if (rng_below(random, 5) == 0) {
      bits_set(string, bit);
      PUSH(memory, set, bit);
    }
  size_t seen = 0;
  EACH_BIT (bit, string, limbs)
    CHECK(seen < set.size && set.at[seen++] == bit);
  CHECK(seen == set.size && bits_count(string, limbs) == seen);
}

static bool is_same_item(const void *wanted, uint32_t item) {
  return *(const uint32_t *)wanted == item;
}

TEST(an_index_tells_items_of_equal_hash_apart_as_it_grows, 1) {
  hash_index index = {0};
  for (uint32_t item = 0; item < 2000; item += 2)
    index_add(memory, &index, item % 7, item);
  for (uint32_t item = 0; item < 2000; item++)
    CHECK(index_find(&index, item % 7, is_same_item, &item) == (item % 2 ? NO_ITEM : item));
}

static void append_a(void *text) {
  ((char *)text)[strlen(text)] = 'a';
}

static void append_b(void *text) {
  ((char *)text)[strlen(text)] = 'b';
}

TEST(a_pool_releases_its_latest_resource_first, 1) {
  char order[4] = "";
  pool *parent = pool_child(memory);
  pool_defer(parent, append_a, order);
  pool_defer(pool_child(parent), append_b, order);
  pool_clear(parent);
  pool_clear(parent);
  CHECK(strcmp(order, "ba") == 0);
}

static void allocate_too_much(void *owner) {
  NEW(owner, uint64_t, SIZE_MAX / 4);
}

TEST(a_size_that_overflows_aborts_the_job, 1) {
  job_control job = {0};
  CHECK(job_guard(&job, true, allocate_too_much, memory) == ABORT_MEMORY);
}

static void count_call(void *counts, uint32_t i) {
  ((uint32_t *)counts)[i]++;
}

TEST(threads_run_each_task_once, 4) {
  uint32_t *counts = NEW(memory, uint32_t, 500);
  thread_pool_run(thread_pool_create(memory, 1 + rng_below(random, 4)), 500, count_call, counts);
  for (uint32_t i = 0; i < 500; i++)
    CHECK(counts[i] == 1);
}

static void abort_one_task(void *context, uint32_t i) {
  (void)context;
  if (i == 17)
    job_abort_at_limit("seventeen");
}

static void run_aborting_tasks(void *owner) {
  thread_pool_run(thread_pool_create(owner, 3), 100, abort_one_task, NULL);
}

TEST(a_task_that_aborts_stops_the_job, 4) {
  job_control job = {0};
  pool *threads = pool_child(memory);
  abort_cause cause = job_guard(&job, true, run_aborting_tasks, threads);
  pool_clear(threads);
  CHECK(cause == ABORT_LIMIT && strcmp(job.limit, "seventeen") == 0);
}

TEST(each_tuning_constant_keeps_to_its_range, 1) {
  const tuning_constant *each;
  for (size_t i = 0; (each = tuning_at(i)); i++) {
    double before = each->get();
    CHECK(tuning_named(each->name) == each && tuning_set(each, each->initial));
    CHECK(!tuning_set(each, each->least - 1) && !tuning_set(each, each->most + 1));
    CHECK(!tuning_set(each, NAN) && each->get() == before);
  }
  CHECK(!tuning_named("no_such_constant"));
}
