#include "network/sum_loops.h"

#include "network/components.h"

typedef struct {
  pool *scratch;
  const program *source;
  bool *inside; /* the loop in hand */
  uint32_t found;
} inspection;

static void add_reads(void *context, uint32_t atom, u32_vector *reads) {
  const inspection *self = context;
  const program *source = self->source;
  for (uint32_t i = source->first_literal[source->first_rule[atom]];
       i < source->first_literal[source->first_rule[atom + 1]]; i++)
    PUSH(self->scratch, *reads, source->literals[i] / 2);
}

static bool negates_within(const inspection *self, uint32_t atom) {
  const program *source = self->source;
  atom_kind kind = source->atoms[atom].kind;
  for (uint32_t rule = source->first_rule[atom];
       (kind == ATOM_SUM || kind == ATOM_FORMULA) && rule < source->first_rule[atom + 1]; rule++)
    for (uint32_t i = source->first_literal[rule]; i < source->first_literal[rule + 1]; i++)
      if (source->literals[i] & 1 && self->inside[source->literals[i] / 2])
        return true;
  return false;
}

static void inspect(void *context, const uint32_t *members, uint32_t count, bool loop) {
  inspection *self = context;
  for (uint32_t i = 0; i < count; i++)
    self->inside[members[i]] = true;
  for (uint32_t i = 0; loop && i < count && self->found == NO_ATOM; i++)
    self->found = negates_within(self, members[i]) ? members[i] : NO_ATOM;
  for (uint32_t i = 0; i < count; i++)
    self->inside[members[i]] = false;
}

uint32_t sum_against_itself(pool *scratch, const program *source) {
  inspection self = {scratch, source, NEW(scratch, bool, source->atom_count), NO_ATOM};
  component_walk walk = {.owner = scratch,
                         .context = &self,
                         .add_successors = add_reads,
                         .close = inspect,
                         .place = NEW(scratch, uint32_t, source->atom_count)};
  for (uint32_t atom = 0; atom < source->atom_count; atom++)
    if (source->atoms[atom].kind == ATOM_SUM || source->atoms[atom].kind == ATOM_FORMULA)
      components_from(&walk, atom);
  return self.found;
}
