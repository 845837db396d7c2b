#include "network/network.h"

#include <assert.h>
#include <stdlib.h>

#include "base/job.h"

enum { MOST_NODES = 1 << 28, POLL_MASK = 0xffff };

network *net_create(pool *owner, uint32_t genes, uint32_t observables, size_t expected_gates) {
  network *net = NEW(owner, network, 1);
  *net = (network){.owner = owner, .genes = genes, .observables = observables};
  net->nodes.room = first_gate(net) + expected_gates;
  net->nodes.at = pool_resize(owner, NULL, net->nodes.room, sizeof(node));
  while (net->nodes.size < first_gate(net))
    net->nodes.at[net->nodes.size++] = (node){NODE_INPUT, WIRE_FALSE, WIRE_FALSE};
  index_reserve(owner, &net->gates, expected_gates);
  return net;
}

static wire append(network *net, node fresh) {
  assert(node_of(fresh.a) < net->nodes.size && node_of(fresh.b) < net->nodes.size);
  if (net->nodes.size >= MOST_NODES)
    job_abort_at_limit("network_nodes");
  if (!(net->nodes.size & POLL_MASK))
    job_poll();
  PUSH(net->owner, net->nodes, fresh);
  return 2 * (wire)(net->nodes.size - 1);
}

typedef struct {
  const node *nodes;
  node gate;
} gate_key;

static bool is_gate(const void *wanted, uint32_t n) {
  const gate_key *key = wanted;
  node there = key->nodes[n];
  return there.a == key->gate.a && there.b == key->gate.b && there.kind == key->gate.kind;
}

static wire intern(network *net, node gate) {
  uint32_t hash = (uint32_t)(hash_step(0, ((uint64_t)gate.a << 32 | gate.b) + gate.kind) >> 32);
  uint32_t n = index_find(&net->gates, hash, is_gate, &(gate_key){net->nodes.at, gate});
  if (n == NO_ITEM) {
    n = node_of(append(net, gate));
    index_add(net->owner, &net->gates, hash, n);
  }
  return 2 * n;
}

/* An operand of b that repeats or denies a decides that part of b. */
wire net_and(network *net, wire a, wire b) { // NOLINT(misc-no-recursion): operands only get older
  if (a > b)
    return net_and(net, b, a);
  if (a == WIRE_FALSE || a == (b ^ 1))
    return WIRE_FALSE;
  if (a == WIRE_TRUE || a == b)
    return b;
  node newer = net->nodes.at[node_of(b)];
  if (newer.kind != NODE_AND)
    return intern(net, (node){NODE_AND, a, b});
  if (newer.a == (a ^ 1) || newer.b == (a ^ 1))
    return b & 1 ? a : WIRE_FALSE;
  if ((newer.a == a || newer.b == a) && !(b & 1))
    return b;
  node older = net->nodes.at[node_of(a)];
  if (a & b & 1 && older.kind == NODE_AND && older.a == (newer.a ^ 1) && older.b == (newer.b ^ 1))
    return net_xor(net, older.a, older.b);
  return intern(net, (node){NODE_AND, a, b});
}

wire net_xor(network *net, wire a, wire b) {
  wire inverted = (a ^ b) & 1, low = MIN(a, b) & ~1U, high = MAX(a, b) & ~1U;
  if (low == high)
    return inverted;
  return inverted ^ (low == WIRE_FALSE ? high : intern(net, (node){NODE_XOR, low, high}));
}

wire net_all(network *net, wire *items, size_t count) {
  if (!count)
    return WIRE_TRUE;
  for (; count > 1; count = (count + 1) / 2)
    for (size_t i = 0; i < count; i += 2)
      items[i / 2] = i + 1 < count ? net_and(net, items[i], items[i + 1]) : items[i];
  return items[0];
}

wire net_any(network *net, wire *items, size_t count) {
  for (size_t i = 0; i < count; i++)
    items[i] ^= 1;
  return net_all(net, items, count) ^ 1;
}

wire net_extra_input(network *net) {
  return append(net, (node){NODE_INPUT, WIRE_FALSE, WIRE_FALSE});
}

