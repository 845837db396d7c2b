#include "eval/requirements.h"

#include "base/job.h"
#include "base/tuning.h"
#include "eval/tape.h"

typedef struct {
  pool *owner, *scratch;
  const network *net;
  requirement_list *list;
  uint32_t *place_of; /* of each gene of the network, in the view's list */
  uint32_t *met;      /* for each wire, the last requirement that reached it, from 1 */
  uint32_t *number;   /* of each node within that requirement */
  u32_vector pending, literals, nodes;
  uint64_t room; /* the nodes that may still be copied */
} builder;

static bool meet(builder *builder, wire signal) {
  uint32_t stamp = (uint32_t)builder->list->all.size + 1;
  bool first = builder->met[signal] != stamp;
  builder->met[signal] = stamp;
  return first;
}

static bool is_gene(const builder *builder, uint32_t n) {
  return n - 1 < builder->net->genes;
}

static void add_gene(builder *builder, uint32_t n, bool negative) {
  requirement_list *list = builder->list;
  size_t first = list->genes.bounds.size ? list->genes.bounds.at[list->all.size] : 0;
  size_t position = list->genes.items.size - first;
  if (position % 64 == 0)
    PUSH(builder->owner, list->negative, 0);
  list->negative.at[list->negative.size - 1] |= (limb)negative << position % 64;
  builder->number[n] = (uint32_t)position;
  PUSH(builder->owner, list->genes.items, builder->place_of[n - 1]);
}

/* Lists the literals of a disjunction of genes, none of which it has both ways. */
static bool is_clause(builder *builder, wire signal) {
  builder->literals.size = builder->pending.size = 0;
  bool clause = true;
  for (PUSH(builder->scratch, builder->pending, signal); clause && builder->pending.size;) {
    wire next = builder->pending.at[--builder->pending.size];
    node gate = builder->net->nodes.at[node_of(next)];
    if (next == WIRE_FALSE || !meet(builder, next))
      continue;
    PUSH(builder->scratch, builder->literals, next);
    clause = is_gene(builder, node_of(next)) ? builder->met[next ^ 1] != builder->met[next]
                                             : gate.kind == NODE_AND && next & 1;
    if (gate.kind == NODE_AND) {
      PUSH(builder->scratch, builder->pending, gate.a ^ 1);
      PUSH(builder->scratch, builder->pending, gate.b ^ 1);
    }
  }
  builder->room -= MIN(builder->room, builder->literals.size);
  for (size_t i = 0; !clause && i < builder->literals.size; i++)
    builder->met[builder->literals.at[i]] = 0;
  return clause;
}

/* Lists the gates after their operands. An odd entry of `pending` is one whose operands are done.
 */
static bool find_gates(builder *builder, wire signal) {
  builder->nodes.size = builder->pending.size = 0;
  uint32_t room = tuning.requirement_nodes;
  for (PUSH(builder->scratch, builder->pending, signal & ~1U); builder->pending.size;) {
    wire next = builder->pending.at[--builder->pending.size];
    node gate = builder->net->nodes.at[node_of(next)];
    if (next & 1) {
      PUSH(builder->scratch, builder->nodes, node_of(next));
    } else if (meet(builder, next)) {
      if (!room-- || !builder->room--)
        return false;
      if (is_gene(builder, node_of(next))) {
        add_gene(builder, node_of(next), false);
        continue;
      }
      PUSH(builder->scratch, builder->pending, next | 1);
      PUSH(builder->scratch, builder->pending, gate.a & ~1U);
      PUSH(builder->scratch, builder->pending, gate.b & ~1U);
    }
  }
  return true;
}

static uint16_t local_wire(const builder *builder, wire signal) {
  return (uint16_t)(2 * builder->number[node_of(signal)] + (signal & 1));
}

static bool add_requirement(builder *builder, wire signal, uint32_t constraint) {
  requirement_list *list = builder->list;
  requirement made = {constraint, (uint32_t)list->negative.size, (uint32_t)list->gates.size, 0,
                      signal & 1};
  size_t first = list->genes.items.size;
  if (is_clause(builder, signal)) {
    for (size_t i = 0; i < builder->literals.size; i++)
      if (is_gene(builder, node_of(builder->literals.at[i])))
        add_gene(builder, node_of(builder->literals.at[i]), builder->literals.at[i] & 1);
  } else {
    if (!find_gates(builder, signal))
      return false;
    uint32_t count = (uint32_t)(list->genes.items.size - first);
    for (; made.gate_count < builder->nodes.size; made.gate_count++) {
      node gate = builder->net->nodes.at[builder->nodes.at[made.gate_count]];
      builder->number[builder->nodes.at[made.gate_count]] = count++;
      PUSH(builder->owner, list->gates,
           (local_gate){local_wire(builder, gate.a), local_wire(builder, gate.b),
                        gate.kind == NODE_XOR});
    }
    list->registers = MAX(list->registers, count);
  }
  lists_close(builder->owner, &list->genes);
  PUSH(builder->owner, list->all, made);
  return builder->room > 0;
}

