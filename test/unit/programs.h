/* Random ground programs, and an oracle that reads their rules directly. */
#ifndef LAMARCK_UNIT_PROGRAMS_H
#define LAMARCK_UNIT_PROGRAMS_H

#include "search/task.h"
#include "unit.h"

typedef enum {
  SHAPE_ANY,      /* negation anywhere, and no loop */
  SHAPE_MONOTONE, /* positive rules with loops, and constraints that want atoms derived */
  SHAPE_MIXED,    /* the same, but that the last constraint forbids one */
  SHAPE_COVER     /* as SHAPE_MONOTONE, with a single gene in each body */
} program_shape;

/* A chromosome has one limb. The genes are the first atoms, and the observables follow. */
task *random_task(pool *memory, rng *random, program_shape shape, uint32_t genes, uint32_t cases);

limb oracle_violated(const task *task, limb chromosome, uint32_t which);
uint32_t oracle_violations(const task *task, limb chromosome, uint32_t which);
bool oracle_fits(const task *task, limb chromosome);
int64_t oracle_cost(const task *task, limb chromosome);
bool oracle_is_minimal(const task *task, limb revision);

/* By trying every chromosome; INT64_MAX if there is no revision. */
int64_t oracle_least_cost(const task *task);

#endif
