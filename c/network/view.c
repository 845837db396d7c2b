#include "network/view.h"

#include "base/job.h"

#define CONSTANT UINT32_MAX

static void add_penalty(pool *owner, view *view, const wire *image, penalty term) {
  term.signal = wire_image(image, term.signal);
  if (term.signal != WIRE_FALSE)
    PUSH(owner, view->penalties, term);
}

static void copy_network(pool *owner, view *view, const network *from, const bool *cone,
                         wire *image) {
  network *net = net_create(owner, from->genes, from->observables, from->gates.count);
  net_copy(net, from, cone, image);
  view->net = net;
}

wire *view_roots(pool *owner, const view *view) {
  wire *roots = NEW(owner, wire, view->penalties.size);
  for (size_t i = 0; i < view->penalties.size; i++)
    roots[i] = view->penalties.at[i].signal;
  return roots;
}

static void find_relevant(pool *owner, view *view) {
  assert(view->violations <= view->penalties.size);
  wire *roots = view_roots(owner, view);
  view->cone = net_cone(view->net, owner, roots, view->penalties.size);
  view->relevant = NEW(owner, limb, view->limbs);
  for (uint32_t gene = 0; gene < view->net->genes; gene++)
    if (view->cone[node_of(gene_wire(gene))]) {
      bits_set(view->relevant, gene);
      PUSH(owner, view->genes, gene);
    }
  pool_release(roots);
}

/* Where the observations of a case start, or end. */
static const uint32_t *observations(const view *view, uint32_t index, uint32_t end) {
  return view->all_cases->observables + view->all_cases->first[view_case(view, index) + end];
}

/* Sets the image of each observable, and tabulates those that vary. */
static void read_cases(pool *owner, view *view, wire *image) {
  const network *net = view->compiled->net;
  /* The number of leading cases that have the observable, or more than all if a later one has. */
  uint32_t *streak = NEW(owner, uint32_t, net->observables), cases = view->known.case_count;
  for (uint32_t index = 0; index < cases; index++)
    for (const uint32_t *observable = observations(view, index, 0);
         observable < observations(view, index, 1); observable++)
      streak[*observable] =
          streak[*observable] == index || streak[*observable] == index + 1 ? index + 1 : cases + 2;
  uint32_t *column = streak;
  for (uint32_t i = 0; i < net->observables; i++) {
    wire input = observable_wire(net, i);
    bool varies = streak[i] != 0 && streak[i] != cases;
    image[node_of(input)] = varies ? input : streak[i] != 0;
    column[i] = varies ? (uint32_t)view->varying.size : CONSTANT;
    if (varies)
      PUSH(owner, view->varying, node_of(input));
  }
  view->blocks = (cases + 63) / 64;
  uint64_t *values = NEW(owner, uint64_t, view->blocks * view->varying.size);
  for (uint32_t index = 0; index < cases; index++)
    for (const uint32_t *observable = observations(view, index, 0);
         observable < observations(view, index, 1); observable++)
      if (column[*observable] != CONSTANT)
        values[index / 64 * view->varying.size + column[*observable]] |= (uint64_t)1 << index % 64;
  view->values = values;
  pool_release(column);
}

view *view_create(pool *owner, const compiled_program *compiled, const case_list *cases,
                  scope known) {
  const program *source = compiled->source;
  view *view = NEW(owner, struct view, 1);
  *view = (struct view){.compiled = compiled, .all_cases = cases, .known = known};
  view->limbs = bits_limbs(source->gene_count);
  wire *image = NEW(owner, wire, compiled->net->nodes.size);
  for (uint32_t gene = 0; gene < source->gene_count; gene++)
    image[node_of(gene_wire(gene))] = gene_wire(gene);
  read_cases(owner, view, image);
  copy_network(owner, view, compiled->net, NULL, image);
  for (uint32_t c = 0; c < source->constraint_count; c++)
    if (!known.constraints || bits_get(known.constraints, c))
      add_penalty(owner, view, image, (penalty){violation_wire(compiled, c), c, 1});
  view->violations = (uint32_t)view->penalties.size;
  for (size_t i = 0; i < compiled->gauges.size; i++) {
    gauge distance = compiled->gauges.at[i];
    float size = (float)((uint64_t)1 << distance.bit);
    if (!known.constraints || bits_get(known.constraints, distance.constraint))
      add_penalty(owner, view, image, (penalty){distance.signal, distance.constraint, size});
  }
  pool_release(image);
  find_relevant(owner, view);
  return view;
}

view *view_restrict(pool *owner, const view *whole, const limb *free) {
  view *view = NEW(owner, struct view, 1);
  *view = (struct view){.compiled = whole->compiled,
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
  copy_network(owner, view, whole->net, whole->cone, image);
  for (size_t i = 0; i < whole->penalties.size; i++) {
    add_penalty(owner, view, image, whole->penalties.at[i]);
    if (i < whole->violations)
      view->violations = (uint32_t)view->penalties.size;
  }
  pool_release(image);
  find_relevant(owner, view);
  return view;
}

void view_copy_case(const view *view, uint32_t index, const bool *cone, network *to, wire *image) {
  for (size_t i = 0; i < view->genes.size; i++)
    image[node_of(gene_wire(view->genes.at[i]))] = gene_wire(view->genes.at[i]);
  const uint64_t *values = view_block(view, index / 64);
  for (size_t i = 0; i < view->varying.size; i++)
    image[view->varying.at[i]] = values[i] >> index % 64 & 1;
  net_copy(to, view->net, cone, image);
}

int64_t view_cost(const view *view, const limb *chromosome) {
  int64_t cost = 0;
  EACH_BIT (gene, chromosome, view->limbs)
    cost += gene_cost(view, gene);
  return cost;
}
