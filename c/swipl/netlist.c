/* Netlists as Prolog facts. */
#include <string.h>

#include "netlist/netlist.h"
#include "swipl/glue.h"

enum { POLL_EVERY = 4096 };

/* Throws netlist(Problem, Line, Culprit, Wanted, Number), for the caller to add the file to. */
static void throw_complaint(const complaint *why) {
  term_t ball = new_term();
  must(PL_unify_term(ball, PL_FUNCTOR_CHARS, "netlist", 5, PL_CHARS, why->problem, PL_INT64,
                     (int64_t)why->line, PL_NUTF8_CHARS, why->culprit.size,
                     why->culprit.size ? why->culprit.at : "", PL_CHARS,
                     why->wanted ? why->wanted : "", PL_INT64, (int64_t)why->number));
  PL_raise_exception(ball);
}

/* The list of facts grows at `tail`. Net n is named by the term names[n]. */
typedef struct {
  const netlist *circuit;
  const term_t *names;
  term_t tail, head, fact, kind, pins;
  size_t count;
} fact_list;

static functor_t functor(const char *name, size_t arity) {
  atom_t atom = PL_new_atom(name);
  functor_t made = PL_new_functor(atom, arity);
  PL_unregister_atom(atom);
  return made;
}

static void add_fact(fact_list *list) {
  if (++list->count % POLL_EVERY == 0)
    job_poll();
  must(PL_unify_list(list->tail, list->head, list->tail) && PL_unify(list->head, list->fact));
}

static void add_ports(fact_list *list, const char *name, const u32_vector *ports) {
  functor_t port = functor(name, 1);
  for (size_t i = 0; i < ports->size; i++) {
    must(PL_cons_functor(list->fact, port, list->names[ports->at[i]]));
    add_fact(list);
  }
}

static u32_vector idle_inputs(const netlist *circuit) {
  bool *is_read = NEW(circuit->memory, bool, circuit->nets.size);
  for (size_t i = 0; i < circuit->pins.size; i++)
    is_read[circuit->pins.at[i]] = true;
  u32_vector idle = {0};
  for (size_t i = 0; i < circuit->inputs.size; i++)
    if (!is_read[circuit->inputs.at[i]])
      PUSH(circuit->memory, idle, circuit->inputs.at[i]);
  return idle;
}

static void add_constants(fact_list *list) {
  for (size_t n = 0; n < list->circuit->nets.size; n++) {
    driver kind = list->circuit->nets.at[n].kind;
    if (kind != DRIVER_ZERO && kind != DRIVER_ONE)
      continue;
    must(PL_put_integer(list->kind, kind == DRIVER_ONE) &&
         PL_cons_functor(list->fact, functor("constant", 2), list->names[n], list->kind));
    add_fact(list);
  }
}

static void put_kind(fact_list *list, const net *gate) {
  if (gate->kind != GATE_LUT) {
    must(PL_put_atom_chars(list->kind, gate_names[gate->kind]));
    return;
  }
  must(PL_put_variable(list->kind) &&
       unify_bits(list->kind, list->circuit->tables.at + gate->table,
                  bits_limbs((size_t)1 << gate->pin_count)) &&
       PL_cons_functor(list->kind, functor("lut", 1), list->kind));
}

static void add_gates(fact_list *list) {
  const netlist *circuit = list->circuit;
  functor_t fact = functor("gate", 3);
  for (size_t i = 0; i < circuit->gates.size; i++) {
    const net *gate = &circuit->nets.at[circuit->gates.at[i]];
    put_kind(list, gate);
    must(PL_put_nil(list->pins));
    for (uint32_t pin = gate->pin_count; pin-- > 0;)
      must(PL_cons_list(list->pins, list->names[circuit->pins.at[gate->first_pin + pin]],
                        list->pins));
    must(PL_cons_functor(list->fact, fact, list->names[circuit->gates.at[i]], list->kind,
                         list->pins));
    add_fact(list);
  }
}

static void add_flip_flops(fact_list *list) {
  for (size_t i = 0; i < list->circuit->flip_flops.size; i++) {
    flip_flop each = list->circuit->flip_flops.at[i];
    term_t q = list->names[each.q];
    must(PL_cons_functor(list->fact, functor("flip_flop", 2), q, list->names[each.d]));
    add_fact(list);
    if (each.clock == NO_WORD)
      continue;
    must(PL_put_atom_chars(list->kind, each.falling ? "falling" : "rising") &&
         PL_cons_functor(list->fact, functor("clock", 3), q, list->kind, list->names[each.clock]));
    add_fact(list);
  }
}

static void add_cells(fact_list *list) {
  functor_t fact = functor("cell", 2);
  for (size_t i = 0; i < list->circuit->cells.size; i++) {
    cell each = list->circuit->cells.at[i];
    must(PL_put_chars(list->kind, PL_ATOM | REP_UTF8, each.name.size, each.name.at) &&
         PL_cons_functor(list->fact, fact, list->names[each.driven], list->kind));
    add_fact(list);
  }
}

static void add_buses(fact_list *list) {
  for (uint32_t bus = 0; bus < list->circuit->buses.size; bus++) {
    span name = words_at(&list->circuit->bus_names, bus);
    range indices = list->circuit->buses.at[bus];
    must(PL_put_variable(list->fact) &&
         PL_unify_term(list->fact, PL_FUNCTOR_CHARS, "bus", 3, PL_NUTF8_CHARS, name.size, name.at,
                       PL_INT, indices.left, PL_INT, indices.right));
    add_fact(list);
  }
}

static const term_t *put_names(const netlist *circuit) {
  term_t *names = NEW(circuit->memory, term_t, circuit->nets.size);
  for (uint32_t n = 0; n < circuit->nets.size; n++) {
    if (n % POLL_EVERY == 0)
      job_poll();
    span name = words_at(&circuit->names, n);
    names[n] = new_term();
    must(PL_unify_chars(names[n], PL_ATOM | REP_UTF8, name.size, name.at));
  }
  return names;
}

/* netlist_facts(+Format, +Text, -Facts, -Notes): Format is bench or verilog, and the others are as
   in circuit/netlist.pl. */
PREDICATE(netlist_facts, 4) {
  char *format, *bytes;
  size_t size;
  must(PL_get_chars(argument, &format, CVT_ATOM | CVT_EXCEPTION));
  must(PL_get_nchars(argument + 1, &size, &bytes,
                     CVT_STRING | CVT_ATOM | CVT_EXCEPTION | REP_UTF8 | BUF_MALLOC));
  pool_defer(scratch, PL_free, bytes);
  netlist circuit = {.memory = scratch, .complain = throw_complaint};
  if (strcmp(format, "verilog") == 0)
    netlist_read_verilog(&circuit, (span){bytes, size});
  else
    netlist_read_bench(&circuit, (span){bytes, size});
  fact_list list = {&circuit,   put_names(&circuit), new_term(), new_term(),
                    new_term(), new_term(),          new_term(), 0};
  must(PL_put_term(list.tail, argument + 2));
  add_ports(&list, "input", &circuit.inputs);
  add_ports(&list, "output", &circuit.outputs);
  add_constants(&list);
  add_gates(&list);
  u32_vector idle = idle_inputs(&circuit);
  add_ports(&list, "idle", &idle);
  must(PL_unify_nil(list.tail) && PL_put_term(list.tail, argument + 3));
  add_flip_flops(&list);
  add_cells(&list);
  add_buses(&list);
  return PL_unify_nil(list.tail);
}
