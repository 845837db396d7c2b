/* The .bench format of the ISCAS circuits, with ABC's additions:

       INPUT(a)   OUTPUT(y)   y = NAND(a, b)   q = DFF(d)   k = vdd   m = LUT 0xe8 (a, b, c)  */
#include "netlist/lexer.h"

static void read_pins(lexer *in, u32_vector *pins) {
  pins->size = 0;
  lex_expect(in, '(');
  if (lex_sign(in, ')'))
    return;
  uint32_t line;
  do {
    token name = lex_name(in);
    line = name.line;
    PUSH(in->circuit->memory, *pins, netlist_net(in->circuit, name.text, line));
  } while (lex_sign(in, ','));
  if (!lex_sign(in, ')'))
    lex_unexpected(in, (token){.text = in->next.text, .line = line}, "\",\" or \")\"");
}

static driver supply(span name) {
  if (span_spells(name, "vdd"))
    return DRIVER_ONE;
  return span_spells(name, "gnd") ? DRIVER_ZERO : DRIVER_NONE;
}

static void read_lut(lexer *in, uint32_t target, uint32_t line, u32_vector *pins) {
  token table = lex_take(in);
  span digits = table.text;
  if (digits.size < 3 || digits.at[0] != '0' || (digits.at[1] | ' ') != 'x')
    lex_unexpected(in, table, "a truth table such as 0x8");
  read_pins(in, pins);
  limb *rows = netlist_lut(in->circuit, target, pins->at, pins->size, line);
  for (size_t row = 0; row < 4 * (digits.size - 2); row++) {
    unsigned digit = digit_value(digits.at[digits.size - 1 - row / 4]);
    if (digit > 15)
      lex_unexpected(in, table, "a truth table in hexadecimal");
    if (!(digit >> row % 4 & 1))
      continue;
    if (row >> pins->size)
      lex_refuse(in, "table_size", table);
    bits_set(rows, row);
  }
}

static driver gate_kind(const lexer *in, token word) {
  if (span_spells(word.text, "buff"))
    return GATE_BUF;
  if (span_spells(word.text, "inv"))
    return GATE_NOT;
  driver kind = netlist_gate_kind(word.text);
  if (kind == DRIVER_NONE)
    lex_refuse(in, "unknown_gate", word);
  return kind;
}

/* ABC writes every flip-flop as DFFRSE, with the data first and then four pins of control, which it
   ties off. With a live one, the flip-flop would not store its data. */
static void read_flip_flop(lexer *in, token name, uint32_t target, bool plain, u32_vector *pins) {
  read_pins(in, pins);
  if (pins->size == 0 || (plain && pins->size > 1))
    lex_refuse(in, "one_pin", name);
  for (size_t i = 1; i < pins->size; i++)
    if (supply(words_at(&in->circuit->names, pins->at[i])) != DRIVER_ZERO)
      lex_refuse(in, "live_control", name);
  netlist_flip_flop(in->circuit, (flip_flop){target, pins->at[0], NO_WORD, false}, name.line);
}

static void read_driver(lexer *in, token name, u32_vector *pins) {
  uint32_t target = netlist_net(in->circuit, name.text, name.line);
  token word = lex_name(in);
  if (supply(word.text) != DRIVER_NONE) {
    if (lex_sign(in, '('))
      lex_expect(in, ')');
    *netlist_lut(in->circuit, target, NULL, 0, name.line) = supply(word.text) == DRIVER_ONE;
  } else if (span_spells(word.text, "lut")) {
    read_lut(in, target, name.line, pins);
  } else if (span_spells(word.text, "dff") || span_spells(word.text, "dffrse")) {
    read_flip_flop(in, name, target, span_spells(word.text, "dff"), pins);
  } else {
    driver kind = gate_kind(in, word);
    read_pins(in, pins);
    netlist_drive(in->circuit, target, kind, pins->at, pins->size, name.line);
  }
}

static void read_ports(lexer *in, token word, u32_vector *pins) {
  bool is_input = span_spells(word.text, "input");
  if (!is_input && !span_spells(word.text, "output"))
    lex_unexpected(in, word, "INPUT(net), OUTPUT(net) or net = GATE(nets)");
  read_pins(in, pins);
  for (size_t i = 0; i < pins->size; i++) {
    if (is_input)
      netlist_drive(in->circuit, pins->at[i], DRIVER_INPUT, NULL, 0, word.line);
    else
      netlist_output(in->circuit, pins->at[i]);
  }
}

void netlist_read_bench(netlist *circuit, span text) {
  lexer in = lex_start(circuit, SYNTAX_BENCH, text);
  u32_vector pins = {0};
  while (in.next.kind != TOKEN_END) {
    token first = lex_name(&in);
    if (lex_sign(&in, '='))
      read_driver(&in, first, &pins);
    else
      read_ports(&in, first, &pins);
  }
  for (uint32_t n = 0; n < circuit->nets.size; n++)
    if (circuit->nets.at[n].kind == DRIVER_NONE)
      circuit->nets.at[n].kind = supply(words_at(&circuit->names, n));
  netlist_finish(circuit);
}
