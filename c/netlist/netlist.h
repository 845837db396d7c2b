/* A combinational circuit, and the readers that make one from text.

   Nets are numbered as their names are. Each has one driver: the outside world, a constant or a
   gate, which is known by the net that it drives. A flip-flop is cut as in full scan: what it
   drives is an input, and what it stores is an output. */
#ifndef LAMARCK_NETLIST_NETLIST_H
#define LAMARCK_NETLIST_NETLIST_H

#include "base/bits.h"
#include "table/words.h"

enum {
  MAX_NETS = 4000000,
  MAX_PINS = 16000000, /* of all gates together */
  MAX_NAME = 1024,     /* bytes */
  MAX_LUT_PINS = 16,
  MAX_LUT_LIMBS = 1 << 24, /* of all tables together */
  MAX_BUS = 65536,
  MAX_NESTING = 200
};

/* A gate and its inverse differ in the lowest bit. */
typedef enum {
  GATE_BUF,
  GATE_NOT,
  GATE_AND,
  GATE_NAND,
  GATE_OR,
  GATE_NOR,
  GATE_XOR,
  GATE_XNOR,
  GATE_LUT,
  DRIVER_INPUT,
  DRIVER_ZERO,
  DRIVER_ONE,
  DRIVER_NONE
} driver;

extern const char *const gate_names[GATE_LUT];

typedef struct {
  driver kind;
  bool is_output;
  uint32_t line; /* of its driver; until it has one, of its first mention */
  uint32_t first_pin, pin_count;
  uint32_t table; /* a LUT's first limb: bit i is its value when the pins, lowest first, spell i */
} net;

typedef struct {
  uint32_t q, d;
  uint32_t clock; /* NO_WORD if the file does not name it */
  bool falling;
} flip_flop;

/* The instance that drives a net. The name is part of the text that was read. */
typedef struct {
  uint32_t driven;
  span name;
} cell;

/* The indices of a bus as they are written: [left:right]. */
typedef struct {
  int32_t left, right;
} range;

/* What is wrong with a file. Problems are named as in prolog/lamarck/circuit/messages.pl. */
typedef struct {
  const char *problem;
  uint32_t line;
  span culprit;
  const char *wanted; /* what was expected, or what a limit counts; else NULL */
  uint32_t number;    /* a limit, or another line; else 0 */
} complaint;

/* The caller sets `memory` and `complain`, and zeroes the rest. */
typedef struct {
  pool *memory;
  void (*complain)(const complaint *); /* ABORT_HOST is raised when it returns */
  word_set names;
  VECTOR(net) nets;
  VECTOR(limb) tables;
  u32_vector pins, inputs, outputs;
  u32_vector gates; /* each after those that drive its pins */
  VECTOR(flip_flop) flip_flops;
  VECTOR(cell) cells;
  word_set bus_names;
  VECTOR(range) buses; /* numbered as their names are */
} netlist;

void netlist_read_bench(netlist *circuit, span text);
void netlist_read_verilog(netlist *circuit, span text);

/* The rest is for the readers. */

_Noreturn void netlist_refuse(const netlist *circuit, complaint why);

/* Refuses the file if a count is past its limit. */
void netlist_limit(const netlist *circuit, size_t count, uint32_t limit, const char *of,
                   uint32_t line);

/* The net of that name, which is made if it is new. */
uint32_t netlist_net(netlist *circuit, span name, uint32_t line);

/* The gate that a word names in any letter case, or DRIVER_NONE. */
driver netlist_gate_kind(span word);

void netlist_drive(netlist *circuit, uint32_t target, driver kind, const uint32_t *pins,
                   size_t pin_count, uint32_t line);

/* Drives a net by a LUT, and returns its zeroed table for the reader to fill at once. */
limb *netlist_lut(netlist *circuit, uint32_t target, const uint32_t *pins, size_t pin_count,
                  uint32_t line);

void netlist_output(netlist *circuit, uint32_t source);
void netlist_flip_flop(netlist *circuit, flip_flop made, uint32_t line);

/* Checks that every net is driven and that there is no loop, and orders the gates. */
void netlist_finish(netlist *circuit);

#endif
