#include "base/transport.h"

static void share_in_memory(void *records, size_t size, size_t count) {
  (void)records, (void)size, (void)count;
}

static void sum_of_one(int64_t *values, size_t count) {
  (void)values, (void)count;
}

const transport thread_transport = {0, 1, share_in_memory, sum_of_one};

bool transport_any(const transport *link, bool condition) {
  int64_t votes = condition;
  link->sum(&votes, 1);
  return votes > 0;
}
