/* The constraints that setting genes can only help to satisfy, as a program without negation.

   To satisfy such a constraint is to derive a goal from the genes that are set. Paths, covers and
   pathways are all of this form, however the model spells them: double negations cancel in the
   network, small counts are made of AND and OR, and each case has goals of its own. */
#ifndef LAMARCK_NETWORK_MONOTONE_H
#define LAMARCK_NETWORK_MONOTONE_H

#include "base/lists.h"
#include "network/view.h"

/* The first atoms are the genes, and have no rules. The goals follow, and are in no body. */
typedef struct {
  uint32_t genes, goals, atoms;
  size_t limbs; /* of a chromosome, which may have room for a witness that nothing reads */
  const int64_t *costs;
  u32_vector first_rule; /* the rules of atom a are first_rule[a] up to first_rule[a + 1] */
  u32_vector heads;      /* of each rule */
  lists bodies;
  lists uses;     /* for each atom, the rules that have it in their body */
  uint32_t *part; /* for each gene, an atom that stands for all that it is connected with */
  bool plain;     /* each rule derives a goal from one gene, as in a set cover */
  bool complete;  /* what derives the goals is a revision; else that is only necessary */
} monotone_program;

/* NULL if the view has no such constraint, or has free inputs. */
const monotone_program *monotone_program_of(pool *owner, const view *view);

static inline bool is_goal(const monotone_program *program, uint32_t atom) {
  return atom - program->genes < program->goals;
}

static inline bool is_set_cover(const monotone_program *program) {
  return program->plain && program->complete;
}

#endif
