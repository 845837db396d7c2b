#include "netlist/expression.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/job.h"

enum { MAX_INDEX = 1000000000, INDEX_ROOM = 16, POLL_EVERY = 4096 };

static uint32_t new_node(expression_reader *reader, node fresh) {
  netlist *circuit = reader->in.circuit;
  netlist_limit(circuit, reader->nodes.size + 1, MAX_NETS, "operands in a statement",
                reader->in.next.line);
  if (reader->nodes.size % POLL_EVERY == POLL_EVERY - 1)
    job_poll();
  PUSH(circuit->memory, reader->nodes, fresh);
  return (uint32_t)reader->nodes.size - 1;
}

static void push_leaf(expression_reader *reader, node_kind kind, uint32_t value) {
  uint32_t leaf = new_node(reader, (node){.kind = kind, .left = value});
  PUSH(reader->in.circuit->memory, reader->bits, leaf);
}

static uint32_t *top_bits(const expression_reader *reader, size_t count) {
  return reader->bits.at + reader->bits.size - count;
}

/* The value of some decimal digits, which are all or part of a number. */
static uint64_t decimal(const lexer *in, token number, span digits, uint64_t largest) {
  uint64_t value = 0;
  for (size_t i = 0; i < digits.size; i++) {
    unsigned digit = digit_value(digits.at[i]);
    if (digits.at[i] == '_')
      continue;
    if (digit > 9 || value > (largest - digit) / 10)
      lex_refuse(in, "bad_number", number);
    value = 10 * value + digit;
  }
  return value;
}

static int32_t read_index(lexer *in) {
  int32_t sign = lex_sign(in, '-') ? -1 : 1;
  if (in->next.kind != TOKEN_NUMBER)
    lex_unexpected(in, in->next, "an index");
  token number = lex_take(in);
  return sign * (int32_t)decimal(in, number, number.text, MAX_INDEX);
}

range read_range(expression_reader *reader) {
  lexer *in = &reader->in;
  range indices;
  indices.left = read_index(in);
  indices.right = lex_sign(in, ':') ? read_index(in) : indices.left;
  netlist_limit(in->circuit, (size_t)abs(indices.left - indices.right) + 1, MAX_BUS,
                "bits in a bus", in->next.line);
  lex_expect(in, ']');
  return indices;
}

void declare_bus(expression_reader *reader, token name, range indices) {
  netlist *circuit = reader->in.circuit;
  uint32_t bus = words_find(&circuit->bus_names, name.text);
  if (words_find(&circuit->names, name.text) != NO_WORD)
    lex_refuse(&reader->in, "bad_range", name);
  if (bus == NO_WORD) {
    words_add(circuit->memory, &circuit->bus_names, name.text);
    PUSH(circuit->memory, circuit->buses, indices);
  } else if (memcmp(&circuit->buses.at[bus], &indices, sizeof indices) != 0) {
    lex_refuse(&reader->in, "bad_range", name);
  }
}

void check_bit_like_names(const expression_reader *reader) {
  for (size_t i = 0; i < reader->bit_like.size; i++) {
    span bus = reader->bit_like.at[i].text;
    while (bus.size > 0 && bus.at[--bus.size] != '[') {
    }
    if (words_find(&reader->in.circuit->bus_names, bus) != NO_WORD)
      lex_refuse(&reader->in, "bit_like", reader->bit_like.at[i]);
  }
}

static void push_slice(expression_reader *reader, token name, range indices) {
  char text[MAX_NAME + INDEX_ROOM];
  memcpy(text, name.text.at, name.text.size);
  for (int32_t index = indices.left;; index += indices.left < indices.right ? 1 : -1) {
    int added = snprintf(text + name.text.size, INDEX_ROOM, "[%d]", index);
    span bit = {text, name.text.size + (size_t)added};
    push_leaf(reader, NODE_NET, netlist_net(reader->in.circuit, bit, name.line));
    if (index == indices.right)
      return;
  }
}

void push_signal(expression_reader *reader, token name) {
  uint32_t bus = words_find(&reader->in.circuit->bus_names, name.text);
  if (bus == NO_WORD && name.text.at[name.text.size - 1] == ']')
    PUSH(reader->in.circuit->memory, reader->bit_like, name);
  if (bus == NO_WORD)
    push_leaf(reader, NODE_NET, netlist_net(reader->in.circuit, name.text, name.line));
  else
    push_slice(reader, name, reader->in.circuit->buses.at[bus]);
}

static bool contains(range whole, range part) {
  if (whole.left < whole.right)
    return whole.left <= part.left && part.left <= part.right && part.right <= whole.right;
  return whole.left >= part.left && part.left >= part.right && part.right >= whole.right;
}

