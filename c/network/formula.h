/* Integer arithmetic over quantities and literals, as prolog/lamarck/model/formulas.pl leaves it.

   A quantity's _code_ is the number of steps by which it lies above the start of its range. Prolog
   has scaled all else to integers, and has given each result the width that its least and greatest
   values need. So arithmetic modulo 2^width is exact, and nothing overflows. */
#ifndef LAMARCK_NETWORK_FORMULA_H
#define LAMARCK_NETWORK_FORMULA_H

#include "base/bits.h"

#include <stdint.h>

/* The values of a quantity: (low + code * step) / denominator. Readings up to `high` are taken. */
typedef struct {
  int64_t low, high, step, denominator;
} grid;

static inline uint64_t grid_last_code(grid range) {
  return (uint64_t)((range.high - range.low) / range.step);
}

typedef enum {
  NUMBER_QUANTITY, /* the code of the quantity in a rule of the atom */
  NUMBER_LITERAL,  /* 1 if the body of a rule of the atom holds, else 0 */
  NUMBER_SUM,      /* a constant, plus each operand times its factor */
  NUMBER_PRODUCT,
  NUMBER_MAX,
  NUMBER_MIN,
  NUMBER_ABS,
  NUMBER_KINDS
} number_kind;

/* Constants and factors have the width of their sum. */
typedef struct number {
  number_kind kind;
  uint32_t width;
  bool is_signed; /* it is in two's complement */
  uint32_t rule;  /* counted from the atom's first */
  uint32_t count; /* of the operands */
  struct number *operands;
  const limb *constant;
  const limb *factor; /* as an operand of a sum, its magnitude */
  bool subtracted;
} number;

typedef enum {
  RELATION_NATURAL, /* the left number is not negative */
  RELATION_EQUAL,
  RELATION_UNEQUAL,
  RELATION_DIGIT, /* a binary digit of the left number is 1 */
  RELATIONS
} relation;

/* Where `digit` is not the one that is asked for, it is the one that counts as 1 in the distance by
   which the relation fails. */
typedef struct {
  relation relation;
  uint32_t digit;
  number left, right;
} formula;

#endif
