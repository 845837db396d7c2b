#include "network/polarity.h"

#include "base/job.h"

/* A literal is marked if its coming to hold can bring about a violation. */
typedef struct {
  pool *owner;
  bool *marked;
  u32_vector pending;
} marking;

static void mark(marking *walk, uint32_t literal) {
  if (!walk->marked[literal])
    PUSH(walk->owner, walk->pending, literal);
  walk->marked[literal] = true;
}

bool *harmful_literals(pool *owner, const program *source) {
  marking walk = {.owner = owner, .marked = NEW(owner, bool, 2 * (size_t)source->atom_count)};
  for (uint32_t i = 0; i < source->constraint_count; i++)
    mark(&walk, 2 * source->constraints[i]);
  while (walk.pending.size) {
    job_poll();
    uint32_t literal = walk.pending.at[--walk.pending.size];
    uint32_t atom = literal / 2, negated = literal % 2;
    /* A reading only takes away values that a quantity could have had. */
    if (source->atoms[atom].kind == ATOM_QUANTITY)
      continue;
    for (uint32_t i = source->first_literal[source->first_rule[atom]];
         i < source->first_literal[source->first_rule[atom + 1]]; i++)
      mark(&walk, source->literals[i] ^ negated);
    /* By coherence, an atom is also made false by its opposite. */
    if (source->atoms[atom].opposite != NO_ATOM)
      mark(&walk, 2 * source->atoms[atom].opposite + !negated);
  }
  pool_release(walk.pending.at);
  return walk.marked;
}

limb *harmful_genes(pool *owner, const program *source) {
  bool *marked = harmful_literals(owner, source);
  limb *harmful = NEW(owner, limb, bits_limbs(source->gene_count));
  for (uint32_t gene = 0; gene < source->gene_count; gene++)
    if (marked[2 * (size_t)source->genes[gene]])
      bits_set(harmful, gene);
  pool_release(marked);
  return harmful;
}
