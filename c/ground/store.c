#include "ground/store.h"

#include <string.h>

#include "base/fault.h"
#include "base/rng.h"

enum { LATEST_RULES = 4 };

/* What an item takes in a hash index that is a third full. */
enum { INDEX_BYTES = 3 * sizeof(index_slot) };

void store_spend(store *found, size_t bytes) {
  if (bytes > found->space)
    fault_limit("grounding_space");
  found->space -= bytes;
}

void store_add_entry(store *found, bool ground) {
  store_spend(found, sizeof(entry) + INDEX_BYTES);
  PUSH(found->owner, found->entries,
       (entry){.last_answer = NO_ITEM,
               .last_consumer = NO_ITEM,
               .last_rule = NO_ITEM,
               .opposite = NO_ITEM,
               .atom = NO_ATOM,
               .ground = ground});
}

typedef struct {
  const store *found;
  uint32_t table, atom;
} answer_probe;

static bool is_answer(const void *wanted, uint32_t item) {
  const answer_probe *probe = wanted;
  const answer *known = &probe->found->answers.at[item];
  return known->table == probe->table && known->atom == probe->atom;
}

bool store_add_answer(store *found, uint32_t table, uint32_t atom) {
  entry *call = &found->entries.at[table];
  uint32_t item = (uint32_t)found->answers.size;
  if (call->ground && call->answer_count)
    return false;
  if (!call->ground) {
    uint32_t hash = (uint32_t)rng_mix((uint64_t)table << 32 | atom);
    answer_probe probe = {found, table, atom};
    if (index_find(&found->answer_index, hash, is_answer, &probe) != NO_ITEM)
      return false;
    store_spend(found, sizeof(answer) + INDEX_BYTES);
    index_add(found->owner, &found->answer_index, hash, item);
  }
  PUSH(found->owner, found->answers, (answer){table, atom, call->last_answer});
  call->last_answer = item;
  call->answer_count++;
  call->certain_count += found->entries.at[atom].certain;
  return true;
}

void store_answers(const store *found, uint32_t table, uint32_t seen, pool *owner,
                   u32_vector *atoms) {
  uint32_t link = found->entries.at[table].last_answer;
  atoms->size = found->entries.at[table].answer_count - seen;
  RESERVE(owner, *atoms, atoms->size);
  for (size_t i = atoms->size; i; link = found->answers.at[link].previous)
    atoms->at[--i] = found->answers.at[link].atom;
}

typedef struct {
  const store *found;
  uint32_t head;
  const uint32_t *body;
  size_t length;
} rule_probe;

static bool is_rule(const void *wanted, uint32_t rule) {
  const rule_probe *probe = wanted;
  const store *found = probe->found;
  uint32_t start = rule_start(found, rule);
  return found->rules.at[rule].head == probe->head &&
         found->rules.at[rule].end - start == probe->length &&
         (!probe->length ||
          !memcmp(found->literals.at + start, probe->body, probe->length * sizeof(uint32_t)));
}

static size_t drop_true_literals(const store *found, uint32_t *body, size_t length) {
  size_t kept = 0;
  for (size_t i = 0; i < length; i++)
    if (body[i] != TRUE_LITERAL && (body[i] % 2 || !found->entries.at[body[i] / 2].certain))
      body[kept++] = body[i];
  return kept;
}

static uint32_t hash_rule(uint32_t head, const uint32_t *body, size_t length) {
  uint64_t sum = head;
  for (size_t i = 0; i < length; i++)
    sum = hash_step(sum, body[i]);
  return (uint32_t)rng_mix(sum);
}

/* Most atoms have few rules, so an atom's latest are compared directly, and only the older ones are
   in the index. If the rule is new, the one that it will push out is added there. */
static bool admit_rule(store *found, const rule_probe *probe) {
  uint32_t rule = found->entries.at[probe->head].last_rule, oldest = NO_ITEM;
  for (int i = 0; i < LATEST_RULES; i++, rule = found->rules.at[rule].previous) {
    if (rule == NO_ITEM)
      return true;
    if (is_rule(probe, rule))
      return false;
    oldest = rule;
  }
  uint32_t hash = hash_rule(probe->head, probe->body, probe->length);
  if (index_find(&found->rule_index, hash, is_rule, probe) != NO_ITEM)
    return false;
  uint32_t start = rule_start(found, oldest), length = found->rules.at[oldest].end - start;
  hash = hash_rule(probe->head, length ? found->literals.at + start : NULL, length);
  index_add(found->owner, &found->rule_index, hash, oldest);
  return true;
}

void store_add_rule(store *found, uint32_t head, uint32_t *body, size_t length, uintptr_t source) {
  entry *atom = &found->entries.at[head];
  length = drop_true_literals(found, body, length);
  atom->certain |= atom->fixed && !length;
  if (atom->certain)
    return;
  /* A repeated rule is charged too, or a goal with endless solutions would never be stopped. */
  store_spend(found, sizeof(stored_rule) + INDEX_BYTES + length * sizeof *body);
  if (!admit_rule(found, &(rule_probe){found, head, body, length}))
    return;
  if (found->literals.size + length >= UINT32_MAX / 2)
    fault_limit("grounding_space");
  for (size_t i = 0; i < length; i++)
    PUSH(found->owner, found->literals, body[i]);
  PUSH(found->owner, found->rules,
       (stored_rule){head, atom->last_rule, (uint32_t)found->literals.size, source});
  atom->last_rule = (uint32_t)found->rules.size - 1;
}

uint32_t store_settled(const store *found, uint32_t table, int64_t need) {
  const entry *call = &found->entries.at[table];
  if (need <= call->certain_count)
    return TRUE_LITERAL;
  if (need > INT32_MAX || (call->state == TABLE_COMPLETE && need > call->answer_count))
    return FALSE_LITERAL;
  return 0;
}
