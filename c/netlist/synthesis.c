/* Making one gate of one bit of a Verilog expression. */
#include "base/job.h"
#include "netlist/expression.h"

/* Lists the nodes below a root, each before its operands and the leaves from right to left. A long
   chain of operators is a deep tree, so `pins` serves as a stack. */
static void list_tree(expression_reader *reader, uint32_t root) {
  pool *memory = reader->in.circuit->memory;
  u32_vector *stack = &reader->pins;
  reader->tree.size = stack->size = 0;
  PUSH(memory, *stack, root);
  while (stack->size) {
    uint32_t top = stack->at[--stack->size];
    const node *part = &reader->nodes.at[top];
    PUSH(memory, reader->tree, top);
    if (part->kind == NODE_MUX)
      PUSH(memory, *stack, part->choice);
    if (part->kind >= NODE_NOT)
      PUSH(memory, *stack, part->left);
    if (part->kind > NODE_NOT)
      PUSH(memory, *stack, part->right);
  }
}

/* The primitive that the tree is, with its pins; or GATE_LUT. */
static driver find_primitive(expression_reader *reader) {
  const node *nodes = reader->nodes.at;
  size_t inverters = 0;
  while (nodes[reader->tree.at[inverters]].kind == NODE_NOT)
    inverters++;
  node_kind top = nodes[reader->tree.at[inverters]].kind;
  if (top == NODE_CONSTANT || top == NODE_MUX)
    return GATE_LUT;
  for (size_t i = reader->tree.size; i-- > inverters;) {
    const node *part = &nodes[reader->tree.at[i]];
    if (part->kind == NODE_NET)
      PUSH(reader->in.circuit->memory, reader->pins, part->left);
    else if (part->kind != top)
      return GATE_LUT;
  }
  static const driver plain[] = {
      [NODE_NET] = GATE_BUF, [NODE_AND] = GATE_AND, [NODE_OR] = GATE_OR, [NODE_XOR] = GATE_XOR};
  return (driver)(plain[top] + inverters % 2);
}

/* Makes each net of the tree a pin, once, and notes its place in the `right` of its leaves. Stops
   when there are too many for a LUT. */
static void number_pins(expression_reader *reader) {
  u32_vector *pins = &reader->pins;
  pins->size = 0;
  for (size_t i = reader->tree.size; i-- > 0 && pins->size <= MAX_LUT_PINS;) {
    node *leaf = &reader->nodes.at[reader->tree.at[i]];
    if (leaf->kind != NODE_NET)
      continue;
    leaf->right = 0;
    while (leaf->right < pins->size && pins->at[leaf->right] != leaf->left)
      leaf->right++;
    if (leaf->right == pins->size)
      PUSH(reader->in.circuit->memory, *pins, leaf->left);
  }
}

/* The values of a pin in one limb of a truth table. */
static limb pin_rows(uint32_t pin, size_t first_row) {
  size_t run = (size_t)1 << pin;
  if (run >= GMP_NUMB_BITS)
    return first_row & run ? GMP_NUMB_MAX : 0;
  return ~(GMP_NUMB_MAX / (((limb)1 << run) + 1));
}

static limb node_rows(const node *nodes, const node *part, size_t first_row) {
  switch (part->kind) {
  case NODE_NET:
    return pin_rows(part->right, first_row);
  case NODE_CONSTANT:
    return part->left ? GMP_NUMB_MAX : 0;
  case NODE_NOT:
    return ~nodes[part->left].rows;
  case NODE_AND:
    return nodes[part->left].rows & nodes[part->right].rows;
  case NODE_OR:
    return nodes[part->left].rows | nodes[part->right].rows;
  case NODE_XOR:
    return nodes[part->left].rows ^ nodes[part->right].rows;
  case NODE_MUX:
    break;
  }
  limb chosen = nodes[part->choice].rows;
  return (chosen & nodes[part->left].rows) | (~chosen & nodes[part->right].rows);
}

static void fill_table(expression_reader *reader, limb *table) {
  node *nodes = reader->nodes.at;
  size_t rows = (size_t)1 << reader->pins.size;
  for (size_t row = 0; row < rows; row += GMP_NUMB_BITS) {
    job_poll();
    for (size_t i = reader->tree.size; i-- > 0;)
      nodes[reader->tree.at[i]].rows = node_rows(nodes, &nodes[reader->tree.at[i]], row);
    table[row / GMP_NUMB_BITS] = nodes[reader->tree.at[0]].rows;
  }
  if (rows < GMP_NUMB_BITS)
    table[0] &= ((limb)1 << rows) - 1;
}

void drive_by_bit(expression_reader *reader, uint32_t target, size_t place, uint32_t line) {
  netlist *circuit = reader->in.circuit;
  list_tree(reader, reader->bits.at[place]);
  driver kind = find_primitive(reader);
  if (kind != GATE_LUT) {
    netlist_drive(circuit, target, kind, reader->pins.at, reader->pins.size, line);
    return;
  }
  number_pins(reader);
  fill_table(reader, netlist_lut(circuit, target, reader->pins.at, reader->pins.size, line));
}
