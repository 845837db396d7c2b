/* Conjuncts over bins, and decision lists of them. */
#ifndef LAMARCK_RULES_RULE_H
#define LAMARCK_RULES_RULE_H

#include "rules/scheme.h"

/* The value is in this bin or, for a numeric feature, in a lower one. Negated, it is in any other
   bin. A missing value meets neither. */
typedef struct {
  uint32_t feature;
  uint16_t bin, negated;
} condition;

/* A rule has no condition that another implies. */
typedef struct {
  double place; /* rules from different lists are merged in the order of their places */
  uint32_t class, size;
  condition conditions[INDUCE_MAX_CONDITIONS];
} rule;

typedef VECTOR(rule) rule_vector;

/* The first rule that covers a row decides it. */
typedef struct {
  rule_vector rules; /* by place */
  uint32_t fallback; /* the class of the other rows */
} rule_list;

static inline condition opposite(condition of) {
  of.negated = !of.negated;
  return of;
}

/* Adds a condition in place of those that it implies. There must be room for it. */
void rule_add(rule *to, const scheme *terms, condition added);

void rule_drop(rule *from, uint32_t index);

/* Rules that say the same have canonical forms with the same bytes. */
rule rule_canonical(const rule *of);

void rules_sort(rule_vector *rules);
size_t list_conditions(const rule_list *list);

/* Gives the rule a place between its neighbours'. */
void list_insert(pool *owner, rule_list *list, size_t index, rule added);

void list_remove(rule_list *list, size_t index);
void list_copy(pool *owner, rule_list *to, const rule_list *from);

#endif
