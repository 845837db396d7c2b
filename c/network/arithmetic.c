#include "network/arithmetic.h"

#include "network/adder.h"

/* Of a margin's digits the search is shown the highest few, and those near its unit. */
enum { FINER_DIGITS = 8 };

typedef struct {
  network *net;
  pool *scratch;
  const program *source;
  uint32_t first_rule;
  const wire *rails, *bodies;
} builder;

typedef struct {
  wire *at;
  uint32_t width;
  bool is_signed;
} digits;

void build_quantity(network *net, const program *source, uint32_t atom, wire *rails) {
  quantity parts = quantity_parts(source, atom);
  uint64_t last = grid_last_code(source->grids[source->atoms[atom].input]);
  wire tight = WIRE_TRUE; /* the higher digits are those of the last code */
  for (uint32_t place = parts.width; place-- > 0;) {
    wire free = rails[parts.digits[place]];
    if (last >> place & 1)
      tight = net_and(net, tight, free);
    else
      free = net_and(net, free, tight ^ 1);
    rails[parts.digits[place]] =
        net_or(net, rails[parts.read_digits[place]], net_and(net, rails[parts.read] ^ 1, free));
  }
}

static wire digit_at(digits number, uint32_t place) {
  return place < number.width ? number.at[place]
         : number.is_signed   ? number.at[number.width - 1]
                              : WIRE_FALSE;
}

static wire sign_of(digits number) {
  return digit_at(number, number.width);
}

static bool weighs_negative(digits number, uint32_t place) {
  return number.is_signed && place + 1 == number.width;
}

static void add_shifted(adder *total, digits number, uint32_t shift, bool subtracted) {
  for (uint32_t place = 0; place < number.width; place++)
    adder_add(total, number.at[place], shift + place, subtracted != weighs_negative(number, place));
}

static digits difference(const builder *self, digits one, digits other) {
  uint32_t width = MAX(one.width + !one.is_signed, other.width + !other.is_signed) + 1;
  adder total = adder_start(self->scratch, self->net, width, NULL);
  add_shifted(&total, one, 0, false);
  add_shifted(&total, other, 0, true);
  return (digits){adder_finish(&total), width, true};
}

static void add_product(adder *total, digits one, digits other) {
  for (uint32_t i = 0; i < one.width; i++)
    for (uint32_t j = 0; j < other.width && i + j < total->width; j++)
      adder_add(total, net_and(total->net, one.at[i], other.at[j]), i + j,
                weighs_negative(one, i) != weighs_negative(other, j));
}

/* A negative number is inverted, and has 1 added. */
static void add_magnitude(adder *total, digits number) {
  for (uint32_t place = 0; place < number.width; place++)
    adder_add(total, net_xor(total->net, number.at[place], sign_of(number)), place, false);
  adder_add(total, sign_of(number), 0, false);
}

static void add_extreme(const builder *self, adder *total, digits one, digits other, bool greater) {
  network *net = self->net;
  wire first = sign_of(difference(self, one, other)) ^ greater;
  for (uint32_t place = 0; place < total->width; place++) {
    wire mine = digit_at(one, place), theirs = digit_at(other, place);
    wire chosen = net_and(net, first, mine);
    adder_add(total, net_or(net, chosen, net_and(net, first ^ 1, theirs)), place, false);
  }
}

