/* Tests of the C libraries, without Prolog. Each runs as a job with a pool and a seeded stream. */
#ifndef LAMARCK_UNIT_H
#define LAMARCK_UNIT_H

#include "base/job.h"
#include "base/pool.h"
#include "base/rng.h"

typedef struct unit_test {
  const char *name;
  void (*body)(pool *memory, rng *random);
  uint32_t seeds;
  struct unit_test *next;
} unit_test;

void unit_enlist(unit_test *test);
_Noreturn void unit_fail(const char *file, int line, const char *condition);

/* A block follows, which is run once for each of so many seeds. */
#define TEST(name, seeds)                                                                          \
  static void name(pool *memory, rng *random);                                                     \
  __attribute__((constructor)) static void name##_enlist(void) {                                   \
    static unit_test test = {#name, name, seeds, NULL};                                            \
    unit_enlist(&test);                                                                            \
  }                                                                                                \
  static void name(__attribute__((unused)) pool *memory, __attribute__((unused)) rng *random)

#define CHECK(condition) ((condition) ? (void)0 : unit_fail(__FILE__, __LINE__, #condition))

#endif
