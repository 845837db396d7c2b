#include "rules/cost.h"

#include <math.h>

#include "base/tuning.h"

static double row_count(const coverage *coverage) {
  return (double)coverage->total_weight / coverage->data->terms->unit;
}

/* The a of the formula. Chance does better with more conditions to choose from, and worse with more
   classes. A tiny table has the benefit of the doubt. */
static double chance_rows(const coverage *coverage) {
  const scheme *terms = coverage->data->terms;
  double choice =
      log(terms->slots + 2.0) / pow(MAX(terms->class_count - 1, 1), tuning.class_exponent);
  return coverage->settings->parsimony * tuning.chance_errors * choice * row_count(coverage) /
         (row_count(coverage) + tuning.tiny_table);
}

/* The c of the formula, which falls slowly as the evidence grows. */
static double brevity(const coverage *coverage) {
  return coverage->settings->parsimony * tuning.brevity *
         pow(0.5 + row_count(coverage) / 1000, tuning.brevity_exponent);
}

static double expected_errors(const coverage *coverage, int64_t errors, size_t conditions) {
  return (double)errors / coverage->data->terms->unit + chance_rows(coverage) * (double)conditions +
         1;
}

double list_cost(const coverage *coverage, int64_t errors, size_t conditions) {
  return log(expected_errors(coverage, errors, conditions)) +
         brevity(coverage) * log((double)(tuning.base_size + conditions));
}

int64_t condition_price(const coverage *coverage, int64_t errors, size_t conditions) {
  double share = brevity(coverage) / (double)(tuning.base_size + conditions);
  double rows = chance_rows(coverage) + share * expected_errors(coverage, errors, conditions);
  return (int64_t)fmin(rows * coverage->data->terms->unit, INT32_MAX);
}

int64_t chance_price(const coverage *coverage) {
  return (int64_t)fmin(chance_rows(coverage) * coverage->data->terms->unit, INT32_MAX);
}
