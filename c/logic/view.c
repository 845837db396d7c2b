#include "logic/view.h"

#include "base/fault.h"

#define CONSTANT UINT32_MAX

static void add_penalty(pool *owner, view *part, const wire *image, penalty term) {
  term.signal = wire_image(image, term.signal);
  if (term.signal != WIRE_FALSE)
    PUSH(owner, part->penalties, term);
}

static void copy_network(pool *owner, view *part, const network *from, const bool *cone,
                         wire *image) {
  network *net = net_create(owner, from->genes, from->observables, from->hashed);
  net_copy(net, from, cone, image);
  part->net = net;
}

static void build_tapes(pool *owner, view *part) {
  size_t count = part->penalties.size;
  wire *roots = NEW(owner, wire, count);
  for (size_t i = 0; i < count; i++)
    roots[i] = part->penalties.at[i].signal;
  part->cone = net_cone(part->net, owner, roots, count);
  part->relevant = NEW(owner, limb, part->limbs);
  for (uint32_t gene = 0; gene < part->net->genes; gene++)
    if (part->cone[node_of(gene_wire(gene))]) {
      bits_set(part->relevant, gene);
      PUSH(owner, part->genes, gene);
    }
  part->narrow = tape_build(owner, part->net, part->cone, roots, count, NARROW_WORDS);
  part->wide = tape_build(owner, part->net, part->cone, roots, count, WIDE_WORDS);
  pool_release(roots);
}

/* Where the observations of a case start, or end. */
static const uint32_t *observations(const view *part, uint32_t index, uint32_t end) {
  return part->all_cases->observables + part->all_cases->first[view_case(part, index) + end];
}

/* Sets the image of each observable, and tabulates those that vary. */
static void read_cases(pool *owner, view *part, wire *image) {
  const network *net = part->compiled->net;
  /* The number of leading cases that have the observable, or more than all if a later one has. */
  uint32_t *streak = NEW(owner, uint32_t, net->observables), cases = part->known.case_count;
  for (uint32_t index = 0; index < cases; index++)
    for (const uint32_t *observable = observations(part, index, 0);
         observable < observations(part, index, 1); observable++)
      streak[*observable] =
          streak[*observable] == index || streak[*observable] == index + 1 ? index + 1 : cases + 2;
  uint32_t *column = streak;
  for (uint32_t i = 0; i < net->observables; i++) {
    wire input = observable_wire(net, i);
    bool varies = streak[i] != 0 && streak[i] != cases;
    image[node_of(input)] = varies ? input : streak[i] != 0;
    column[i] = varies ? (uint32_t)part->varying.size : CONSTANT;
    if (varies)
      PUSH(owner, part->varying, node_of(input));
  }
  part->blocks = (cases + 63) / 64;
  uint64_t *values = NEW(owner, uint64_t, part->blocks * part->varying.size);
  for (uint32_t index = 0; index < cases; index++)
    for (const uint32_t *observable = observations(part, index, 0);
         observable < observations(part, index, 1); observable++)
      if (column[*observable] != CONSTANT)
        values[index / 64 * part->varying.size + column[*observable]] |= (uint64_t)1 << index % 64;
  part->values = values;
  pool_release(column);
}

const view *view_create(pool *owner, const logic *compiled, const case_list *cases, scope known) {
  const program *source = compiled->source;
  view *part = NEW(owner, view, 1);
  *part = (view){.compiled = compiled, .all_cases = cases, .known = known};
  part->limbs = bits_limbs(source->gene_count);
  wire *image = NEW(owner, wire, compiled->net->nodes.size);
  for (uint32_t gene = 0; gene < source->gene_count; gene++)
    image[node_of(gene_wire(gene))] = gene_wire(gene);
  read_cases(owner, part, image);
  copy_network(owner, part, compiled->net, NULL, image);
  for (uint32_t c = 0; c < source->constraint_count; c++)
    if (!known.constraints || bits_get(known.constraints, c))
      add_penalty(owner, part, image, (penalty){violation_wire(compiled, c), c, 1});
  part->violations = (uint32_t)part->penalties.size;
  for (size_t i = 0; i < compiled->gauges.size; i++) {
    gauge distance = compiled->gauges.at[i];
    float size = (float)((uint64_t)1 << distance.bit);
    if (!known.constraints || bits_get(known.constraints, distance.constraint))
      add_penalty(owner, part, image, (penalty){distance.signal, distance.constraint, size});
  }
  pool_release(image);
  build_tapes(owner, part);
  return part;
}

const view *view_restrict(pool *owner, const view *whole, const limb *free) {
  view *part = NEW(owner, view, 1);
  *part = (view){.compiled = whole->compiled,
                 .all_cases = whole->all_cases,
                 .known = whole->known,
                 .limbs = whole->limbs,
                 .blocks = whole->blocks,
                 .varying = whole->varying,
                 .values = whole->values};
  wire *image = NEW(owner, wire, whole->net->nodes.size);
  EACH_BIT (gene, free, whole->limbs)
    image[node_of(gene_wire((uint32_t)gene))] = gene_wire((uint32_t)gene);
  for (size_t i = 0; i < whole->varying.size; i++)
    image[whole->varying.at[i]] = 2 * whole->varying.at[i];
  copy_network(owner, part, whole->net, whole->cone, image);
  for (size_t i = 0; i < whole->penalties.size; i++) {
    add_penalty(owner, part, image, whole->penalties.at[i]);
    if (i < whole->violations)
      part->violations = (uint32_t)part->penalties.size;
  }
  pool_release(image);
  build_tapes(owner, part);
  return part;
}

int64_t view_cost(const view *part, const limb *chromosome) {
  int64_t cost = 0;
  EACH_BIT (gene, chromosome, part->limbs)
    cost += gene_cost(part, gene);
  return cost;
}
