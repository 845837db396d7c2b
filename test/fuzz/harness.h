/* What the libFuzzer harnesses share. */
#ifndef LAMARCK_HARNESS_H
#define LAMARCK_HARNESS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool holds) {
  if (!holds)
    abort();
}

#endif
