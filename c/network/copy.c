/* Copying a network under a substitution of its inputs. */
#include "network/network.h"

#include "base/job.h"
#include "base/tuning.h"

typedef struct {
  network *to;
  const network *from;
  wire *image;
} copier;

static void copy_gate(const copier *job, uint32_t n) {
  node gate = job->from->nodes.at[n];
  wire a = wire_image(job->image, gate.a), b = wire_image(job->image, gate.b);
  job->image[n] = gate.kind == NODE_AND ? net_and(job->to, a, b) : net_xor(job->to, a, b);
}

static void sweep(const copier *job, node_range loop) {
  job_poll();
  for (uint32_t n = loop.first; n < loop.end; n++)
    if (!is_state(job->from->nodes.at[n].kind))
      copy_gate(job, n);
}

static void reset_states(const copier *job, node_range loop, node_kind kind) {
  for (uint32_t n = loop.first; n < loop.end; n++)
    if (job->from->nodes.at[n].kind == kind)
      job->image[n] = WIRE_FALSE;
}

/* Returns whether any state changed. */
static bool feed_states(const copier *job, node_range loop, node_kind kind) {
  bool changed = false;
  for (uint32_t n = loop.first; n < loop.end; n++)
    if (job->from->nodes.at[n].kind == kind) {
      wire fed = wire_image(job->image, job->from->nodes.at[n].a);
      changed |= fed != job->image[n];
      job->image[n] = fed;
    }
  return changed;
}

/* Each step that changes anything sets one more state, so their number bounds the steps. */
static void unroll(const copier *job, node_range loop, uint64_t proved, uint64_t possible) {
  reset_states(job, loop, NODE_PROVED);
  uint64_t outer = 0;
  do {
    reset_states(job, loop, NODE_POSSIBLE);
    uint64_t inner = 0;
    do
      sweep(job, loop);
    while (inner++ < possible && feed_states(job, loop, NODE_POSSIBLE));
  } while (outer++ < proved && feed_states(job, loop, NODE_PROVED));
}

static void keep_loop(const copier *job, node_range loop) {
  const node *nodes = job->from->nodes.at;
  uint32_t first = (uint32_t)job->to->nodes.size;
  for (uint32_t n = loop.first; n < loop.end; n++)
    if (is_state(nodes[n].kind))
      job->image[n] = net_state(job->to, nodes[n].kind);
  sweep(job, loop);
  for (uint32_t n = loop.first; n < loop.end; n++)
    if (is_state(nodes[n].kind))
      job->to->nodes.at[node_of(job->image[n])].a = wire_image(job->image, nodes[n].a);
  net_close_loop(job->to, first);
}

static bool varies_from_outside(const copier *job, node_range loop, wire operand) {
  return node_of(operand) < loop.first && wire_image(job->image, operand) > WIRE_TRUE;
}

static void copy_loop(const copier *job, node_range loop) {
  uint64_t proved = 0, possible = 0;
  bool varies = false;
  for (uint32_t n = loop.first; n < loop.end; n++) {
    node member = job->from->nodes.at[n];
    proved += member.kind == NODE_PROVED;
    possible += member.kind == NODE_POSSIBLE;
    varies |= varies_from_outside(job, loop, member.a) || varies_from_outside(job, loop, member.b);
  }
  if (varies && MAX(proved, 1) * (possible + 1) > tuning.unrolled_sweeps)
    keep_loop(job, loop);
  else
    unroll(job, loop, proved, possible);
}

void net_copy(network *to, const network *from, const bool *cone, wire *image) {
  copier job = {to, from, image};
  size_t loop = 0;
  image[0] = WIRE_FALSE;
  for (uint32_t n = first_gate(from); n < from->nodes.size; n++) {
    bool wanted = !cone || cone[n];
    if (loop < from->loops.size && from->loops.at[loop].first == n) {
      if (wanted)
        copy_loop(&job, from->loops.at[loop]);
      n = from->loops.at[loop++].end - 1;
    } else if (wanted) {
      copy_gate(&job, n);
    }
  }
}

void net_copy_nodes(network *to, const network *from, u32_vector nodes, wire *image) {
  copier job = {to, from, image};
  for (size_t i = 0; i < nodes.size; i++) {
    const node_range *loop = net_loop_of(from, nodes.at[i]);
    if (loop) {
      copy_loop(&job, *loop);
      i += loop->end - loop->first - 1;
    } else {
      copy_gate(&job, nodes.at[i]);
    }
  }
}
