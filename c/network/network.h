/* A Boolean network of AND and XOR nodes with inverting wires, hashed so that equal nodes are one.

   Node 0 is false; the genes follow, then the observables. Every other node comes after its
   operands, but for states, which close loops. A loop is a range of nodes whose states start false
   and are fed until nothing changes. The `possible` states start again from false after each step
   of the `proved` ones: that is the alternating fixpoint of the well-founded semantics (Van Gelder,
   "The alternating fixpoint of logic programs with negation", 1993). */
#ifndef LAMARCK_NETWORK_NETWORK_H
#define LAMARCK_NETWORK_NETWORK_H

#include <stdbool.h>

#include "base/hash_index.h"
#include "base/lists.h"

typedef uint32_t wire; /* 2 * node, plus 1 if inverted */

enum { WIRE_FALSE, WIRE_TRUE };

typedef enum { NODE_INPUT, NODE_AND, NODE_XOR, NODE_PROVED, NODE_POSSIBLE } node_kind;

typedef struct {
  node_kind kind;
  wire a, b; /* a state is fed by a, and its b is false */
} node;

typedef struct {
  uint32_t first, end;
} node_range;

typedef struct {
  pool *owner;
  uint32_t genes, observables;
  VECTOR(node) nodes;
  VECTOR(node_range) loops; /* in order */
  hash_index gates;         /* the AND and XOR nodes */
} network;

static inline uint32_t node_of(wire signal) {
  return signal >> 1;
}

static inline wire gene_wire(uint32_t gene) {
  return 2 * (1 + gene);
}

static inline wire observable_wire(const network *net, uint32_t observable) {
  return 2 * (1 + net->genes + observable);
}

static inline uint32_t first_gate(const network *net) {
  return 1 + net->genes + net->observables;
}

static inline bool is_state(node_kind kind) {
  return kind == NODE_PROVED || kind == NODE_POSSIBLE;
}

/* The wire as a mask: all ones if it inverts. */
static inline uint64_t inversion(wire signal) {
  return -(uint64_t)(signal & 1);
}

network *net_create(pool *owner, uint32_t genes, uint32_t observables, size_t expected_gates);

wire net_and(network *net, wire a, wire b);
wire net_xor(network *net, wire a, wire b);

static inline wire net_or(network *net, wire a, wire b) {
  return net_and(net, a ^ 1, b ^ 1) ^ 1;
}

/* Balanced trees. The array is used up. */
wire net_all(network *net, wire *items, size_t count);
wire net_any(network *net, wire *items, size_t count);

/* An input that comes after the others, and that only the solver can set. */
wire net_extra_input(network *net);

/* A state of the loop being built. Its feed is set before net_close_loop(). */
wire net_state(network *net, node_kind kind);
void net_close_loop(network *net, uint32_t first);

/* Marks the nodes that the roots depend on. */
bool *net_cone(const network *net, pool *owner, const wire *roots, size_t count);

/* Copies the marked nodes (all, if `cone` is NULL) into another network, folding constants and
   unrolling small loops. `image` has a wire for each node of the source: the caller gives those of
   the inputs, and the rest are filled in. */
void net_copy(network *to, const network *from, const bool *cone, wire *image);

/* The same for the listed nodes, which ascend and have each loop whole or not at all. The caller
   gives the images of all else that they read. The two networks may be one, if all that a loop
   reads is constant. */
void net_copy_nodes(network *to, const network *from, u32_vector nodes, wire *image);

/* The loop that has the node, or NULL. */
const node_range *net_loop_of(const network *net, uint32_t n);

/* For each node, the marked nodes that read it. */
lists net_readers(const network *net, pool *owner, const bool *cone);

/* Appends the wires whose conjunction a wire is, but for true and those that `met` marks. It marks
   each that it passes. */
void net_conjuncts(const network *net, wire signal, bool *met, pool *owner, u32_vector *conjuncts);

void net_sort_nodes(u32_vector nodes);

/* Lists some inputs and all that they reach, in ascending order and with whole loops. `met` has a
   false for each node, and is left so. */
void net_reach(const network *net, const lists *readers, u32_vector inputs, pool *owner, bool *met,
               u32_vector *reached);

static inline wire wire_image(const wire *image, wire signal) {
  return image[node_of(signal)] ^ (signal & 1);
}

#endif
