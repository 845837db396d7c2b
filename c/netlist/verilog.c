/* Structural Verilog: one flat module of gate primitives, assignments and flip-flops.

   The ISCAS'89 files define a module `dff` beside the circuit. That is read in a first pass, since
   it may come after its instances. All else is refused, and is then left to Yosys. */
#include "netlist/expression.h"

typedef struct {
  expression_reader reader;
  u32_vector terminals;
  size_t q_place, d_place; /* among the ports of `dff`, from 1; 0 if it is not defined */
  bool falling;            /* the edge on which `dff` stores */
} module_reader;

typedef enum {
  SIGNAL_NONE,
  SIGNAL_INPUT,
  SIGNAL_OUTPUT,
  SIGNAL_WIRE,
  SIGNAL_REGISTER,
  SIGNAL_LOW,
  SIGNAL_HIGH
} role;

static void start_statement(expression_reader *reader) {
  reader->nodes.size = reader->bits.size = 0;
}

static void skip_past(lexer *in, char sign) {
  while (!lex_sees(in, sign) && in->next.kind != TOKEN_END)
    lex_take(in);
  lex_expect(in, sign);
}

static void skip_delay(lexer *in) {
  if (!lex_sign(in, '#'))
    return;
  if (lex_sign(in, '(')) {
    skip_past(in, ')');
    return;
  }
  do
    lex_take(in);
  while (lex_sign(in, '.'));
}

/* The stack holds the targets alone. Reads their values, and drives them by gates, or by flip-flops
   like `clocked`. */
static void read_values(expression_reader *reader, flip_flop *clocked, uint32_t line) {
  size_t width = reader->bits.size;
  fit_width(reader, read_expression(reader), width, line);
  for (size_t i = 0; i < width; i++) {
    uint32_t target = net_of_bit(reader, i, line);
    if (!clocked) {
      drive_by_bit(reader, target, width + i, line);
      continue;
    }
    clocked->q = target;
    clocked->d = net_of_bit(reader, width + i, line);
    netlist_flip_flop(reader->in.circuit, *clocked, line);
  }
}

static void read_assignment(expression_reader *reader, flip_flop *clocked) {
  uint32_t line = reader->in.next.line;
  start_statement(reader);
  read_operand(reader);
  if (clocked)
    lex_expect(&reader->in, '<');
  lex_expect(&reader->in, '=');
  read_values(reader, clocked, line);
}

static uint32_t read_terminal(expression_reader *reader) {
  uint32_t line = reader->in.next.line;
  start_statement(reader);
  if (read_expression(reader) != 1)
    netlist_refuse(reader->in.circuit, (complaint){.problem = "width", .line = line});
  return net_of_bit(reader, 0, line);
}

/* Reads "@(posedge" or "@(negedge", and returns whether it is the latter. */
static bool read_edge(lexer *in) {
  lex_expect(in, '@');
  lex_expect(in, '(');
  bool falling = lex_keyword(in, "negedge");
  if (!falling && !lex_keyword(in, "posedge"))
    lex_unexpected(in, in->next, "posedge or negedge");
  return falling;
}

/* always @(posedge clock) q <= d; or several such between begin and end. */
static void read_always(expression_reader *reader) {
  lexer *in = &reader->in;
  flip_flop clocked = {.falling = read_edge(in)};
  clocked.clock = read_terminal(reader);
  lex_expect(in, ')');
  bool block = lex_keyword(in, "begin");
  do {
    if (span_is(in->next.text, "if"))
      lex_refuse(in, "condition", in->next);
    read_assignment(reader, &clocked);
    lex_expect(in, ';');
  } while (block && !lex_keyword(in, "end"));
}

static role read_role(lexer *in) {
  static const struct {
    const char *word;
    role meaning;
  } roles[] = {{"input", SIGNAL_INPUT},  {"output", SIGNAL_OUTPUT}, {"wire", SIGNAL_WIRE},
               {"reg", SIGNAL_REGISTER}, {"tri", SIGNAL_WIRE},      {"logic", SIGNAL_REGISTER},
               {"supply0", SIGNAL_LOW},  {"supply1", SIGNAL_HIGH}};
  for (size_t i = 0; i < sizeof roles / sizeof *roles; i++)
    if (lex_keyword(in, roles[i].word))
      return roles[i].meaning;
  return SIGNAL_NONE;
}

