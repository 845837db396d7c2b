#include "network/count.h"

#include <assert.h>

#include "base/tuning.h"
#include "network/adder.h"
#include "network/staircase.h"

/* Needs up to this are counted in unary, which a SAT solver propagates well; larger ones by adders.
 */
enum { MOST_UNARY = 4 };

typedef struct {
  wire *items;
  uint64_t *weights;
  size_t count;
  uint64_t need, total;
} tally;

typedef struct {
  wire at_least[MOST_UNARY + 1];
} unary;

static uint64_t weight_at(const tally *all, size_t i) {
  return all->weights ? all->weights[i] : 1;
}

// NOLINTNEXTLINE(misc-no-recursion): halves the items
static unary count_unary(network *net, const tally *all, size_t first, size_t count) {
  unary total = {{WIRE_TRUE}};
  if (count == 1) {
    for (uint32_t k = 1; k <= MIN(weight_at(all, first), MOST_UNARY); k++)
      total.at_least[k] = all->items[first];
    return total;
  }
  unary left = count_unary(net, all, first, count / 2);
  unary right = count_unary(net, all, first + count / 2, count - count / 2);
  for (uint32_t k = 1; k <= all->need; k++)
    for (uint32_t i = 0; i <= k; i++)
      total.at_least[k] =
          net_or(net, total.at_least[k], net_and(net, left.at_least[i], right.at_least[k - i]));
  return total;
}

static void count_binary(network *net, const tally *all, threshold *result) {
  pool *scratch = pool_child(net->owner);
  result->bits = bit_length(all->total);
  result->unit = 63 - __builtin_clzll(all->total / all->count);
  adder sum = adder_start(scratch, net, result->bits, NULL);
  for (size_t i = 0; i < all->count; i++)
    for (uint64_t left = weight_at(all, i); left; left &= left - 1)
      adder_add(&sum, all->items[i], (uint32_t)__builtin_ctzll(left), false);
  const wire *digits = adder_finish(&sum);
  wire carry = WIRE_TRUE;
  for (uint32_t bit = 0; bit < result->bits; bit++)
    result->margin[bit] = full_adder(net, digits[bit], (all->need >> bit & 1) ^ 1, &carry);
  result->reached = carry;
  pool_clear(scratch);
}

/* Keeps the items that are not known, and takes the true ones off the need. */
static void fold_constants(tally *all) {
  size_t open = 0;
  for (size_t i = 0; i < all->count; i++) {
    uint64_t weight = weight_at(all, i);
    if (all->items[i] == WIRE_TRUE) {
      all->need -= MIN(all->need, weight);
    } else if (all->items[i] != WIRE_FALSE && weight) {
      if (all->weights)
        all->weights[open] = weight;
      all->items[open++] = all->items[i];
      all->total += weight;
    }
  }
  all->count = open;
}

/* A sum that may miss little is that few of the items' inverses hold. Returns whether it has been
   turned round so. No weight need then be more than the need, nor have a factor that all have. */
static bool simplify_weights(tally *all) {
  bool turned = all->total - all->need + 1 < all->need;
  if (turned)
    all->need = all->total - all->need + 1;
  limb divisor = 0;
  for (size_t i = 0; i < all->count; i++) {
    all->items[i] ^= turned;
    all->weights[i] = MIN(all->weights[i], all->need);
    divisor = divisor ? mpn_gcd_1(&divisor, 1, all->weights[i]) : all->weights[i];
  }
  assert(divisor);
  all->need = (all->need - 1) / divisor + 1;
  all->total = 0;
  for (size_t i = 0; i < all->count; i++)
    all->total += all->weights[i] /= divisor;
  return turned;
}

void count_at_least(network *net, wire *items, uint64_t *weights, size_t count, uint64_t need,
                    threshold *result) {
  assert(need >= 1);
  tally all = {.count = count, .need = need};
  all.items = items;
  all.weights = weights;
  fold_constants(&all);
  result->bits = 0;
  result->absolute = false;
  if (all.need == 0 || all.need > all.total) {
    result->reached = all.need == 0;
    return;
  }
  wire turned = weights && simplify_weights(&all);
  if (all.need == 1)
    result->reached = net_any(net, items, all.count);
  else if (all.need <= MOST_UNARY)
    result->reached = count_unary(net, &all, 0, all.count).at_least[all.need];
  else
    count_binary(net, &all, result);
  if (weights && result->bits && all.count <= tuning.staircase_items)
    build_staircase(net, items, weights, all.count, all.need, tuning.staircase_steps * all.count,
                    &result->reached);
  result->reached ^= turned;
  for (uint32_t bit = 0; bit < result->bits; bit++)
    result->margin[bit] ^= turned;
}
