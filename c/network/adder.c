#include "network/adder.h"

adder adder_start(pool *scratch, network *net, uint32_t width, const limb *constant) {
  adder self = {scratch, net, width, NEW(scratch, u32_vector, width + 1),
                NEW(scratch, limb, bits_limbs(width))};
  if (constant)
    bits_copy(self.constant, constant, bits_limbs(width));
  return self;
}

static void change_constant(adder *self, uint32_t place, bool subtracted) {
  limb *from = self->constant + place / 64;
  mp_size_t limbs = (mp_size_t)(bits_limbs(self->width) - place / 64);
  if (subtracted)
    mpn_sub_1(from, from, limbs, (limb)1 << place % 64);
  else
    mpn_add_1(from, from, limbs, (limb)1 << place % 64);
}

/* To subtract a bit is to add its inverse and subtract 1. */
void adder_add(adder *self, wire bit, uint32_t place, bool subtracted) {
  if (place >= self->width || bit == WIRE_FALSE)
    return;
  if (bit == WIRE_TRUE || subtracted)
    change_constant(self, place, subtracted);
  if (bit != WIRE_TRUE)
    PUSH(self->scratch, self->columns[place], bit ^ subtracted);
}

/* With a carry of 1 that is known, the other two need only an OR. */
wire full_adder(network *net, wire a, wire b, wire *carry) {
  wire half = net_xor(net, a, b), sum = net_xor(net, half, *carry);
  if (*carry == WIRE_TRUE) {
    *carry = net_or(net, a, b);
    return sum;
  }
  wire both = net_and(net, a, b);
  *carry = net_or(net, both, net_and(net, half, *carry));
  return sum;
}

/* Three at a time, in rounds. */
static wire add_column(adder *self, uint32_t place) {
  wire *column = self->columns[place].at;
  size_t left = self->columns[place].size;
  while (left > 1) {
    size_t kept = 0, i = 0;
    for (; i + 3 <= left || (left == 2 && i == 0); i += 3) {
      wire carry = left == 2 ? WIRE_FALSE : column[i + 2];
      column[kept++] = full_adder(self->net, column[i], column[i + 1], &carry);
      PUSH(self->scratch, self->columns[place + 1], carry);
    }
    while (i < left)
      column[kept++] = column[i++];
    left = kept;
  }
  return left ? column[0] : WIRE_FALSE;
}

wire *adder_finish(adder *self) {
  wire *digits = NEW(self->scratch, wire, self->width);
  for (uint32_t place = 0; place < self->width; place++) {
    if (bits_get(self->constant, place))
      PUSH(self->scratch, self->columns[place], WIRE_TRUE);
    digits[place] = add_column(self, place);
  }
  return digits;
}