static void add_code(const builder *self, adder *total, uint32_t rule) {
  const program *source = self->source;
  quantity parts =
      quantity_parts(source, source->literals[source->first_literal[self->first_rule + rule]] / 2);
  for (uint32_t place = 0; place < parts.width; place++)
    adder_add(total, self->rails[parts.digits[place]], place, false);
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the user's expression, which the term size limits
static digits build_number(const builder *self, const number *wanted) {
  digits *operands = NEW(self->scratch, digits, wanted->count);
  for (uint32_t i = 0; i < wanted->count; i++)
    operands[i] = build_number(self, &wanted->operands[i]);
  adder total = adder_start(self->scratch, self->net, wanted->width, wanted->constant);
  switch (wanted->kind) {
  case NUMBER_QUANTITY:
    add_code(self, &total, wanted->rule);
    break;
  case NUMBER_LITERAL:
    adder_add(&total, self->bodies[wanted->rule], 0, false);
    break;
  case NUMBER_SUM:
    for (uint32_t i = 0; i < wanted->count; i++)
      EACH_BIT (shift, wanted->operands[i].factor, bits_limbs(wanted->width))
        add_shifted(&total, operands[i], (uint32_t)shift, wanted->operands[i].subtracted);
    break;
  case NUMBER_PRODUCT:
    add_product(&total, operands[0], operands[1]);
    break;
  case NUMBER_ABS:
    add_magnitude(&total, operands[0]);
    break;
  default:
    add_extreme(self, &total, operands[0], operands[1], wanted->kind == NUMBER_MAX);
  }
  return (digits){adder_finish(&total), wanted->width, wanted->is_signed};
}

/* Digit by digit, which lets a solver pass a value on in either direction. */
static wire are_equal(const builder *self, digits one, digits other) {
  uint32_t width = MAX(one.width, other.width) + 1;
  wire *same = NEW(self->scratch, wire, width);
  for (uint32_t place = 0; place < width; place++)
    same[place] = net_xor(self->net, digit_at(one, place), digit_at(other, place)) ^ 1;
  return net_all(self->net, same, width);
}

static void set_margin(const builder *self, digits gap, uint32_t unit, threshold *result) {
  uint32_t first = unit - MIN(unit, FINER_DIGITS), end = gap.width - gap.is_signed;
  result->unit = (int32_t)(unit - first);
  for (uint32_t place = first; place < end && result->bits < MARGIN_BITS; place++)
    result->margin[result->bits++] =
        net_xor(self->net, gap.at[place], result->absolute ? sign_of(gap) : WIRE_FALSE);
}

/* A literal has a rule for itself and, next, one for its negation. While neither holds, nor does
   the formula; where both do, so does the formula. That makes it monotone in its rules, and it is
   plain arithmetic where each literal is true or false. */
static wire allow_for_undefined(const builder *self, uint32_t atom, wire holds) {
  const program *source = self->source;
  network *net = self->net;
  wire decided = WIRE_TRUE;
  for (uint32_t rule = self->first_rule; rule < source->first_rule[atom + 1]; rule++) {
    if (source->atoms[source->literals[source->first_literal[rule]] / 2].kind == ATOM_QUANTITY)
      continue;
    const wire *pair = self->bodies + (rule++ - self->first_rule);
    decided = net_and(net, decided, net_or(net, pair[0], pair[1]));
    holds = net_or(net, holds, net_and(net, pair[0], pair[1]));
  }
  return net_and(net, decided, holds);
}

void build_formula(network *net, pool *scratch, const program *source, uint32_t atom,
                   const wire *rails, const wire *bodies, threshold *result) {
  const formula *wanted = &source->formulas[source->atoms[atom].input];
  builder self = {net, scratch, source, source->first_rule[atom], rails, bodies};
  digits left = build_number(&self, &wanted->left);
  result->bits = 0;
  result->absolute = wanted->relation != RELATION_NATURAL;
  if (wanted->relation == RELATION_DIGIT) {
    result->reached = digit_at(left, wanted->digit);
  } else if (wanted->relation == RELATION_NATURAL) {
    result->reached = sign_of(left) ^ 1;
    set_margin(&self, left, wanted->digit, result);
  } else {
    digits right = build_number(&self, &wanted->right);
    result->reached = are_equal(&self, left, right) ^ (wanted->relation == RELATION_UNEQUAL);
    set_margin(&self, difference(&self, left, right), wanted->digit, result);
  }
  result->reached = allow_for_undefined(&self, atom, result->reached);
}
