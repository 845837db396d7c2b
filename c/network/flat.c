#include "network/flat.h"

#include "base/job.h"
#include "base/tuning.h"

#define SHARED UINT32_MAX

/* One case, with its observations folded in. */
typedef struct {
  pool *scratch;
  const view *whole;
  network *net;
  wire *roots;       /* of the penalties; false for those that are left out */
  uint32_t nodes;    /* that the case has of itself */
  uint32_t *reaches; /* for each node the one penalty that it reaches, from 1; or 0; or SHARED */
  wire *image;       /* of a cofactor; between uses, each node is its own */
  u32_vector region, choices, conjuncts;
} single_case;

static void reach(single_case *one, wire signal, uint32_t penalty) {
  uint32_t *known = &one->reaches[node_of(signal)];
  *known = !*known || *known == penalty ? penalty : SHARED;
}

static void find_private_nodes(single_case *one) {
  const network *net = one->net;
  for (uint32_t n = 0; n < one->nodes; n++)
    one->reaches[n] = 0;
  for (uint32_t i = 0; i < one->whole->penalties.size; i++)
    reach(one, one->roots[i], i + 1);
  for (size_t i = 0; i < net->loops.size; i++)
    for (uint32_t n = net->loops.at[i].first; n < net->loops.at[i].end; n++)
      one->reaches[n] = SHARED;
  for (uint32_t n = one->nodes; n-- > first_gate(net);)
    if (one->reaches[n]) {
      reach(one, net->nodes.at[n].a, one->reaches[n]);
      reach(one, net->nodes.at[n].b, one->reaches[n]);
    }
}

/* Appends a node to the region after its operands, or to the choices if it is an unobservable. */
// NOLINTNEXTLINE(misc-no-recursion): the room bounds the depth
static bool add_to_region(single_case *one, uint32_t n, uint32_t penalty, uint32_t *room) {
  if (one->reaches[n] != penalty)
    return true;
  if (!*room)
    return false;
  --*room;
  one->reaches[n] = 0;
  node gate = one->net->nodes.at[n];
  if (n - view_free_node(one->whole, 0) < one->whole->compiled->source->unobservable_count)
    PUSH(one->scratch, one->choices, n);
  if (gate.kind == NODE_INPUT)
    return true;
  bool whole = add_to_region(one, node_of(gate.a), penalty, room) &&
               add_to_region(one, node_of(gate.b), penalty, room);
  PUSH(one->scratch, one->region, n);
  return whole;
}

static void add_cofactor(single_case *one, wire root, uint32_t choice, wire value) {
  one->image[choice] = value;
  net_copy_nodes(one->net, one->net, one->region, one->image);
  PUSH(one->scratch, one->conjuncts, wire_image(one->image, root));
  one->image[choice] = 2 * choice;
  for (size_t i = 0; i < one->region.size; i++)
    one->image[one->region.at[i]] = 2 * one->region.at[i];
}

/* Whether it is evident that the violation cannot hold with both values of the choice. */
static bool can_be_avoided(single_case *one, wire root, uint32_t choice) {
  u32_vector *conjuncts = &one->conjuncts;
  conjuncts->size = 0;
  add_cofactor(one, root, choice, WIRE_FALSE);
  add_cofactor(one, root, choice, WIRE_TRUE);
  for (size_t i = 0; i < MIN(conjuncts->size, tuning.private_nodes); i++) {
    wire next = conjuncts->at[i];
    for (size_t earlier = 0; earlier < i; earlier++)
      if (conjuncts->at[earlier] == (next ^ 1))
        return true;
    if (next == WIRE_FALSE)
      return true;
    node gate = one->net->nodes.at[node_of(next)];
    if (gate.kind == NODE_AND && !(next & 1)) {
      PUSH(one->scratch, *conjuncts, gate.a);
      PUSH(one->scratch, *conjuncts, gate.b);
    }
  }
  return false;
}

static bool prune_once(single_case *one) {
  const view *whole = one->whole;
  find_private_nodes(one);
  bool pruned = false;
  for (uint32_t u = 0; u < whole->unobservables; u++) {
    uint32_t penalty = one->reaches[view_free_node(whole, whole->free.at[u])];
    uint32_t room = tuning.private_nodes;
    if (!penalty || penalty > whole->violations)
      continue;
    wire *root = &one->roots[penalty - 1];
    one->region.size = one->choices.size = 0;
    if (!add_to_region(one, node_of(*root), penalty, &room))
      continue;
    for (size_t i = 0; i < MIN(one->choices.size, tuning.private_choices) && *root; i++)
      if (can_be_avoided(one, *root, one->choices.at[i])) {
        *root = WIRE_FALSE;
        pruned = true;
      }
  }
  return pruned;
}

