#include "ground/store.h"

#include <assert.h>
#include <string.h>

#include "base/job.h"
#include "base/rng.h"

enum { LATEST_RULES = 4 };

/* What an item takes in a hash index that is a third full. */
enum { INDEX_BYTES = 3 * sizeof(index_slot) };

void store_spend(store *found, size_t bytes) {
  if (bytes > found->space)
    job_abort_at_limit("grounding_space");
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

void store_weigh(store *found, uint32_t item, weight given) {
  store_spend(found, sizeof given);
  found->entries.at[item].weight = (uint32_t)found->weights.size;
  PUSH(found->owner, found->weights, given);
}

typedef struct {
  const store *found;
  uint32_t subgoal, atom;
} answer_key;

static bool is_answer(const void *wanted, uint32_t item) {
  const answer_key *key = wanted;
  const answer *known = &key->found->answers.at[item];
  return known->subgoal == key->subgoal && known->atom == key->atom;
}

bool store_add_answer(store *found, uint32_t subgoal, uint32_t atom) {
  assert(!found->entries.at[subgoal].ground || atom == subgoal);
  entry *call = &found->entries.at[subgoal];
  uint32_t item = (uint32_t)found->answers.size;
  if (call->ground && call->answer_count)
    return false;
  if (!call->ground) {
    uint32_t hash = (uint32_t)rng_mix((uint64_t)subgoal << 32 | atom);
    answer_key key = {found, subgoal, atom};
    if (index_find(&found->answer_index, hash, is_answer, &key) != NO_ITEM)
      return false;
    store_spend(found, sizeof(answer) + INDEX_BYTES);
    index_add(found->owner, &found->answer_index, hash, item);
  }
  PUSH(found->owner, found->answers, (answer){subgoal, atom, call->last_answer});
  call->last_answer = item;
  call->answer_count++;
  call->certain_count += found->entries.at[atom].certain;
  return true;
}

void store_answers(const store *found, uint32_t subgoal, uint32_t seen, pool *owner,
                   u32_vector *atoms) {
  assert(seen <= found->entries.at[subgoal].answer_count);
  uint32_t link = found->entries.at[subgoal].last_answer;
  atoms->size = found->entries.at[subgoal].answer_count - seen;
  RESERVE(owner, *atoms, atoms->size);
  for (size_t i = atoms->size; i; link = found->answers.at[link].previous)
    atoms->at[--i] = found->answers.at[link].atom;
}

typedef struct {
  const store *found;
  uint32_t head;
  const uint32_t *body;
  size_t length;
} rule_key;

static bool is_rule(const void *wanted, uint32_t rule) {
  const rule_key *key = wanted;
  const store *found = key->found;
  uint32_t start = rule_start(found, rule);
  return found->rules.at[rule].head == key->head &&
         found->rules.at[rule].end - start == key->length &&
         (!key->length ||
          !memcmp(found->literals.at + start, key->body, key->length * sizeof(uint32_t)));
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
static bool admit_rule(store *found, const rule_key *key) {
  uint32_t rule = found->entries.at[key->head].last_rule, oldest = NO_ITEM;
  for (int i = 0; i < LATEST_RULES; i++, rule = found->rules.at[rule].previous) {
    if (rule == NO_ITEM)
      return true;
    if (is_rule(key, rule))
      return false;
    oldest = rule;
  }
  uint32_t hash = hash_rule(key->head, key->body, key->length);
  if (index_find(&found->rule_index, hash, is_rule, key) != NO_ITEM)
    return false;
  uint32_t start = rule_start(found, oldest), length = found->rules.at[oldest].end - start;
  hash = hash_rule(key->head, length ? found->literals.at + start : NULL, length);
  index_add(found->owner, &found->rule_index, hash, oldest);
  return true;
}

void store_add_rule(store *found, uint32_t head, uint32_t *body, size_t length, uintptr_t source) {
  assert(head < found->entries.size);
  entry *atom = &found->entries.at[head];
  length = drop_true_literals(found, body, length);
  atom->certain |= atom->fixed && !length;
  if (atom->certain)
    return;
  /* A repeated rule is charged too, or a goal with endless solutions would never be stopped. */
  store_spend(found, sizeof(stored_rule) + INDEX_BYTES + length * sizeof *body);
  if (!admit_rule(found, &(rule_key){found, head, body, length}))
    return;
  if (found->literals.size + length >= UINT32_MAX / 2)
    job_abort_at_limit("grounding_space");
  for (size_t i = 0; i < length; i++)
    PUSH(found->owner, found->literals, body[i]);
  PUSH(found->owner, found->rules,
       (stored_rule){head, atom->last_rule, (uint32_t)found->literals.size, source});
  atom->last_rule = (uint32_t)found->rules.size - 1;
}

uint32_t store_settled(const store *found, uint32_t subgoal, int64_t need) {
  const entry *call = &found->entries.at[subgoal];
  if (need <= call->certain_count)
    return TRUE_LITERAL;
  if (need > INT32_MAX || (call->state == SUBGOAL_COMPLETE && need > call->answer_count))
    return FALSE_LITERAL;
  return 0;
}
