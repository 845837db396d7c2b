/* The loops among the premises are taken lowest first. A literal outside loops
   simply takes the next stage. Within a loop the well-founded computation is replayed.

   The replay runs on a graph of gates, one for each member of the loop and one for each of its
   rules. A gate fires when it misses no more inputs. L misses rules of the weight `need`, and each
   of those all of its body. `not L` misses all but `need` - 1 of it, and each rule one blocker.
   Premises outside the loop have fired already. When nothing more fires, the negative literals that
   would fire if all of them did are an unfounded set, and take one stage together. */
#include "network/stages.h"

#include "base/job.h"
#include "network/components.h"

#include <assert.h>

#define NO_GATE UINT32_MAX

typedef struct {
  int64_t missing;
  uint32_t wire;  /* of a member: the first wire that it feeds */
  uint32_t owner; /* of a rule: the gate of its member */
  int64_t weight; /* of a rule */
} gate;

/* From a member to a rule that reads it, or by coherence straight to another member. */
typedef struct {
  uint32_t gate, next;
} wire;

typedef struct {
  pool *owner;
  const truth *model;
  stages found;
  uint32_t clock; /* the last even stage */
  component_walk walk;
  u32_vector pending, queue;
  const uint32_t *members; /* of the loop in hand; member i has gate i */
  uint32_t member_count;
  VECTOR(gate) gates;
  VECTOR(wire) wires;
  VECTOR(int64_t) trial;
} search;

/* Appends the premises that one rule gives a literal of its head. Says whether the rule helps. */
static bool rule_premises(search *s, uint32_t literal, uint32_t rule, u32_vector *premises) {
  const program *ground = s->model->ground;
  size_t before = premises->size;
  for (uint32_t i = ground->first_literal[rule]; i < ground->first_literal[rule + 1]; i++) {
    uint32_t premise = ground->literals[i] ^ (literal & 1);
    if (truth_holds(s->model, premise)) {
      PUSH(s->owner, *premises, premise);
    } else if (!(literal & 1)) {
      premises->size = before;
      return false;
    }
  }
  return !(literal & 1) || premises->size > before;
}

/* The literal -L if `literal` is `not L` and -L holds, else NO_ATOM. */
static uint32_t coherent_premise(const truth *model, uint32_t literal) {
  uint32_t opposite = model->ground->atoms[literal / 2].opposite;
  bool applies = literal & 1 && opposite != NO_ATOM && truth_holds(model, 2 * opposite);
  return applies ? 2 * opposite : NO_ATOM;
}

/* A premise that has no stage yet is in the loop in hand. */
static void add_wire(search *s, uint32_t premise, uint32_t to) {
  gate *from = &s->gates.at[s->walk.open.at + s->walk.place[premise] - 1 - s->members];
  PUSH(s->owner, s->wires, (wire){to, from->wire});
  from->wire = (uint32_t)s->wires.size - 1;
}

static void add_rule_gate(search *s, uint32_t member, uint32_t rule) {
  uint32_t literal = s->members[member];
  size_t before = s->pending.size;
  if (!rule_premises(s, literal, rule, &s->pending))
    return;
  int64_t missing = literal & 1 ? 1 : (int64_t)(s->pending.size - before);
  while (s->pending.size > before) {
    uint32_t premise = s->pending.at[--s->pending.size];
    if (s->found.stage[premise])
      missing--;
    else
      add_wire(s, premise, (uint32_t)s->gates.size);
  }
  int64_t weight = (int64_t)rule_weight(s->model->ground, literal / 2, rule);
  PUSH(s->owner, s->gates, (gate){.missing = missing, .owner = member, .weight = weight});
  s->gates.at[member].missing -= missing <= 0 ? weight : 0;
}

static void add_member_gates(search *s, uint32_t member) {
  const program *ground = s->model->ground;
  uint32_t literal = s->members[member], atom = literal / 2;
  uint32_t first = ground->first_rule[atom], end = ground->first_rule[atom + 1];
  int64_t need = (int64_t)ground->atoms[atom].need, total = 0;
  for (uint32_t rule = first; rule < end; rule++)
    total += (int64_t)rule_weight(ground, atom, rule);
  /* An input is in a loop only as `not L`, through coherence. */
  bool set = is_input(ground->atoms[atom].kind) && truth_holds(s->model, 2 * atom);
  s->gates.at[member].missing = literal & 1 ? total - need + 1 + set : need;
  for (uint32_t rule = first; rule < end; rule++)
    add_rule_gate(s, member, rule);
  uint32_t opposite = coherent_premise(s->model, literal);
  if (opposite != NO_ATOM && s->found.stage[opposite])
    s->gates.at[member].missing = 0;
  else if (opposite != NO_ATOM)
    add_wire(s, opposite, member);
}

static bool is_waiting(const search *s, uint32_t member) {
  return !s->found.stage[s->members[member]];
}

static bool is_waiting_negative(const search *s, uint32_t member) {
  return s->members[member] & 1 && is_waiting(s, member);
}

