/* Verilog's signals and expressions, bit by bit.

   Reading an expression pushes its bits on a stack, the most significant first. Each bit is a tree
   of nodes. However large the tree is, it becomes one gate: a primitive if it is one, else a LUT.

   Verilog widens operands to their context. Here they must be of one width, but for a number with
   no size, which has 32 bits there and only its digits here. What is computed from it is right in
   those bits, and is refused where the others could count. */
#ifndef LAMARCK_NETLIST_EXPRESSION_H
#define LAMARCK_NETLIST_EXPRESSION_H

#include "netlist/lexer.h"

typedef enum { NODE_NET, NODE_CONSTANT, NODE_NOT, NODE_AND, NODE_OR, NODE_XOR, NODE_MUX } node_kind;

/* `left` is the net, the constant or the first operand. A mux gives `left` if `choice` is 1. */
typedef struct {
  node_kind kind;
  uint32_t left, right, choice;
  bool unsized; /* of the bits of a value that Verilog has more of */
  limb rows;    /* its value in the rows of a truth table that are being filled */
} node;

typedef struct {
  lexer in;
  VECTOR(token) bit_like; /* escaped names that end in "]" */
  VECTOR(node) nodes;
  u32_vector bits;       /* the stack */
  u32_vector tree, pins; /* of the gate that is being made */
  uint32_t nesting;
} expression_reader;

/* Reads what follows a "[": one index or two, and the "]". */
range read_range(expression_reader *reader);

void declare_bus(expression_reader *reader, token name, range indices);

/* Refuses an escaped name that is spelt like a bit of a bus, since it is another net. */
void check_bit_like_names(const expression_reader *reader);

/* Pushes all the bits of a signal. */
void push_signal(expression_reader *reader, token name);

/* Each returns the number of bits that it pushed. An operand has no binary operator at its top. */
size_t read_operand(expression_reader *reader);
size_t read_expression(expression_reader *reader);

/* Checks that the top `width` bits fit a target. Only a constant is widened or narrowed. */
void fit_width(expression_reader *reader, size_t width, size_t wanted, uint32_t line);

/* The net that the bit at this place of the stack stands for; a constant has a net of its own. */
uint32_t net_of_bit(expression_reader *reader, size_t place, uint32_t line);

/* Drives a net by the gate that computes the bit at this place of the stack (synthesis.c). */
void drive_by_bit(expression_reader *reader, uint32_t target, size_t place, uint32_t line);

#endif