static void read_signal(expression_reader *reader) {
  token name = lex_name(&reader->in);
  if (!lex_sign(&reader->in, '[')) {
    push_signal(reader, name);
    return;
  }
  range indices = read_range(reader);
  uint32_t bus = words_find(&reader->in.circuit->bus_names, name.text);
  if (bus == NO_WORD || !contains(reader->in.circuit->buses.at[bus], indices))
    lex_refuse(&reader->in, "bad_range", name);
  push_slice(reader, name, indices);
}

/* Pads with zeros or cuts the bits above `start` to a width, and reverses them. That makes a
   constant of bits that were pushed lowest first. */
static void finish_constant(expression_reader *reader, size_t start, size_t width) {
  while (reader->bits.size < start + width)
    push_leaf(reader, NODE_CONSTANT, 0);
  reader->bits.size = start + width;
  uint32_t *bits = top_bits(reader, width);
  for (size_t i = 0; i < width / 2; i++) {
    uint32_t low = bits[i];
    bits[i] = bits[width - 1 - i];
    bits[width - 1 - i] = low;
  }
}

/* Pushes the value of some digits, lowest bit first and one bit at least. */
static void push_digits(expression_reader *reader, token number, char base, span digits) {
  if (base == 'd') {
    uint64_t value = decimal(&reader->in, number, digits, UINT64_MAX);
    do
      push_leaf(reader, NODE_CONSTANT, value & 1);
    while (value >>= 1);
    return;
  }
  unsigned bits_each = base == 'b' ? 1 : base == 'o' ? 3 : 4;
  for (size_t i = digits.size; i-- > 0;) {
    unsigned digit = digit_value(digits.at[i]);
    if (digits.at[i] == '_' && i > 0)
      continue;
    if (digit >> bits_each)
      lex_refuse(&reader->in, "bad_number", number);
    for (unsigned bit = 0; bit < bits_each; bit++)
      push_leaf(reader, NODE_CONSTANT, digit >> bit & 1);
  }
}

/* A number with no size is as wide as its digits; one with a size is an exact number of bits. */
static void read_number(expression_reader *reader) {
  token number = lex_take(&reader->in);
  span digits = number.text;
  size_t start = reader->bits.size, width = 0;
  const char *quote = memchr(digits.at, '\'', digits.size);
  char base = 'd';
  if (quote) {
    span size = {digits.at, (size_t)(quote - digits.at)};
    if (digits.size < size.size + 3 || !strchr("bodhBODH", quote[1]))
      lex_refuse(&reader->in, "bad_number", number);
    width = decimal(&reader->in, number, size, MAX_BUS);
    base = (char)(quote[1] | ' ');
    digits = (span){quote + 2, digits.size - size.size - 2};
  }
  push_digits(reader, number, base, digits);
  if (!width && base == 'd' && reader->bits.size - start > 31) /* it may be negative */
    lex_refuse(&reader->in, "bad_number", number);
  finish_constant(reader, start, width ? width : reader->bits.size - start);
  for (size_t i = start; i < reader->bits.size; i++)
    reader->nodes.at[reader->bits.at[i]].unsized = !width;
}

static _Noreturn void refuse_width(const expression_reader *reader, uint32_t line) {
  netlist_refuse(reader->in.circuit, (complaint){.problem = "width", .line = line});
}

void fit_width(expression_reader *reader, size_t width, size_t wanted, uint32_t line) {
  if (width == wanted)
    return;
  size_t start = reader->bits.size - width;
  for (size_t i = start; i < reader->bits.size; i++)
    if (reader->nodes.at[reader->bits.at[i]].kind != NODE_CONSTANT)
      refuse_width(reader, line);
  finish_constant(reader, start, width);
  finish_constant(reader, start, wanted);
}

static void invert(expression_reader *reader, size_t width) {
  for (uint32_t *bit = top_bits(reader, width); width--; bit++)
    *bit = new_node(
        reader, (node){.kind = NODE_NOT, .left = *bit, .unsized = reader->nodes.at[*bit].unsized});
}

/* Replaces the two operands on top of the stack by one. */
static void combine(expression_reader *reader, node shape, size_t width, size_t right_width) {
  if (width != right_width)
    refuse_width(reader, reader->in.next.line);
  uint32_t *bits = top_bits(reader, 2 * width);
  for (size_t i = 0; i < width; i++) {
    shape.left = bits[i];
    shape.right = bits[width + i];
    shape.unsized = reader->nodes.at[shape.left].unsized || reader->nodes.at[shape.right].unsized;
    bits[i] = new_node(reader, shape);
  }
  reader->bits.size -= width;
}

