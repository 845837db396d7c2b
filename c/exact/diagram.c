#include "exact/diagram.h"

#include "base/job.h"
#include "base/rng.h"

/* A level of recursion takes about 100 bytes of the stack. */
enum { MOST_DEPTH = 4096, FIRST_CACHE_SIZE = 64, POLL_MASK = 0xffff };

#define TERMINAL_LEVEL UINT32_MAX

typedef enum { NOTHING, AND, XOR, EXISTS, WITHOUT, EXCEPT } operator;

typedef struct remembered {
  operator what;
  edge one, other, result;
} remembered;

diagram *diagram_create(pool *owner, uint64_t *steps_left) {
  diagram *store = NEW(owner, diagram, 1);
  *store = (diagram){.owner = owner,
                     .cache = NEW(owner, remembered, FIRST_CACHE_SIZE),
                     .cache_size = FIRST_CACHE_SIZE};
  store->steps_left = steps_left;
  PUSH(owner, store->nodes, (decision){TERMINAL_LEVEL, 0, 0});
  return store;
}

static uint32_t hash_of(uint32_t tag, edge one, edge other) {
  return (uint32_t)rng_mix(hash_step(tag, (uint64_t)one << 32 | other));
}

static remembered *slot_of(const diagram *store, operator what, edge one, edge other) {
  return &store->cache[hash_of(what, one, other) & (store->cache_size - 1)];
}

static void grow_cache(diagram *store) {
  remembered *old = store->cache;
  size_t size = store->cache_size;
  store->cache = NEW(store->owner, remembered, 4 * size);
  store->cache_size = 4 * size;
  for (const remembered *each = old; each < old + size; each++)
    if (each->what != NOTHING)
      *slot_of(store, each->what, each->one, each->other) = *each;
  pool_release(old);
}

typedef struct {
  const decision *nodes;
  decision wanted;
} decision_key;

static bool is_decision(const void *key, uint32_t item) {
  const decision_key *sought = key;
  decision there = sought->nodes[item];
  return there.level == sought->wanted.level && there.low == sought->wanted.low &&
         there.high == sought->wanted.high;
}

static edge intern(diagram *store, decision wanted) {
  uint32_t hash = hash_of(wanted.level, wanted.low, wanted.high);
  uint32_t item =
      index_find(&store->unique, hash, is_decision, &(decision_key){store->nodes.at, wanted});
  if (item != NO_ITEM)
    return 2 * item;
  item = (uint32_t)store->nodes.size;
  PUSH(store->owner, store->nodes, wanted);
  index_add(store->owner, &store->unique, hash, item);
  if (2 * store->nodes.size > store->cache_size)
    grow_cache(store);
  return 2 * item;
}

static edge decide(diagram *store, uint32_t level, edge low, edge high) {
  edge negated = low & 1;
  return low == high ? low
                     : intern(store, (decision){level, low ^ negated, high ^ negated}) ^ negated;
}

static edge choose(diagram *store, uint32_t level, edge without, edge with) {
  return with ? intern(store, (decision){level, without, with}) : without;
}

edge diagram_variable(diagram *store, uint32_t level) {
  return decide(store, level, 0, 1);
}

static uint32_t level_of(const diagram *store, edge function) {
  return store->nodes.at[function / 2].level;
}

static edge cofactor(const diagram *store, edge function, uint32_t level, bool value) {
  decision top = store->nodes.at[function / 2];
  return top.level != level ? function : (value ? top.high : top.low) ^ (function & 1);
}

static bool is_recursive(operator what) {
  return what != AND && what != XOR;
}

/* Whether the result is at hand. If not, a step is paid for, and remember() must follow. */
static bool recall(diagram *store, operator what, edge one, edge other, edge *result) {
  const remembered *known = slot_of(store, what, one, other);
  bool found = known->what == what && known->one == one && known->other == other;
  store->failed |= !found && (!*store->steps_left || store->depth == MOST_DEPTH);
  *result = found ? known->result : 0;
  if (found || store->failed)
    return true;
  if (!(--*store->steps_left & POLL_MASK))
    job_poll();
  store->depth += is_recursive(what);
  return false;
}

static edge remember(diagram *store, operator what, edge one, edge other, edge result) {
  store->depth -= is_recursive(what);
  *slot_of(store, what, one, other) = (remembered){what, one, other, result};
  return result;
}

/* As recall(), for AND and XOR. */
static bool is_applied(diagram *store, operator what, edge one, edge other, edge *result) {
  if (one <= 1)
    *result = what == XOR ? other ^ one : one ? other : 0;
  else if (one / 2 == other / 2)
    *result = what == XOR ? one != other : one == other ? one : 0;
  else
    return recall(store, what, one, other, result);
  return true;
}

/* An operation that waits for its results on the low side, and then on the high. */
typedef struct application {
  edge one, other;
  uint32_t level;
  edge low;
  bool has_low;
} application;