static void settle(search *s, uint32_t member, uint32_t stage) {
  s->found.stage[s->members[member]] = stage;
  PUSH(s->owner, s->queue, member);
}

/* In waves that share a stage, so that a derivation leaves the loop as soon as it can. */
static void propagate(search *s) {
  for (size_t next = 0, wave_end = 0; next < s->queue.size; next++) {
    if (next == wave_end) {
      wave_end = s->queue.size;
      s->clock += 2;
    }
    for (uint32_t w = s->gates.at[s->queue.at[next]].wire; w != NO_GATE; w = s->wires.at[w].next) {
      uint32_t target = s->wires.at[w].gate;
      gate *rule = &s->gates.at[target];
      if (target >= s->member_count) {
        target = rule->owner;
        if (--rule->missing != 0 || (s->gates.at[target].missing -= rule->weight) > 0)
          continue;
      }
      if (is_waiting(s, target))
        settle(s, target, s->clock);
    }
  }
  s->queue.size = 0;
}

/* Supposes (-1) or withdraws (+1) a member. Queues those that the withdrawal leaves short. */
static void suppose(search *s, uint32_t member, int change) {
  for (uint32_t w = s->gates.at[member].wire; w != NO_GATE; w = s->wires.at[w].next) {
    uint32_t rule = s->wires.at[w].gate, owner = s->gates.at[rule].owner;
    int64_t turning_point = change > 0;
    if (!is_waiting_negative(s, owner) || (s->trial.at[rule] += change) != turning_point)
      continue;
    bool was_met = s->trial.at[owner] <= 0;
    if ((s->trial.at[owner] += change * s->gates.at[rule].weight) > 0 && was_met)
      PUSH(s->owner, s->queue, owner);
  }
}

static void settle_unfounded_set(search *s) {
  RESERVE(s->owner, s->trial, s->gates.size);
  for (size_t i = 0; i < s->gates.size; i++)
    s->trial.at[i] = s->gates.at[i].missing;
  for (uint32_t member = 0; member < s->member_count; member++)
    if (is_waiting_negative(s, member))
      suppose(s, member, -1);
  for (uint32_t member = 0; member < s->member_count; member++)
    if (is_waiting_negative(s, member) && s->trial.at[member] > 0)
      PUSH(s->owner, s->queue, member);
  while (s->queue.size)
    suppose(s, s->queue.at[--s->queue.size], +1);
  for (uint32_t member = 0; member < s->member_count; member++)
    if (is_waiting_negative(s, member) && s->trial.at[member] <= 0)
      settle(s, member, s->clock + 1);
}

static void replay_loop(search *s, const uint32_t *members, uint32_t count) {
  s->members = members;
  s->member_count = count;
  s->gates.size = s->wires.size = 0;
  s->found.loop_count++;
  for (uint32_t member = 0; member < s->member_count; member++) {
    s->found.loop[s->members[member]] = s->found.loop_count;
    PUSH(s->owner, s->gates, (gate){.wire = NO_GATE});
  }
  for (uint32_t member = 0; member < s->member_count; member++)
    add_member_gates(s, member);
  s->clock += 2;
  for (uint32_t member = 0; member < s->member_count; member++)
    if (s->gates.at[member].missing <= 0)
      settle(s, member, s->clock);
  do {
    job_poll();
    propagate(s);
    settle_unfounded_set(s);
  } while (s->queue.size);
  for (uint32_t member = 0; member < s->member_count; member++)
    assert(!is_waiting(s, member));
}

static void add_premises(void *context, uint32_t literal, u32_vector *premises) {
  search *s = context;
  const program *ground = s->model->ground;
  atom_kind kind = ground->atoms[literal / 2].kind;
  PUSH(s->owner, s->found.reached, literal);
  for (uint32_t r = ground->first_rule[literal / 2];
       kind != ATOM_QUANTITY && r < ground->first_rule[literal / 2 + 1]; r++)
    rule_premises(s, kind == ATOM_FORMULA ? literal & ~1U : literal, r, premises);
  uint32_t opposite = coherent_premise(s->model, literal);
  if (opposite != NO_ATOM)
    PUSH(s->owner, *premises, opposite);
}

static void stage_component(void *context, const uint32_t *members, uint32_t count, bool loop) {
  search *s = context;
  if (loop)
    replay_loop(s, members, count);
  else
    s->found.stage[members[0]] = s->clock += 2;
}

stages stages_find(pool *owner, const truth *model, const uint32_t *roots, size_t count) {
  size_t literals = 2 * (size_t)model->ground->atom_count;
  search s = {.owner = owner, .model = model};
  s.walk = (component_walk){.owner = owner,
                            .context = &s,
                            .add_successors = add_premises,
                            .close = stage_component,
                            .place = NEW(owner, uint32_t, literals)};
  s.found.stage = NEW(owner, uint32_t, literals);
  s.found.loop = NEW(owner, uint32_t, literals);
  for (size_t i = 0; i < count; i++)
    if (truth_holds(model, roots[i]))
      components_from(&s.walk, roots[i]);
  return s.found;
}