static node *top_node(const expression_reader *reader) {
  return &reader->nodes.at[*top_bits(reader, 1)];
}

/* A condition is true if any bit is set, also one of those that are left out here. */
static void need_one_bit(const expression_reader *reader, size_t width) {
  node *bit = top_node(reader);
  if (width != 1 || (bit->unsized && bit->kind != NODE_CONSTANT))
    refuse_width(reader, reader->in.next.line);
  bit->unsized = false;
}

static void descend(expression_reader *reader) {
  netlist_limit(reader->in.circuit, ++reader->nesting, MAX_NESTING, "levels in an expression",
                reader->in.next.line);
}

size_t read_operand(expression_reader *reader) {
  lexer *in = &reader->in;
  size_t start = reader->bits.size;
  descend(reader);
  if (lex_sign(in, '~')) {
    invert(reader, read_operand(reader));
  } else if (lex_sign(in, '!')) {
    need_one_bit(reader, read_operand(reader));
    invert(reader, 1);
  } else if (lex_sign(in, '(')) {
    read_expression(reader);
    lex_expect(in, ')');
  } else if (lex_sign(in, '{')) {
    do {
      read_expression(reader);
      if (top_node(reader)->unsized)
        refuse_width(reader, in->next.line);
    } while (lex_sign(in, ','));
    lex_expect(in, '}');
  } else if (in->next.kind == TOKEN_NUMBER) {
    read_number(reader);
  } else {
    read_signal(reader);
  }
  reader->nesting--;
  return reader->bits.size - start;
}

/* The binary operators, the loosest first. The logical ones take single bits. */
static const struct {
  const char *signs;
  node_kind kind;
  bool logical, inverted;
  int level;
} operators[] = {{"||", NODE_OR, true, false, 0},  {"&&", NODE_AND, true, false, 1},
                 {"|", NODE_OR, false, false, 2},  {"~^", NODE_XOR, false, true, 3},
                 {"^~", NODE_XOR, false, true, 3}, {"^", NODE_XOR, false, false, 3},
                 {"&", NODE_AND, false, false, 4}};

enum { OPERATOR_COUNT = sizeof operators / sizeof *operators };

static size_t next_operator(const lexer *in) {
  size_t op = 0;
  for (; op < OPERATOR_COUNT; op++) {
    const char *signs = operators[op].signs;
    if (lex_sees(in, signs[0]) && (!signs[1] || (in->at < in->end && *in->at == signs[1])))
      break;
  }
  return op;
}

static size_t read_binary(expression_reader *reader, int loosest) {
  size_t width = read_operand(reader);
  for (;;) {
    size_t op = next_operator(&reader->in);
    if (op == OPERATOR_COUNT || operators[op].level < loosest)
      return width;
    for (const char *sign = operators[op].signs; *sign; sign++)
      lex_take(&reader->in);
    if (operators[op].logical)
      need_one_bit(reader, width);
    size_t right_width = read_binary(reader, operators[op].level + 1);
    if (operators[op].logical)
      need_one_bit(reader, right_width);
    combine(reader, (node){.kind = operators[op].kind}, width, right_width);
    if (operators[op].inverted)
      invert(reader, width);
  }
}

size_t read_expression(expression_reader *reader) {
  size_t width = read_binary(reader, 0);
  if (!lex_sign(&reader->in, '?'))
    return width;
  need_one_bit(reader, width);
  node mux = {.kind = NODE_MUX, .choice = reader->bits.at[--reader->bits.size]};
  descend(reader);
  width = read_expression(reader);
  lex_expect(&reader->in, ':');
  combine(reader, mux, width, read_expression(reader));
  reader->nesting--;
  return width;
}

uint32_t net_of_bit(expression_reader *reader, size_t place, uint32_t line) {
  netlist *circuit = reader->in.circuit;
  const node *bit = &reader->nodes.at[reader->bits.at[place]];
  if (bit->kind == NODE_NET)
    return bit->left;
  if (bit->kind != NODE_CONSTANT)
    netlist_refuse(circuit, (complaint){.problem = "not_a_net", .line = line});
  uint32_t tie = netlist_net(circuit, (span){bit->left ? "1'b1" : "1'b0", 4}, line);
  if (circuit->nets.at[tie].kind == DRIVER_NONE)
    netlist_drive(circuit, tie, bit->left ? DRIVER_ONE : DRIVER_ZERO, NULL, 0, line);
  return tie;
}
