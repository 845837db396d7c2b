/* Conjuncts over bins, and decision lists of them. */
#ifndef LAMARCK_RULES_RULE_H
#define LAMARCK_RULES_RULE_H

#include "rules/scheme.h"

typedef enum {
  FORM_INSIDE,  /* the value is in the bin or, for a numeric feature, in a lower one */
  FORM_OUTSIDE, /* it is in any other bin */
  FORM_AMONG,   /* it is in one of a set of bins, of a nominal feature */
  FORM_MISSING  /* it is in no bin */
} form;

/* What a form does not use is zero. A set never changes, and lives as long as the job. */
typedef struct {
  uint32_t feature, bin;
  form form;
  uint32_t extra_words; /* the bins of the set, less one */
  const limb *set;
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

static inline condition split_at(uint32_t feature, uint32_t bin, bool outside) {
  return (condition){feature, bin, outside ? FORM_OUTSIDE : FORM_INSIDE, 0, NULL};
}

/* Of a condition that split_at() made. */
static inline condition opposite(condition of) {
  return split_at(of.feature, of.bin, of.form == FORM_INSIDE);
}

/* What each word of a set after the first costs, where a condition costs `price`. */
int64_t word_price(int64_t price);

int64_t condition_price(condition of, int64_t price);
int64_t rule_price(const rule *of, int64_t price);
int64_t list_price(const rule_list *list, int64_t price);

/* Adds a condition in place of those that it implies. There must be room for it. A set must have
   been chosen among the words that the rule lets through. */
void rule_add(rule *to, const scheme *terms, condition added);

enum { NO_CONDITION = INDUCE_MAX_CONDITIONS };

/* If two rules differ in the words that they allow of one feature, and else only in thresholds: the
   index of that condition in the first, and in `other_index` that in the other. Or NO_CONDITION. */
uint32_t rules_differ_in_words(const scheme *terms, const rule *one, const rule *other,
                               uint32_t *other_index);

void rule_drop(rule *from, uint32_t index);

/* Rules that say the same have canonical forms with the same bytes. */
rule rule_canonical(const rule *of);

void rules_sort(rule_vector *rules);

/* Gives the rule a place between its neighbours'. */
void list_insert(pool *owner, rule_list *list, size_t index, rule added);

void list_remove(rule_list *list, size_t index);
void list_copy(pool *owner, rule_list *to, const rule_list *from);

#endif
