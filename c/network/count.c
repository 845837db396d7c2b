#include "network/count.h"

#include <assert.h>

/* Needs up to this are counted in unary, which a SAT solver propagates well; larger ones by adders.
 */
enum { MOST_UNARY = 4 };

typedef struct {
  wire at_least[MOST_UNARY + 1];
} unary;

// NOLINTNEXTLINE(misc-no-recursion): halves the items
static unary count_unary(network *net, const wire *items, size_t count, uint32_t need) {
  unary total = {{WIRE_TRUE}};
  if (count == 1) {
    total.at_least[1] = items[0];
    return total;
  }
  unary left = count_unary(net, items, count / 2, need);
  unary right = count_unary(net, items + count / 2, count - count / 2, need);
  for (uint32_t k = 1; k <= need; k++)
    for (uint32_t i = 0; i <= k; i++)
      total.at_least[k] =
          net_or(net, total.at_least[k], net_and(net, left.at_least[i], right.at_least[k - i]));
  return total;
}

/* Returns the sum, and replaces the carry. */
static wire full_adder(network *net, wire a, wire b, wire *carry) {
  wire half = net_xor(net, a, b), sum = net_xor(net, half, *carry);
  wire both = net_and(net, a, b);
  *carry = net_or(net, both, net_and(net, half, *carry));
  return sum;
}

/* Adds up bits of one weight, three at a time in rounds. Their carries replace them. */
static wire add_column(network *net, wire *column, size_t *count, wire *carries) {
  size_t left = *count, carried = 0;
  while (left > 1) {
    size_t kept = 0, i = 0;
    for (; i + 3 <= left || (left == 2 && i == 0); i += 3) {
      carries[carried] = left == 2 ? WIRE_FALSE : column[i + 2];
      column[kept++] = full_adder(net, column[i], column[i + 1], &carries[carried++]);
    }
    while (i < left)
      column[kept++] = column[i++];
    left = kept;
  }
  wire sum = column[0];
  for (size_t i = 0; i < carried; i++)
    column[i] = carries[i];
  *count = carried;
  return sum;
}

static void count_binary(network *net, wire *items, size_t count, uint32_t need,
                         threshold *result) {
  wire *carries = NEW(net->owner, wire, count), carry = WIRE_TRUE;
  for (; count; result->bits++) {
    wire digit = add_column(net, items, &count, carries);
    wire subtrahend = (wire)((uint64_t)need >> result->bits & 1);
    result->margin[result->bits] = full_adder(net, digit, subtrahend ^ 1, &carry);
  }
  result->reached = carry;
  pool_release(carries);
}

void count_at_least(network *net, wire *items, size_t count, uint32_t need, threshold *result) {
  assert(need >= 1);
  size_t open = 0;
  for (size_t i = 0; i < count && need; i++)
    if (items[i] == WIRE_TRUE)
      need--;
    else if (items[i] != WIRE_FALSE)
      items[open++] = items[i];
  result->bits = 0;
  if (need == 0 || need > open)
    result->reached = need == 0;
  else if (need == 1)
    result->reached = net_any(net, items, open);
  else if (need <= MOST_UNARY)
    result->reached = count_unary(net, items, open, need).at_least[need];
  else
    count_binary(net, items, open, need, result);
}
