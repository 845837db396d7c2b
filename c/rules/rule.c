#include "rules/rule.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/tuning.h"

int64_t word_price(int64_t price) {
  return (int64_t)(tuning.word_share * (double)price);
}

int64_t condition_price(condition of, int64_t price) {
  return price + of.extra_words * word_price(price);
}

int64_t rule_price(const rule *of, int64_t price) {
  int64_t total = 0;
  for (uint32_t i = 0; i < of->size; i++)
    total += condition_price(of->conditions[i], price);
  return total;
}

int64_t list_price(const rule_list *list, int64_t price) {
  int64_t total = 0;
  for (size_t i = 0; i < list->rules.size; i++)
    total += rule_price(&list->rules.at[i], price);
  return total;
}

/* Whether a new condition makes an old one needless. */
static bool supersedes(const scheme *terms, condition added, condition old) {
  if (added.feature != old.feature)
    return false;
  if (added.form == FORM_MISSING || old.form == FORM_MISSING)
    return added.form == old.form;
  if (added.form == FORM_AMONG)
    return true;
  if (old.set)
    return added.form == FORM_INSIDE && bits_get(old.set, added.bin);
  if (terms->features[added.feature].nominal)
    return added.bin == old.bin ? added.form == old.form
                                : added.form == FORM_INSIDE && old.form == FORM_OUTSIDE;
  return added.form == old.form &&
         (added.form == FORM_OUTSIDE ? added.bin >= old.bin : added.bin <= old.bin);
}

void rule_add(rule *to, const scheme *terms, condition added) {
  for (uint32_t i = to->size; i-- > 0;)
    if (!to->conditions[i].set && !added.set && supersedes(terms, to->conditions[i], added))
      return;
  for (uint32_t i = to->size; i-- > 0;)
    if (supersedes(terms, added, to->conditions[i]))
      rule_drop(to, i);
  assert(to->size < INDUCE_MAX_CONDITIONS);
  to->conditions[to->size++] = added;
}

static bool allows_words(const scheme *terms, condition of) {
  return of.set || (of.form == FORM_INSIDE && terms->features[of.feature].nominal);
}

uint32_t rules_differ_in_words(const scheme *terms, const rule *one, const rule *other,
                               uint32_t *other_index) {
  uint32_t found = NO_CONDITION;
  if (one->class != other->class || one->size != other->size)
    return NO_CONDITION;
  for (uint32_t i = 0; i < one->size; i++) {
    condition own = one->conditions[i];
    bool words = allows_words(terms, own), nominal = terms->features[own.feature].nominal;
    uint32_t j = 0;
    for (; j < other->size; j++) {
      condition theirs = other->conditions[j];
      if (theirs.feature == own.feature &&
          (words ? allows_words(terms, theirs)
                 : theirs.form == own.form && (!nominal || theirs.bin == own.bin)))
        break;
    }
    if (j == other->size)
      return NO_CONDITION;
    if (words && memcmp(&own, &other->conditions[j], sizeof own) != 0) {
      if (found != NO_CONDITION)
        return NO_CONDITION;
      found = i;
      *other_index = j;
    }
  }
  return found;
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
