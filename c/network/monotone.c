#include "network/monotone.h"

#include "base/disjoint_sets.h"
#include "base/job.h"
#include "base/tuning.h"

/* For each wire, whether it can be made true by setting genes and by nothing else. A loop cannot
   be made false in that way, for that takes a cut through it and not a derivation. */
static void mark_range(const network *net, node_range range, bool states, bool *rising) {
  for (size_t n = range.first; n < range.end; n++) {
    node gate = net->nodes.at[n];
    bool is_and = gate.kind == NODE_AND;
    rising[2 * n] = is_state(gate.kind) ? states : is_and && rising[gate.a] && rising[gate.b];
    rising[2 * n + 1] = is_and && rising[gate.a ^ 1] && rising[gate.b ^ 1];
  }
}

static bool *rising_wires(pool *owner, const network *net) {
  bool *rising = NEW(owner, bool, 2 * net->nodes.size);
  for (size_t n = 0; n < first_gate(net); n++) {
    rising[2 * n] = true;
    rising[2 * n + 1] = n == 0 || n > net->genes;
  }
  uint32_t done = first_gate(net);
  for (size_t i = 0; i < net->loops.size; i++) {
    node_range loop = net->loops.at[i];
    mark_range(net, (node_range){done, loop.end}, true, rising);
    bool all = true;
    for (uint32_t n = loop.first; n < loop.end; n++)
      all &= !is_state(net->nodes.at[n].kind) || rising[net->nodes.at[n].a];
    if (!all)
      mark_range(net, loop, false, rising);
    done = loop.end;
  }
  mark_range(net, (node_range){done, (uint32_t)net->nodes.size}, true, rising);
  return rising;
}

typedef struct {
  const network *net;
  u32_vector wires;
  bool complete;
} goal_list;

/* Splits what is required into its conjuncts, and keeps the rising ones. `required` is used up. */
static goal_list find_goals(pool *scratch, const network *net, u32_vector required) {
  goal_list goals = {.net = net, .complete = true};
  const bool *rising = rising_wires(scratch, net);
  bool *met = NEW(scratch, bool, 2 * net->nodes.size);
  u32_vector conjuncts = {0};
  while (required.size)
    net_conjuncts(net, required.at[--required.size], met, scratch, &conjuncts);
  for (size_t i = 0; i < conjuncts.size; i++)
    if (rising[conjuncts.at[i]])
      PUSH(scratch, goals.wires, conjuncts.at[i]);
    else
      goals.complete = false;
  return goals;
}

/* The goals of as many cases as there is room for, in one network without observables. */
static goal_list goals_of_cases(pool *scratch, const view *view, goal_list general) {
  network *net = net_create(scratch, view->net->genes, 0, view->net->gates.count);
  const bool *cone = net_cone(view->net, scratch, general.wires.at, general.wires.size);
  wire *image = NEW(scratch, wire, view->net->nodes.size);
  u32_vector required = {0};
  uint32_t index = 0;
  for (; index < view->known.case_count && index * view->net->nodes.size <= tuning.monotone_nodes;
       index++) {
    view_copy_case(view, index, cone, net, image);
    for (size_t i = 0; i < general.wires.size; i++)
      PUSH(scratch, required, wire_image(image, general.wires.at[i]));
  }
  goal_list goals = find_goals(scratch, net, required);
  goals.complete &= general.complete && index == view->known.case_count;
  return goals;
}

typedef struct {
  pool *owner, *scratch;
  const network *net;
  monotone_program *program;
  uint32_t *readers;  /* of each node */
  bool *lists_genes;  /* for each wire, whether it is a disjunction of genes */
  size_t repeats;     /* how many more shared nodes of those may be written out again */
  uint32_t *atom_of;  /* of each wire, or 0 */
  u32_vector wire_of; /* of each atom after the genes */
  u32_vector pending, alternatives, conjuncts;
} builder;

/* At the fixpoint a state equals its feed. States that only feed each other stay false. */
static wire through_states(const network *net, wire signal) {
  for (size_t steps = 0; is_state(net->nodes.at[node_of(signal)].kind); steps++) {
    if (steps == net->nodes.size)
      return WIRE_FALSE;
    signal = net->nodes.at[node_of(signal)].a ^ (signal & 1);
  }
  return signal;
}

static void count_readers(builder *builder, const goal_list *goals) {
  const network *net = builder->net;
  const bool *cone = net_cone(net, builder->scratch, goals->wires.at, goals->wires.size);
  for (uint32_t gene = 0; gene < net->genes; gene++)
    builder->lists_genes[gene_wire(gene)] = true;
  for (size_t n = first_gate(net); n < net->nodes.size; n++) {
    node gate = net->nodes.at[n];
    if (!cone[n] || gate.kind != NODE_AND)
      continue;
    builder->readers[node_of(through_states(net, gate.a))]++;
    builder->readers[node_of(through_states(net, gate.b))]++;
    builder->lists_genes[2 * n + 1] =
        builder->lists_genes[gate.a ^ 1] && builder->lists_genes[gate.b ^ 1];
  }
  for (size_t i = 0; i < goals->wires.size; i++)
    builder->readers[node_of(through_states(net, goals->wires.at[i]))]++;
}