/* It keeps a stack of its own, since one wide gate makes a diagram as deep as it has inputs. */
static edge apply(diagram *store, operator what, edge a, edge b) {
  for (edge result = 0;;) {
    while (!is_applied(store, what, MIN(a, b), MAX(a, b), &result)) {
      uint32_t level = MIN(level_of(store, a), level_of(store, b));
      PUSH(store->owner, store->waiting, (application){MIN(a, b), MAX(a, b), level, 0, false});
      a = cofactor(store, a, level, false);
      b = cofactor(store, b, level, false);
    }
    while (store->waiting.size && store->waiting.at[store->waiting.size - 1].has_low) {
      application done = store->waiting.at[--store->waiting.size];
      result =
          remember(store, what, done.one, done.other, decide(store, done.level, done.low, result));
    }
    if (!store->waiting.size)
      return result;
    application *top = &store->waiting.at[store->waiting.size - 1];
    top->low = result;
    top->has_low = true;
    a = cofactor(store, top->one, top->level, true);
    b = cofactor(store, top->other, top->level, true);
  }
}

edge diagram_and(diagram *store, edge one, edge other) {
  return apply(store, AND, one, other);
}

edge diagram_xor(diagram *store, edge one, edge other) {
  return apply(store, XOR, one, other);
}

// NOLINTBEGIN(misc-no-recursion): recall() bounds the depth
edge diagram_exists(diagram *store, edge function, const bool *marked) {
  edge result = function;
  if (function <= 1 || recall(store, EXISTS, function, 0, &result))
    return result;
  uint32_t level = level_of(store, function);
  edge low = diagram_exists(store, cofactor(store, function, level, false), marked);
  edge high = diagram_exists(store, cofactor(store, function, level, true), marked);
  result =
      marked[level] ? apply(store, AND, low ^ 1, high ^ 1) ^ 1 : decide(store, level, low, high);
  return remember(store, EXISTS, function, 0, result);
}

/* The sets that contain none of the others. No set of either family contains another of its own. */
static edge without(diagram *store, edge sets, edge others) {
  edge result = 0;
  if (sets == 1)
    return others != 1;
  while (sets && others > 1 && level_of(store, others) < level_of(store, sets))
    others = store->nodes.at[others / 2].low;
  if (!sets || others == 1 || sets == others)
    return 0;
  if (!others)
    return sets;
  if (recall(store, WITHOUT, sets, others, &result))
    return result;
  decision mine = store->nodes.at[sets / 2], theirs = store->nodes.at[others / 2];
  edge lacking = mine.level == theirs.level ? theirs.low : others;
  edge low = without(store, mine.low, lacking), high = without(store, mine.high, lacking);
  if (mine.level == theirs.level)
    high = without(store, high, theirs.high);
  return remember(store, WITHOUT, sets, others, choose(store, mine.level, low, high));
}

/* The sets that are not among the others, of which none contains another. */
static edge except(diagram *store, edge sets, edge others) {
  edge result = 0;
  if (sets == 1)
    return others != 1;
  while (sets && level_of(store, others) < level_of(store, sets))
    others = store->nodes.at[others / 2].low;
  if (!sets || sets == others)
    return 0;
  if (!others)
    return sets;
  if (recall(store, EXCEPT, sets, others, &result))
    return result;
  decision mine = store->nodes.at[sets / 2], theirs = store->nodes.at[others / 2];
  bool level = mine.level == theirs.level;
  edge low = except(store, mine.low, level ? theirs.low : others);
  edge high = level ? except(store, mine.high, theirs.high) : mine.high;
  return remember(store, EXCEPT, sets, others, choose(store, mine.level, low, high));
}
// NOLINTEND(misc-no-recursion)

/* From the bottom up, which takes no stack and lets without() find most of its results at hand.
   Where a variable can only help, a minimal set of the high side that contains one of the low side
   is that very set, and it is far cheaper to look only for that. */
edge diagram_minimal_sets(diagram *store, edge function) {
  size_t count = (size_t)(function | 1) + 1;
  bool *reached = NEW(store->owner, bool, count);
  edge *sets = NEW(store->owner, edge, count);
  reached[function] = true;
  for (edge each = function; each > 1; each--)
    if (reached[each]) {
      reached[cofactor(store, each, level_of(store, each), false)] = true;
      reached[cofactor(store, each, level_of(store, each), true)] = true;
    }
  sets[1] = 1;
  for (edge each = 2; each <= function && !store->failed; each++)
    if (reached[each]) {
      uint32_t level = level_of(store, each);
      edge low = cofactor(store, each, level, false), high = cofactor(store, each, level, true);
      bool only_helps = !apply(store, AND, low, high ^ 1);
      sets[each] = choose(store, level, sets[low],
                          (only_helps ? except : without)(store, sets[high], sets[low]));
    }
  return sets[function];
}