/* A wire becomes a net only when it is used, so that one which is merely declared is no error. */
static void declare(expression_reader *reader, token name, role meaning, bool is_register) {
  netlist *circuit = reader->in.circuit;
  bool assigned = lex_sign(&reader->in, '=');
  if (meaning == SIGNAL_WIRE && !assigned)
    return;
  start_statement(reader);
  push_signal(reader, name);
  static const driver drivers[] = {
      [SIGNAL_INPUT] = DRIVER_INPUT, [SIGNAL_LOW] = DRIVER_ZERO, [SIGNAL_HIGH] = DRIVER_ONE};
  for (size_t i = 0; i < reader->bits.size; i++) {
    uint32_t bit = net_of_bit(reader, i, name.line);
    if (meaning == SIGNAL_OUTPUT)
      netlist_output(circuit, bit);
    else if (meaning != SIGNAL_WIRE)
      netlist_drive(circuit, bit, drivers[meaning], NULL, 0, name.line);
  }
  if (assigned && is_register)
    read_expression(reader); /* its value at power-up, which a scan overwrites */
  else if (assigned)
    read_values(reader, NULL, name.line);
}

/* Reads names up to the end of their list. In a module's header, another role may begin. */
static void read_declarations(expression_reader *reader, role meaning) {
  lexer *in = &reader->in;
  while (meaning != SIGNAL_NONE) {
    bool is_register = meaning == SIGNAL_REGISTER || read_role(in) == SIGNAL_REGISTER;
    lex_keyword(in, "signed");
    bool is_bus = lex_sign(in, '[');
    range indices = is_bus ? read_range(reader) : (range){0, 0};
    role following = SIGNAL_NONE;
    do {
      token name = lex_name(in);
      if (is_bus)
        declare_bus(reader, name, indices);
      declare(reader, name, meaning == SIGNAL_REGISTER ? SIGNAL_WIRE : meaning, is_register);
    } while (lex_sign(in, ',') && (following = read_role(in)) == SIGNAL_NONE);
    meaning = following;
  }
}

static void name_driver(netlist *circuit, uint32_t driven, span instance) {
  if (instance.size)
    PUSH(circuit->memory, circuit->cells, (cell){driven, instance});
}

/* The output comes first. buf and not may have several outputs, and then their one input. */
static void read_gate(module_reader *module, driver kind, span instance, uint32_t line) {
  netlist *circuit = module->reader.in.circuit;
  u32_vector *terminals = &module->terminals;
  terminals->size = 0;
  do {
    uint32_t terminal = read_terminal(&module->reader);
    PUSH(circuit->memory, *terminals, terminal);
  } while (lex_sign(&module->reader.in, ','));
  size_t outputs = kind <= GATE_NOT ? MAX(terminals->size - 1, 1) : 1;
  for (size_t i = 0; i < outputs; i++) {
    netlist_drive(circuit, terminals->at[i], kind, terminals->at + outputs,
                  terminals->size - outputs, line);
    name_driver(circuit, terminals->at[i], instance);
  }
}

/* The one connection besides Q and D is the clock. A second could be a reset or an enable. */
static void read_flip_flop(module_reader *module, span instance, token type) {
  lexer *in = &module->reader.in;
  flip_flop made = {NO_WORD, NO_WORD, NO_WORD, module->falling};
  size_t place = 0;
  do {
    bool named = lex_sign(in, '.'), is_q = ++place == module->q_place;
    bool is_d = place == module->d_place;
    if (named) {
      span port = lex_name(in).text;
      is_q = span_spells(port, "q");
      is_d = span_spells(port, "d");
      lex_expect(in, '(');
    }
    uint32_t *connected = is_q ? &made.q : is_d ? &made.d : &made.clock;
    if (!lex_sees(in, ')') && !lex_sees(in, ',')) {
      if (*connected != NO_WORD)
        lex_refuse(in, "flip_flop_ports", type);
      *connected = read_terminal(&module->reader);
    }
    if (named)
      lex_expect(in, ')');
  } while (lex_sign(in, ','));
  if (made.q == NO_WORD || made.d == NO_WORD)
    lex_refuse(in, "flip_flop_ports", type);
  netlist_flip_flop(in->circuit, made, type.line);
  name_driver(in->circuit, made.q, instance);
}

