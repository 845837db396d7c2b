#include "search/pressure.h"

/* What a weight gains at a time, and the share of its gains that easing leaves. */
#define CASE_GAIN 3.0F
#define CASE_MEMORY 0.9F
#define CONSTRAINT_GAIN 0.25F
#define CONSTRAINT_MEMORY 0.5F

void pressure_raise(survey *scan) {
  for (size_t b = 0; b < scan->blocks.size && scan->part->known.case_count > 1; b++)
    for (uint64_t lanes = scan->blocks.at[b].failing; lanes; lanes &= lanes - 1)
      scan->blocks.at[b].weights[__builtin_ctzll(lanes)] += CASE_GAIN;
  for (uint32_t i = 0; i < scan->part->violations; i++)
    for (size_t b = 0; b < scan->blocks.size; b++)
      if (scan->blocks.at[b].raised[i]) {
        scan->weights[scan->part->penalties.at[i].constraint] += CONSTRAINT_GAIN;
        break;
      }
}

static void ease(float *weight, float memory) {
  *weight = 1 + (*weight - 1) * memory;
}

void pressure_ease(survey *scan) {
  for (size_t b = 0; b < scan->blocks.size; b++)
    for (size_t lane = 0; lane < 64; lane++)
      ease(&scan->blocks.at[b].weights[lane], CASE_MEMORY);
  for (uint32_t i = 0; i < scan->part->violations; i++)
    ease(&scan->weights[scan->part->penalties.at[i].constraint], CONSTRAINT_MEMORY);
}
