#include "rules/rule.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static bool implies(const scheme *terms, condition one, condition other) {
  if (one.feature != other.feature)
    return false;
  if (terms->features[one.feature].nominal)
    return one.bin == other.bin ? one.negated == other.negated : other.negated && !one.negated;
  return one.negated == other.negated &&
         (one.negated ? one.bin >= other.bin : one.bin <= other.bin);
}

void rule_add(rule *to, const scheme *terms, condition added) {
  for (uint32_t i = to->size; i-- > 0;)
    if (implies(terms, to->conditions[i], added))
      return;
  for (uint32_t i = to->size; i-- > 0;)
    if (implies(terms, added, to->conditions[i]))
      rule_drop(to, i);
  assert(to->size < INDUCE_MAX_CONDITIONS);
  to->conditions[to->size++] = added;
}

void rule_drop(rule *from, uint32_t index) {
  assert(index < from->size);
  from->size--;
  memmove(&from->conditions[index], &from->conditions[index + 1],
          (from->size - index) * sizeof(condition));
}

static int by_bytes(const void *one, const void *other) {
  return memcmp(one, other, sizeof(condition));
}

rule rule_canonical(const rule *of) {
  rule form = {.class = of->class, .size = of->size};
  memcpy(form.conditions, of->conditions, of->size * sizeof(condition));
  qsort(form.conditions, form.size, sizeof(condition), by_bytes);
  return form;
}

static int by_place(const void *first, const void *second) {
  const rule *one = first, *other = second;
  return (one->place > other->place) - (one->place < other->place);
}

void rules_sort(rule_vector *rules) {
  if (rules->size)
    qsort(rules->at, rules->size, sizeof(rule), by_place);
}

size_t list_conditions(const rule_list *list) {
  size_t total = 0;
  for (size_t i = 0; i < list->rules.size; i++)
    total += list->rules.at[i].size;
  return total;
}

void list_insert(pool *owner, rule_list *list, size_t index, rule added) {
  assert(index <= list->rules.size);
  rule_vector *rules = &list->rules;
  double before = index ? rules->at[index - 1].place : 0;
  double after = index < rules->size ? rules->at[index].place : 1;
  added.place = before + (after - before) / (index == 0 ? 1.125 : index == rules->size ? 8 : 2);
  PUSH(owner, *rules, added);
  memmove(&rules->at[index + 1], &rules->at[index], (rules->size - 1 - index) * sizeof(rule));
  rules->at[index] = added;
}

void list_remove(rule_list *list, size_t index) {
  assert(index < list->rules.size);
  rule_vector *rules = &list->rules;
  rules->size--;
  memmove(&rules->at[index], &rules->at[index + 1], (rules->size - index) * sizeof(rule));
}

void list_copy(pool *owner, rule_list *to, const rule_list *from) {
  to->fallback = from->fallback;
  to->rules.size = 0;
  for (size_t i = 0; i < from->rules.size; i++)
    PUSH(owner, to->rules, from->rules.at[i]);
}