/* A constraint that goes may leave another unobservable to a single one. */
static void prune(single_case *one) {
  one->reaches = NEW(one->scratch, uint32_t, one->nodes);
  one->image = NEW(one->scratch, wire, one->nodes);
  for (uint32_t n = 0; n < one->nodes; n++)
    one->image[n] = 2 * n;
  for (uint32_t round = 0; round < tuning.pruning_rounds && prune_once(one);)
    round++;
}

static single_case fold_case(pool *scratch, const view *whole, uint32_t index) {
  const network *net = whole->net;
  single_case one = {.scratch = scratch,
                     .whole = whole,
                     .net = net_create(scratch, net->genes, net->observables, net->gates.count),
                     .roots = view_roots(scratch, whole)};
  wire *image = NEW(scratch, wire, net->nodes.size);
  for (size_t i = 0; i < whole->free.size; i++)
    image[view_free_node(whole, whole->free.at[i])] = free_wire(whole->compiled, whole->free.at[i]);
  view_copy_case(whole, index, whole->cone, one.net, image);
  for (size_t i = 0; i < whole->penalties.size; i++)
    one.roots[i] = wire_image(image, one.roots[i]);
  one.nodes = (uint32_t)one.net->nodes.size;
  return one;
}

/* Leaves the roots as wires of the flat network. */
static void write_out(single_case *one, uint32_t index, network *flat) {
  const view *whole = one->whole;
  wire *image = NEW(one->scratch, wire, one->net->nodes.size);
  for (size_t i = 0; i < whole->genes.size; i++)
    image[node_of(gene_wire(whole->genes.at[i]))] = gene_wire(whole->genes.at[i]);
  for (size_t i = 0; i < whole->free.size; i++)
    image[view_free_node(whole, whole->free.at[i])] =
        gene_wire(witness_bit(&whole->layout, whole->free.at[i], view_case(whole, index)));
  net_copy(flat, one->net, net_cone(one->net, one->scratch, one->roots, whole->penalties.size),
           image);
  for (size_t i = 0; i < whole->penalties.size; i++)
    one->roots[i] = wire_image(image, one->roots[i]);
}

static const int64_t *costs_of_bits(pool *owner, const view *whole) {
  int64_t *costs = NEW(owner, int64_t, whole->layout.bits);
  for (uint32_t gene = 0; gene < whole->net->genes; gene++)
    costs[gene] = gene_cost(whole, gene);
  for (uint32_t bit = whole->layout.first_excuse; bit < whole->layout.bits; bit++)
    costs[bit] = gene_cost(whole, bit);
  return costs;
}

view *flat_view_on(pool *owner, const view *whole, const network *net) {
  view *flat = NEW(owner, view, 1);
  *flat = (view){.compiled = whole->compiled,
                 .all_cases = whole->all_cases,
                 .known = {.case_count = 1, .assumed = whole->known.assumed},
                 .layout = whole->layout,
                 .limbs = whole->limbs,
                 .member_limbs = whole->member_limbs,
                 .net = net,
                 .costs = costs_of_bits(owner, whole),
                 .unflattened = whole,
                 .blocks = 1,
                 .values = whole->values};
  return flat;
}

void flat_view_close(pool *owner, view *flat, const penalty *others, size_t count) {
  flat->violations = (uint32_t)flat->penalties.size;
  for (size_t i = 0; i < count; i++)
    PUSH(owner, flat->penalties, others[i]);
  view_find_relevant(owner, flat);
}

view *view_flatten(pool *owner, const view *whole, bool pruned) {
  network *net = net_create(owner, whole->layout.bits, 0, whole->net->gates.count);
  view *flat = flat_view_on(owner, whole, net);
  VECTOR(penalty) others = {0};
  pool *scratch = pool_child(owner);
  for (uint32_t index = 0; index < whole->known.case_count; index++) {
    job_poll();
    single_case one = fold_case(scratch, whole, index);
    if (pruned)
      prune(&one);
    write_out(&one, index, net);
    for (uint32_t i = 0; i < whole->penalties.size; i++) {
      penalty term = {one.roots[i], whole->penalties.at[i].constraint, whole->penalties.at[i].size,
                      index};
      if (term.signal != WIRE_FALSE && i < whole->violations)
        PUSH(owner, flat->penalties, term);
      else if (term.signal != WIRE_FALSE)
        PUSH(owner, others, term);
    }
    pool_clear(scratch);
  }
  flat_view_close(owner, flat, others.at, others.size);
  pool_release(others.at);
  return flat;
}
