#include "netlist/netlist.h"

#include <string.h>

#include "base/job.h"

enum { POLL_EVERY = 4096 };

const char *const gate_names[GATE_LUT] = {"buf", "not", "and", "nand", "or", "nor", "xor", "xnor"};

void netlist_refuse(const netlist *circuit, complaint why) {
  circuit->complain(&why);
  job_abort(ABORT_HOST);
}

static _Noreturn void refuse_net(const netlist *circuit, const char *problem, uint32_t culprit,
                                 uint32_t line, uint32_t number) {
  netlist_refuse(circuit,
                 (complaint){problem, line, words_at(&circuit->names, culprit), NULL, number});
}

void netlist_limit(const netlist *circuit, size_t count, uint32_t limit, const char *of,
                   uint32_t line) {
  if (count > limit)
    netlist_refuse(circuit, (complaint){"limit", line, .wanted = of, .number = limit});
}

uint32_t netlist_net(netlist *circuit, span name, uint32_t line) {
  uint32_t known = words_find(&circuit->names, name);
  if (known != NO_WORD)
    return known;
  netlist_limit(circuit, circuit->nets.size + 1, MAX_NETS, "nets", line);
  PUSH(circuit->memory, circuit->nets, (net){.kind = DRIVER_NONE, .line = line});
  return words_add(circuit->memory, &circuit->names, name);
}

driver netlist_gate_kind(span word) {
  for (driver kind = GATE_BUF; kind < GATE_LUT; kind++)
    if (span_spells(word, gate_names[kind]))
      return kind;
  return DRIVER_NONE;
}

void netlist_drive(netlist *circuit, uint32_t target, driver kind, const uint32_t *pins,
                   size_t pin_count, uint32_t line) {
  net *driven = &circuit->nets.at[target];
  if (driven->kind != DRIVER_NONE)
    refuse_net(circuit, "driven_twice", target, line, driven->line);
  if (kind < GATE_LUT && pin_count == 0)
    refuse_net(circuit, "no_pins", target, line, 0);
  if (kind <= GATE_NOT && pin_count > 1)
    refuse_net(circuit, "one_pin", target, line, 0);
  netlist_limit(circuit, circuit->pins.size + pin_count, MAX_PINS, "pins", line);
  driven->kind = kind;
  driven->line = line;
  driven->first_pin = (uint32_t)circuit->pins.size;
  driven->pin_count = (uint32_t)pin_count;
  for (size_t i = 0; i < pin_count; i++)
    PUSH(circuit->memory, circuit->pins, pins[i]);
  if (kind == DRIVER_INPUT)
    PUSH(circuit->memory, circuit->inputs, target);
}

limb *netlist_lut(netlist *circuit, uint32_t target, const uint32_t *pins, size_t pin_count,
                  uint32_t line) {
  netlist_limit(circuit, pin_count, MAX_LUT_PINS, "inputs of a truth table", line);
  netlist_drive(circuit, target, GATE_LUT, pins, pin_count, line);
  size_t first = circuit->tables.size, limbs = bits_limbs((size_t)1 << pin_count);
  netlist_limit(circuit, first + limbs, MAX_LUT_LIMBS, "words of truth tables", line);
  RESERVE(circuit->memory, circuit->tables, first + limbs);
  circuit->tables.size += limbs;
  circuit->nets.at[target].table = (uint32_t)first;
  return memset(circuit->tables.at + first, 0, limbs * sizeof(limb));
}

void netlist_output(netlist *circuit, uint32_t source) {
  if (!circuit->nets.at[source].is_output)
    PUSH(circuit->memory, circuit->outputs, source);
  circuit->nets.at[source].is_output = true;
}

void netlist_flip_flop(netlist *circuit, flip_flop made, uint32_t line) {
  netlist_drive(circuit, made.q, DRIVER_INPUT, NULL, 0, line);
  netlist_output(circuit, made.d);
  PUSH(circuit->memory, circuit->flip_flops, made);
}

/* A depth-first walk with a stack of its own. progress[n] is 0 before net n is reached, then 1 plus
   the number of its pins that have been followed, and at last PLACED. */
#define PLACED UINT32_MAX

static void order_gates(netlist *circuit) {
  uint32_t *progress = NEW(circuit->memory, uint32_t, circuit->nets.size);
  uint32_t *path = NEW(circuit->memory, uint32_t, circuit->nets.size);
  size_t depth = 0, steps = 0;
  for (uint32_t root = 0; root < circuit->nets.size; root++) {
    if (!progress[root]) {
      progress[root] = 1;
      path[depth++] = root;
    }
    while (depth) {
      if (++steps % POLL_EVERY == 0)
        job_poll();
      uint32_t top = path[depth - 1];
      const net *gate = &circuit->nets.at[top];
      if (progress[top] > gate->pin_count) {
        progress[top] = PLACED;
        depth--;
        if (gate->kind <= GATE_LUT)
          PUSH(circuit->memory, circuit->gates, top);
        continue;
      }
      uint32_t pin = circuit->pins.at[gate->first_pin + progress[top]++ - 1];
      if (!progress[pin]) {
        progress[pin] = 1;
        path[depth++] = pin;
      } else if (progress[pin] != PLACED) {
        refuse_net(circuit, "loop", pin, circuit->nets.at[pin].line, 0);
      }
    }
  }
}

void netlist_finish(netlist *circuit) {
  if (!circuit->nets.size)
    netlist_refuse(circuit, (complaint){.problem = "empty", .line = 1});
  for (uint32_t n = 0; n < circuit->nets.size; n++)
    if (circuit->nets.at[n].kind == DRIVER_NONE)
      refuse_net(circuit, "undriven", n, circuit->nets.at[n].line, 0);
  order_gates(circuit);
}