/* Notes that a constraint demands a wire. Returns whether that is news. */
static bool demand(uint32_t *demanded_by, wire signal, uint32_t constraint) {
  uint32_t before = demanded_by[signal];
  demanded_by[signal] = !before || before == constraint + 1 ? constraint + 1 : SEVERAL_CONSTRAINTS;
  return demanded_by[signal] != before;
}

static bool add_requirements(builder *builder, const view *view) {
  uint32_t *demanded_by = NEW(builder->scratch, uint32_t, 2 * view->net->nodes.size); /* from 1 */
  u32_vector conjuncts = {0}, leaves = {0};
  for (uint32_t i = 0; i < view->violations; i++)
    for (PUSH(builder->scratch, conjuncts, view->penalties.at[i].signal ^ 1); conjuncts.size;) {
      wire next = conjuncts.at[--conjuncts.size];
      node gate = view->net->nodes.at[node_of(next)];
      if (!demand(demanded_by, next, view->penalties.at[i].constraint))
        continue;
      if (gate.kind == NODE_AND && !(next & 1)) {
        PUSH(builder->scratch, conjuncts, gate.a);
        PUSH(builder->scratch, conjuncts, gate.b);
      } else if (demanded_by[next] != SEVERAL_CONSTRAINTS) {
        PUSH(builder->scratch, leaves, next);
      }
    }
  for (size_t i = 0; i < leaves.size; i++) {
    uint32_t by = demanded_by[leaves.at[i]];
    if (i % 1024 == 0)
      job_poll();
    if (!add_requirement(builder, leaves.at[i], by == SEVERAL_CONSTRAINTS ? by : by - 1))
      return false;
  }
  return true;
}

static void list_occurrences(pool *owner, requirement_list *list) {
  size_t genes = list->view->genes.size;
  list->first_occurrence = NEW(owner, uint32_t, genes + 2);
  list->occurrences = NEW(owner, occurrence, list->genes.items.size);
  list->flip_work = NEW(owner, uint32_t, genes);
  for (size_t i = 0; i < list->genes.items.size; i++)
    list->first_occurrence[list->genes.items.at[i] + 2]++;
  for (size_t gene = 0; gene < genes; gene++)
    list->first_occurrence[gene + 2] += list->first_occurrence[gene + 1];
  for (uint32_t index = 0; index < list->all.size; index++) {
    uint32_t position = 0, gates = list->all.at[index].gate_count;
    uint64_t work =
        tuning.requirement_work + (uint64_t)requirement_words(list, index) *
                                      (gates ? gates + lists_size(&list->genes, index) : 1);
    EACH_ITEM (gene, &list->genes, index) {
      list->occurrences[list->first_occurrence[*gene + 1]++] = (occurrence){index, position++};
      list->flip_work[*gene] = (uint32_t)MIN(list->flip_work[*gene] + work, UINT32_MAX);
    }
  }
}

const requirement_list *requirements_of(pool *owner, const view *view) {
  if (view->net->loops.size || view->varying.size || view->free.size || !view->known.case_count)
    return NULL;
  pool *memory = pool_child(owner), *scratch = pool_child(owner);
  size_t nodes = view->net->nodes.size;
  builder builder = {.owner = memory,
                     .scratch = scratch,
                     .net = view->net,
                     .list = NEW(memory, requirement_list, 1),
                     .place_of = NEW(scratch, uint32_t, view->net->genes),
                     .met = NEW(scratch, uint32_t, 2 * nodes),
                     .number = NEW(scratch, uint32_t, nodes),
                     .room = tuning.requirement_copies *
                             (view->wide->operations.size + view->genes.size + 1)};
  builder.list->view = view;
  for (uint32_t i = 0; i < view->genes.size; i++)
    builder.place_of[view->genes.at[i]] = i;
  bool small = add_requirements(&builder, view);
  pool_clear(scratch);
  if (!small) {
    pool_clear(memory);
    return NULL;
  }
  list_occurrences(memory, builder.list);
  return builder.list;
}
