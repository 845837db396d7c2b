#include "network/view.h"

#include "base/job.h"

#define CONSTANT UINT32_MAX

static void add_penalty(pool *owner, view *view, const wire *image, penalty term) {
  term.signal = wire_image(image, term.signal);
  if (term.signal != WIRE_FALSE)
    PUSH(owner, view->penalties, term);
}

static network *copy_network(pool *owner, view *view, const network *from, const bool *cone,
                             wire *image) {
  network *net = net_create(owner, from->genes, from->observables, from->gates.count);
  net_copy(net, from, cone, image);
  view->net = net;
  return net;
}

wire *view_roots(pool *owner, const view *view) {
  wire *roots = NEW(owner, wire, view->penalties.size);
  for (size_t i = 0; i < view->penalties.size; i++)
    roots[i] = view->penalties.at[i].signal;
  return roots;
}

uint32_t view_gene_place(const view *view, uint32_t gene) {
  assert(bits_get(view->relevant, gene));
  size_t low = 0, high = view->genes.size;
  while (high - low > 1)
    *(view->genes.at[(low + high) / 2] <= gene ? &low : &high) = (low + high) / 2;
  return (uint32_t)low;
}

uint64_t view_witness(const view *view, const limb *chromosome, uint32_t free, uint32_t block) {
  if (!view->known.cases)
    return witness_word(&view->layout, chromosome, free, block);
  uint64_t word = 0;
  for (uint32_t index = 64 * block; index < MIN(64 * block + 64, view->known.case_count); index++)
    word |= (uint64_t)bits_get(chromosome, witness_bit(&view->layout, free, view_case(view, index)))
            << index % 64;
  return word;
}

void view_invert_witness(const view *view, limb *chromosome, uint32_t free, uint32_t block,
                         uint64_t lanes) {
  assert(!(lanes & ~view_lanes(view, block)));
  uint32_t row = witness_bit(&view->layout, free, 0);
  if (!view->known.cases)
    chromosome[row / 64 + block] ^= lanes << row % 64;
  for (; view->known.cases && lanes; lanes &= lanes - 1)
    bits_flip(chromosome, row + view_case(view, 64 * block + (uint32_t)__builtin_ctzll(lanes)));
}

static void find_free_inputs(pool *owner, view *view) {
  const compiled_program *compiled = view->compiled;
  for (uint32_t free = 0; free < compiled->free_count; free++)
    if (view->cone[view_free_node(view, free)]) {
      PUSH(owner, view->free, free);
      view->unobservables += free < compiled->source->unobservable_count;
      for (uint32_t block = 0; block < view->blocks; block++)
        view_invert_witness(view, view->relevant, free, block,
                            view_lanes(view, block) &
                                ~view_witness(view, view->relevant, free, block));
    }
}