static void read_instances(module_reader *module) {
  lexer *in = &module->reader.in;
  if (in->next.kind != TOKEN_WORD && in->next.kind != TOKEN_ESCAPED)
    lex_unexpected(in, in->next, "a declaration, a gate, assign or endmodule");
  token type = lex_take(in);
  driver kind = netlist_gate_kind(type.text);
  bool stores = span_spells(type.text, "dff");
  /* Verilog's primitives are in lower case. A cell called AND may have its output anywhere. */
  if (!stores &&
      (kind == DRIVER_NONE || type.kind == TOKEN_ESCAPED || !span_is(type.text, gate_names[kind])))
    lex_refuse(in, "unknown_cell", type);
  skip_delay(in);
  do {
    type.line = in->next.line;
    span instance = lex_sees(in, '(') ? (span){0} : lex_name(in).text;
    lex_expect(in, '(');
    if (stores)
      read_flip_flop(module, instance, type);
    else
      read_gate(module, kind, instance, type.line);
    lex_expect(in, ')');
  } while (lex_sign(in, ','));
}

static void read_statement(module_reader *module) {
  expression_reader *reader = &module->reader;
  lexer *in = &reader->in;
  role meaning = read_role(in);
  if (meaning != SIGNAL_NONE) {
    read_declarations(reader, meaning);
  } else if (lex_keyword(in, "always")) {
    read_always(reader);
    return;
  } else if (lex_keyword(in, "assign")) {
    skip_delay(in);
    do
      read_assignment(reader, NULL);
    while (lex_sign(in, ','));
  } else if (!lex_sees(in, ';')) {
    read_instances(module);
  }
  lex_expect(in, ';');
}

/* A header that only lists its ports says nothing that their declarations do not repeat. */
static void read_circuit(module_reader *module) {
  lexer *in = &module->reader.in;
  if (lex_sign(in, '(')) {
    role meaning = read_role(in);
    if (meaning == SIGNAL_NONE) {
      skip_past(in, ';');
    } else {
      read_declarations(&module->reader, meaning);
      lex_expect(in, ')');
    }
  }
  while (!lex_keyword(in, "endmodule"))
    read_statement(module);
}

static void read_flip_flop_header(module_reader *module, lexer *in) {
  for (size_t place = 1; !lex_sees(in, ';') && in->next.kind != TOKEN_END;) {
    place += lex_sees(in, ',');
    span word = lex_take(in).text;
    if (span_spells(word, "q"))
      module->q_place = place;
    if (span_spells(word, "d"))
      module->d_place = place;
  }
}

static void expect_port(lexer *in, const char *port, token type) {
  if (!span_spells(lex_take(in).text, port))
    lex_refuse(in, "flip_flop_body", type);
}

/* The body is empty, stores D in Q, or is the transistors that some of the ISCAS'89 files have. */
static void read_flip_flop_body(module_reader *module, lexer *in, token type) {
  bool other_logic = false, transistors = false;
  for (skip_past(in, ';'); in->next.kind != TOKEN_END && !span_is(in->next.text, "endmodule");) {
    if (!lex_keyword(in, "always")) {
      transistors |= lex_keyword(in, "nmos") || lex_keyword(in, "trireg");
      other_logic |= read_role(in) == SIGNAL_NONE;
      skip_past(in, ';');
      continue;
    }
    module->falling = read_edge(in);
    lex_name(in);
    lex_expect(in, ')');
    bool block = lex_keyword(in, "begin");
    expect_port(in, "q", type);
    lex_sign(in, '<');
    lex_expect(in, '=');
    skip_delay(in);
    expect_port(in, "d", type);
    lex_expect(in, ';');
    other_logic |= block && !lex_keyword(in, "end");
  }
  if (other_logic && !transistors)
    lex_refuse(in, "flip_flop_body", type);
}

void netlist_read_verilog(netlist *circuit, span text) {
  lexer in = lex_start(circuit, SYNTAX_VERILOG, text);
  module_reader module = {0};
  bool found = false;
  while (in.next.kind != TOKEN_END) {
    if (!lex_keyword(&in, "module"))
      lex_unexpected(&in, in.next, "module");
    token name = lex_name(&in);
    if (span_spells(name.text, "dff")) {
      read_flip_flop_header(&module, &in);
      read_flip_flop_body(&module, &in, name);
    } else if (found) {
      lex_refuse(&in, "second_module", name);
    } else {
      module.reader.in = in;
      found = true;
    }
    while (!lex_keyword(&in, "endmodule")) {
      if (in.next.kind == TOKEN_END)
        lex_unexpected(&in, in.next, "endmodule");
      lex_take(&in);
    }
  }
  if (found) {
    read_circuit(&module);
    check_bit_like_names(&module.reader);
  }
  netlist_finish(circuit);
}
