/* A program compiled for evaluation under WFSXp. It does not change, and threads share it. */
#ifndef LAMARCK_LOGIC_H
#define LAMARCK_LOGIC_H

#include "base/pool.h"
#include "ga/bits.h"
#include "logic/program.h"

typedef struct logic logic;

/* The program must live as long as the result. */
const logic *logic_compile(pool *owner, const program *source);

/* The model of one chromosome in one case, as two bit strings over the atoms: L holds iff it is in
   `proved`, and `not L` holds iff L is not in `possible`. */
void logic_model(const logic *compiled, pool *scratch, const limb *chromosome,
                 const case_list *cases, uint32_t which, limb *proved, limb *possible);

/* Marks the constraints that the chromosome violates in any case. */
void logic_violated(const logic *compiled, pool *scratch, const limb *chromosome,
                    const case_list *cases, limb *constraints);

#endif
