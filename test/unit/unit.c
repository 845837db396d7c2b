#include "unit.h"

#include <stdio.h>

static unit_test *tests;

void unit_enlist(unit_test *test) {
  test->next = tests;
  tests = test;
}

void unit_fail(const char *file, int line, const char *condition) {
  printf("%s:%d: %s does not hold\n", file, line, condition);
  job_abort(ABORT_HOST);
}

typedef struct {
  const unit_test *test;
  pool memory;
  rng random;
} trial;

static void run_trial(void *argument) {
  trial *each = argument;
  each->test->body(&each->memory, &each->random);
}

static bool passes(const unit_test *test) {
  for (uint32_t seed = 0; seed < test->seeds; seed++) {
    job_control job = {0};
    trial each = {.test = test, .random = rng_stream(seed, 0)};
    abort_cause cause = job_guard(&job, true, run_trial, &each);
    pool_clear(&each.memory);
    if (cause != ABORT_NONE) {
      printf("FAILED %s, with seed %u\n", test->name, seed);
      return false;
    }
  }
  return true;
}

int main(void) {
  int passed = 0, failed = 0;
  for (const unit_test *test = tests; test; test = test->next)
    ++*(passes(test) ? &passed : &failed);
  printf("%d passed, %d failed\n", passed, failed);
  return failed || !passed;
}