wire net_state(network *net, node_kind kind) {
  return append(net, (node){kind, WIRE_FALSE, WIRE_FALSE});
}

void net_close_loop(network *net, uint32_t first) {
  assert(!net->loops.size || net->loops.at[net->loops.size - 1].end <= first);
  if (first < net->nodes.size)
    PUSH(net->owner, net->loops, (node_range){first, (uint32_t)net->nodes.size});
}

/* A loop is taken whole, since its states look forward. */
bool *net_cone(const network *net, pool *owner, const wire *roots, size_t count) {
  bool *marked = NEW(owner, bool, net->nodes.size);
  for (size_t i = 0; i < count; i++)
    marked[node_of(roots[i])] = true;
  size_t loop = net->loops.size;
  for (uint32_t n = (uint32_t)net->nodes.size; n-- > first_gate(net);) {
    if (loop && net->loops.at[loop - 1].end == n + 1) {
      node_range range = net->loops.at[--loop];
      bool needed = false;
      for (uint32_t i = range.first; i < range.end; i++)
        needed |= marked[i];
      for (uint32_t i = range.first; i < range.end; i++)
        marked[i] = needed;
    }
    marked[node_of(net->nodes.at[n].a)] |= marked[n];
    marked[node_of(net->nodes.at[n].b)] |= marked[n];
  }
  return marked;
}

const node_range *net_loop_of(const network *net, uint32_t n) {
  size_t low = 0, high = net->loops.size;
  while (low < high)
    if (net->loops.at[(low + high) / 2].end <= n)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  return low < net->loops.size && net->loops.at[low].first <= n ? &net->loops.at[low] : NULL;
}

lists net_readers(const network *net, pool *owner, const bool *cone) {
  lists operands = {0};
  for (uint32_t n = 0; n < net->nodes.size; n++) {
    if (n >= first_gate(net) && cone[n]) {
      PUSH(owner, operands.items, node_of(net->nodes.at[n].a));
      PUSH(owner, operands.items, node_of(net->nodes.at[n].b));
    }
    lists_close(owner, &operands);
  }
  lists readers = lists_transpose(owner, &operands, (uint32_t)net->nodes.size);
  pool_release(operands.items.at);
  pool_release(operands.bounds.at);
  return readers;
}

void net_conjuncts(const network *net, wire signal, bool *met, pool *owner, u32_vector *conjuncts) {
  u32_vector pending = {0};
  for (PUSH(owner, pending, signal); pending.size;) {
    wire next = pending.at[--pending.size];
    node gate = net->nodes.at[node_of(next)];
    if (met[next] || next == WIRE_TRUE)
      continue;
    met[next] = true;
    if (gate.kind == NODE_AND && !(next & 1)) {
      PUSH(owner, pending, gate.a);
      PUSH(owner, pending, gate.b);
    } else {
      PUSH(owner, *conjuncts, next);
    }
  }
  pool_release(pending.at);
}

static int compare_nodes(const void *one, const void *other) {
  uint32_t a = *(const uint32_t *)one, b = *(const uint32_t *)other;
  return (a > b) - (a < b);
}

void net_sort_nodes(u32_vector nodes) {
  if (nodes.size)
    qsort(nodes.at, nodes.size, sizeof(uint32_t), compare_nodes);
}

void net_reach(const network *net, const lists *readers, u32_vector inputs, pool *owner, bool *met,
               u32_vector *reached) {
  reached->size = 0;
  for (size_t i = 0; i < inputs.size; i++)
    PUSH(owner, *reached, inputs.at[i]);
  for (size_t i = 0; i < reached->size; i++)
    EACH_ITEM (reader, readers, reached->at[i]) {
      if (met[*reader])
        continue;
      const node_range *loop = net_loop_of(net, *reader);
      for (uint32_t n = loop ? loop->first : *reader; n < (loop ? loop->end : *reader + 1); n++) {
        met[n] = true;
        PUSH(owner, *reached, n);
      }
    }
  for (size_t i = 0; i < reached->size; i++)
    met[reached->at[i]] = false;
  net_sort_nodes(*reached);
}
