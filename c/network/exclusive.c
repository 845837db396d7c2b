#include "network/exclusive.h"

uint32_t exclusive_rival(const view *view, const limb *chromosome, uint32_t bit) {
  const program *source = view->compiled->source;
  const witness_layout *layout = &view->layout;
  if (!lists_count(&source->exclusive) || bit >= layout->first_excuse)
    return NO_ATOM;
  bool member = bit < layout->first;
  uint32_t atom = member ? source->genes[bit] : source->unobservables[witness_input(layout, bit)];
  EACH_ITEM (group, &view->compiled->groups_of, atom)
    EACH_ITEM (other, &source->exclusive, *group) {
      uint32_t input = source->atoms[*other].input;
      uint32_t rival = member ? input : witness_bit(layout, input, witness_case(layout, bit));
      if (rival != bit && bits_get(chromosome, rival))
        return rival;
    }
  return NO_ATOM;
}

static bool has_known_member(const view *view, uint32_t group) {
  const program *source = view->compiled->source;
  EACH_ITEM (atom, &source->exclusive, group)
    if (source->atoms[*atom].kind == ATOM_GENE &&
        bits_get(view->known.assumed, source->atoms[*atom].input))
      return true;
  return false;
}

void exclusive_thin(const view *view, limb *chromosome, rng *random) {
  const program *source = view->compiled->source;
  for (uint32_t group = 0; group < lists_count(&source->exclusive); group++) {
    uint32_t kept = 0, seen = 0;
    bool taken = view->known.assumed && has_known_member(view, group);
    EACH_ITEM (atom, &source->exclusive, group) {
      uint32_t gene = source->atoms[*atom].input;
      if (source->atoms[*atom].kind != ATOM_GENE || !bits_get(chromosome, gene))
        continue;
      if (taken) {
        if (!bits_get(view->known.assumed, gene))
          bits_flip(chromosome, gene);
        continue;
      }
      bool takes_over = rng_below(random, ++seen) == 0;
      if (seen > 1)
        bits_flip(chromosome, takes_over ? kept : gene);
      kept = takes_over ? gene : kept;
    }
  }
}
