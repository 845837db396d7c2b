#include "rules/cost.h"

#include <math.h>

enum { BASE_SIZE = 4, TINY_TABLE = 20 };

static double row_count(const bench *at) {
  return (double)at->total_weight / at->data->terms->unit;
}

/* The a of the formula. Chance does better with more conditions to choose from, and worse with more
   classes. A tiny table has the benefit of the doubt. */
static double chance_rows(const bench *at) {
  const scheme *terms = at->data->terms;
  double choice = log(terms->slots + 2.0) / pow(MAX(terms->class_count - 1, 1), 0.3);
  return at->settings->parsimony * 0.47 * choice * row_count(at) / (row_count(at) + TINY_TABLE);
}

/* The c of the formula, which falls slowly as the evidence grows. */
static double brevity(const bench *at) {
  return at->settings->parsimony * 0.22 * pow(0.5 + row_count(at) / 1000, -0.07);
}

static double expected_errors(const bench *at, int64_t errors, size_t conditions) {
  return (double)errors / at->data->terms->unit + chance_rows(at) * (double)conditions + 1;
}

double list_cost(const bench *at, int64_t errors, size_t conditions) {
  return log(expected_errors(at, errors, conditions)) +
         brevity(at) * log((double)(BASE_SIZE + conditions));
}

int64_t condition_price(const bench *at, int64_t errors, size_t conditions) {
  double share = brevity(at) / (double)(BASE_SIZE + conditions);
  double rows = chance_rows(at) + share * expected_errors(at, errors, conditions);
  return (int64_t)fmin(rows * at->data->terms->unit, INT32_MAX);
}

int64_t chance_price(const bench *at) {
  return (int64_t)fmin(chance_rows(at) * at->data->terms->unit, INT32_MAX);
}