/* Lists the operands of a tree of ORs, if `inverted`, or else of ANDs. A shared node is left as an
   operand, to become an atom, unless it is the root that is being `defined`. */
static void flatten(builder *builder, wire root, wire inverted, bool defined,
                    u32_vector *operands) {
  operands->size = 0;
  for (PUSH(builder->scratch, builder->pending, root); builder->pending.size; defined = false) {
    wire next = through_states(builder->net, builder->pending.at[--builder->pending.size]);
    node gate = builder->net->nodes.at[node_of(next)];
    bool shared = !defined && builder->readers[node_of(next)] > 1;
    if (gate.kind == NODE_AND && (next & 1) == inverted &&
        (!shared || (builder->lists_genes[next] && builder->repeats))) {
      builder->repeats -= builder->repeats && builder->lists_genes[next];
      PUSH(builder->scratch, builder->pending, gate.b ^ inverted);
      PUSH(builder->scratch, builder->pending, gate.a ^ inverted);
    } else if (next != (inverted ? WIRE_FALSE : WIRE_TRUE)) {
      PUSH(builder->scratch, *operands, next);
    }
  }
}

static uint32_t atom_of(builder *builder, wire signal) {
  if (node_of(signal) - 1 < builder->net->genes)
    return node_of(signal) - 1;
  if (!builder->atom_of[signal]) {
    builder->atom_of[signal] = builder->program->atoms++;
    PUSH(builder->scratch, builder->wire_of, signal);
  }
  return builder->atom_of[signal];
}

static void add_rules(builder *builder, uint32_t atom) {
  monotone_program *program = builder->program;
  wire signal = builder->wire_of.at[atom - program->genes];
  bool defined = !is_goal(program, atom);
  flatten(builder, signal, 1, defined, &builder->alternatives);
  for (size_t i = 0; i < builder->alternatives.size; i++) {
    wire alternative = builder->alternatives.at[i];
    flatten(builder, alternative, 0, defined && alternative == signal, &builder->conjuncts);
    for (size_t j = 0; j < builder->conjuncts.size; j++) {
      uint32_t needed = atom_of(builder, builder->conjuncts.at[j]);
      PUSH(builder->owner, program->bodies.items, needed);
    }
    lists_close(builder->owner, &program->bodies);
    PUSH(builder->owner, program->heads, atom);
  }
}

static uint32_t *find_parts(pool *owner, const monotone_program *program) {
  uint32_t *parent = NEW(owner, uint32_t, program->atoms);
  for (uint32_t atom = 0; atom < program->atoms; atom++)
    parent[atom] = atom;
  for (uint32_t rule = 0; rule < program->heads.size; rule++)
    EACH_ITEM (atom, &program->bodies, rule) {
      uint32_t one = root_of(parent, *atom), other = root_of(parent, program->heads.at[rule]);
      parent[MAX(one, other)] = MIN(one, other);
    }
  for (uint32_t gene = 0; gene < program->genes; gene++)
    parent[gene] = root_of(parent, gene);
  return parent;
}

static monotone_program *build(pool *owner, pool *scratch, const goal_list *goals) {
  const network *net = goals->net;
  uint32_t count = (uint32_t)goals->wires.size;
  monotone_program *program = NEW(owner, monotone_program, 1);
  *program = (monotone_program){.genes = net->genes,
                                .goals = count,
                                .atoms = net->genes + count,
                                .complete = goals->complete};
  builder builder = {.owner = owner,
                     .scratch = scratch,
                     .net = net,
                     .program = program,
                     .readers = NEW(scratch, uint32_t, net->nodes.size),
                     .lists_genes = NEW(scratch, bool, 2 * net->nodes.size),
                     .repeats = tuning.repeated_nodes * net->nodes.size,
                     .atom_of = NEW(scratch, uint32_t, 2 * net->nodes.size),
                     .wire_of = goals->wires};
  count_readers(&builder, goals);
  for (uint32_t atom = 0; atom <= program->atoms; atom++) {
    if (atom % 1024 == 0)
      job_poll();
    PUSH(owner, program->first_rule, (uint32_t)program->heads.size);
    if (atom >= net->genes && atom < program->atoms)
      add_rules(&builder, atom);
  }
  program->plain = program->atoms == program->genes + count;
  for (uint32_t rule = 0; rule < program->heads.size; rule++)
    program->plain &= lists_size(&program->bodies, rule) == 1;
  program->uses = lists_transpose(owner, &program->bodies, program->atoms);
  program->part = find_parts(owner, program);
  return program;
}

const monotone_program *monotone_program_of(pool *owner, const view *view) {
  if (view->free.size)
    return NULL;
  pool *scratch = pool_child(owner);
  u32_vector required = {0};
  for (uint32_t i = 0; i < view->violations && view->known.case_count; i++)
    PUSH(scratch, required, view->penalties.at[i].signal ^ 1);
  goal_list goals = find_goals(scratch, view->net, required);
  if (goals.wires.size && view->varying.size)
    goals = goals_of_cases(scratch, view, goals);
  monotone_program *program = goals.wires.size ? build(owner, scratch, &goals) : NULL;
  if (program) {
    program->costs = view->costs;
    program->limbs = view->limbs;
  }
  pool_clear(scratch);
  return program;
}
