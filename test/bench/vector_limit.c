/* The machine's limit for what one operation of the evaluator does at the least: two loads and a
   store of 512 bits, in the first-level cache, with no operands to look up. Prints nanoseconds. */
#include <stdint.h>
#include <stdio.h>
#include <time.h>

/* The arrays are not a multiple of a page apart, which would slow the loads. */
enum { SLOTS = 112, ROUNDS = 1000000, WORDS = 8 * SLOTS };

/* Compiled once for each instruction set, with the bytes of its registers. */
#ifndef BYTES
#define BYTES 16
#endif

typedef uint64_t vector __attribute__((vector_size(BYTES)));

enum { COUNT = 8 * WORDS / BYTES };

static _Alignas(64) vector memory[3 * COUNT];

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return 1e9 * (double)time.tv_sec + (double)time.tv_nsec;
}

int main(void) {
  vector *out = memory, *left = out + COUNT, *right = left + COUNT;
  double start = now();
  for (int round = 0; round < ROUNDS; round++) {
#pragma GCC unroll 16
    for (size_t i = 0; i < COUNT; i++)
      out[i] = left[i] & right[i];
    __asm__ volatile("" : : "r"(out), "r"(left), "r"(right) : "memory");
  }
  printf("%.3f", (now() - start) / ROUNDS / SLOTS);
  return 0;
}