void view_find_relevant(pool *owner, view *view) {
  assert(view->violations <= view->penalties.size);
  wire *roots = view_roots(owner, view);
  view->cone = net_cone(view->net, owner, roots, view->penalties.size);
  view->relevant = NEW(owner, limb, view->limbs);
  for (uint32_t gene = 0; gene < view->net->genes; gene++)
    if (view->cone[node_of(gene_wire(gene))]) {
      bits_set(view->relevant, gene);
      PUSH(owner, view->genes, gene);
    }
  if (!view->unflattened)
    find_free_inputs(owner, view);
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
  uint32_t observables = view->compiled->source->observable_count, cases = view->known.case_count;
  uint32_t *streak = NEW(owner, uint32_t, observables);
  for (uint32_t index = 0; index < cases; index++)
    for (const uint32_t *observable = observations(view, index, 0);
         observable < observations(view, index, 1); observable++)
      streak[*observable] =
          streak[*observable] == index || streak[*observable] == index + 1 ? index + 1 : cases + 2;
  uint32_t *column = streak;
  for (uint32_t i = 0; i < observables; i++) {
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

static void add_constraint(pool *owner, view *view, network *net, const wire *image, penalty term) {
  const limb *known = view->known.constraints;
  if (known && !bits_get(known, term.constraint))
    return;
  uint32_t excuse = excuse_of(view->compiled, term.constraint);
  term.signal = wire_image(image, term.signal);
  if (excuse != NO_EXCUSE)
    term.signal = net_and(net, term.signal, free_wire(view->compiled, excuse) ^ 1);
  if (term.signal != WIRE_FALSE)
    PUSH(owner, view->penalties, term);
}

/* `not L` holds if L is not possible. */
static void add_watched(pool *owner, view *view, network *net, const wire *image) {
  const lists *watched = view->known.watched;
  for (uint32_t i = 0; i < lists_count(watched); i++) {
    wire all = WIRE_TRUE;
    EACH_ITEM (literal, watched, i)
      all = net_and(net, all, wire_image(image, view->compiled->rails[*literal]) ^ (*literal & 1));
    if (all != WIRE_FALSE)
      PUSH(owner, view->penalties, (penalty){.signal = all, .constraint = i});
  }
}

view *view_create(pool *owner, const compiled_program *compiled, const case_list *cases,
                  scope known) {
  const program *source = compiled->source;
  view *view = NEW(owner, struct view, 1);
  *view = (struct view){.compiled = compiled,
                        .all_cases = cases,
                        .known = known,
                        .layout = witness_layout_of(compiled, cases->count),
                        .member_limbs = bits_limbs(source->gene_count),
                        .costs = source->costs};
  view->limbs = bits_limbs(view->layout.bits);
  wire *image = NEW(owner, wire, compiled->net->nodes.size);
  for (uint32_t gene = 0; gene < source->gene_count; gene++)
    image[node_of(gene_wire(gene))] =
        known.assumed && bits_get(known.assumed, gene) ? WIRE_TRUE : gene_wire(gene);
  for (uint32_t free = 0; free < compiled->free_count; free++)
    image[view_free_node(view, free)] = free_wire(compiled, free);
  read_cases(owner, view, image);
  network *net = copy_network(owner, view, compiled->net, NULL, image);
  for (uint32_t c = 0; c < source->constraint_count; c++)
    add_constraint(owner, view, net, image, (penalty){violation_wire(compiled, c), c, 1, 0});
  view->violations = (uint32_t)view->penalties.size;
  for (size_t i = 0; i < compiled->gauges.size; i++) {
    gauge distance = compiled->gauges.at[i];
    add_constraint(owner, view, net, image,
                   (penalty){distance.signal, distance.constraint, distance.size, 0});
  }
  if (known.watched)
    add_watched(owner, view, net, image);
  pool_release(image);
  view_find_relevant(owner, view);
  return view;
}

view *view_like(pool *owner, const view *whole) {
  view *view = NEW(owner, struct view, 1);
  *view = (struct view){.compiled = whole->compiled,
                        .all_cases = whole->all_cases,
                        .known = whole->known,
                        .layout = whole->layout,
                        .limbs = whole->limbs,
                        .member_limbs = whole->member_limbs,
                        .costs = whole->costs,
                        .unflattened = whole->unflattened,
                        .blocks = whole->blocks,
                        .varying = whole->varying,
                        .values = whole->values};
  return view;
}

view *view_restrict(pool *owner, const view *whole, const limb *kept) {
  view *view = view_like(owner, whole);
  wire *image = NEW(owner, wire, whole->net->nodes.size);
  uint32_t members = whole->compiled->source->gene_count;
  for (uint32_t n = node_of(gene_wire(members)); n < first_gate(whole->net); n++)
    image[n] = 2 * n;
  EACH_BIT (gene, kept, whole->member_limbs)
    image[node_of(gene_wire((uint32_t)gene))] = gene_wire((uint32_t)gene);
  copy_network(owner, view, whole->net, whole->cone, image);
  for (size_t i = 0; i < whole->penalties.size; i++) {
    add_penalty(owner, view, image, whole->penalties.at[i]);
    if (i < whole->violations)
      view->violations = (uint32_t)view->penalties.size;
  }
  pool_release(image);
  view_find_relevant(owner, view);
  return view;
}

static bool has_unknown_digit(const view *lanes, uint32_t atom) {
  const program *source = lanes->compiled->source;
  quantity parts = quantity_parts(source, atom);
  for (uint32_t place = 0; place < parts.width; place++)
    if (lanes->cone[view_free_node(lanes, source->atoms[parts.digits[place] / 2].input)])
      return true;
  return false;
}

bool view_has_unknown_numbers(const view *view) {
  const program *source = view->compiled->source;
  for (uint32_t atom = 0; source->quantity_count && atom < source->atom_count; atom++)
    if (source->atoms[atom].kind == ATOM_QUANTITY &&
        has_unknown_digit(view->unflattened ? view->unflattened : view, atom))
      return true;
  return false;
}

void view_copy_case(const view *view, uint32_t index, const bool *cone, network *to, wire *image) {
  for (size_t i = 0; i < view->genes.size; i++)
    image[node_of(gene_wire(view->genes.at[i]))] = gene_wire(view->genes.at[i]);
  const uint64_t *values = view_block(view, index / 64);
  for (size_t i = 0; i < view->varying.size; i++)
    image[view->varying.at[i]] = values[i] >> index % 64 & 1;
  net_copy(to, view->net, cone, image);
}

int64_t view_member_cost(const view *view, const limb *chromosome) {
  int64_t cost = 0;
  EACH_BIT (gene, chromosome, view->member_limbs)
    cost += view->costs[gene];
  return cost;
}

int64_t view_cost(const view *view, const limb *chromosome) {
  int64_t cost = view_member_cost(view, chromosome);
  for (size_t bit = bits_next(chromosome, view->limbs, view->layout.first_excuse);
       bit < 64 * view->limbs; bit = bits_next(chromosome, view->limbs, bit + 1))
    cost += bits_get(view->relevant, bit) ? gene_cost(view, bit) : 0;
  return cost;
}
