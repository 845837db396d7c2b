/* What a grounding has found so far: calls, their answers, and ground rules.

   There is one entry for each term met, up to variance. An entry can play two parts. As a subgoal
   it is a call, with the entries that answer it; a ground call can only answer itself. As an atom
   it is the head of rules. An entry's literal is twice its number, plus 1 under `not`.

   An entry is fixed if it depends on no input. A fixed atom with an empty rule is certain, and is
   left out of the bodies that use it, so that static recursion leaves nothing behind but its loops
   through negation. Lists are linked by index, and end in NO_ITEM. */
#ifndef LAMARCK_GROUND_STORE_H
#define LAMARCK_GROUND_STORE_H

#include "base/hash_index.h"
#include "network/program.h"

#define TRUE_LITERAL (UINT32_MAX - 1)
#define FALSE_LITERAL UINT32_MAX

/* A need that is known only when the counted subgoal is complete. */
#define EVERY_ANSWER UINT32_MAX

typedef enum { SUBGOAL_UNCALLED, SUBGOAL_INCOMPLETE, SUBGOAL_COMPLETE } subgoal_state;

typedef struct {
  uint32_t last_answer, answer_count, certain_count, last_consumer;
  uint32_t position; /* among the incomplete subgoals */
  uint32_t last_rule, opposite;
  uint32_t need, counted; /* a count holds if `need` answers of the subgoal `counted` do; else 0 */
  uint32_t weight;        /* of a gene or a tolerable constraint: its index in `weights` */
  uint32_t atom;          /* its number in the program being assembled, or NO_ATOM */
  uint8_t state, kind;    /* a subgoal_state and an atom_kind */
  bool ground : 1, fixed : 1, certain : 1, constraint : 1, tolerable : 1;
  bool presumed : 1;  /* a revisable that starts true: its one rule negates its gene */
  bool compared : 1;  /* a comparison or a part of one, which is defined once */
  bool exclusive : 1; /* the constraint of the group `counted` in `groups` */
} entry;

typedef struct {
  uint32_t subgoal, atom, previous;
} answer;

typedef struct {
  uint32_t head, previous, end; /* its literals start where those of the rule before it end */
  uintptr_t source;
} stored_rule;

typedef struct {
  double cost, prior;
} weight;

typedef struct {
  uint32_t literal;
  uint64_t weight;
} operand;

/* A sum or a formula. It gets a rule for each operand, even one that is certain or repeated. */
typedef struct {
  size_t first, end; /* of its operands */
  uintptr_t source;
  uint64_t need;
  formula formula;
} calculation;

typedef struct {
  pool *owner;
  VECTOR(entry) entries;
  VECTOR(answer) answers;
  VECTOR(stored_rule) rules;
  VECTOR(weight) weights;
  lists groups; /* the entries of each exclusive group */
  /* The `counted` of a quantity is its grid, and that of a sum or formula its calculation. */
  VECTOR(grid) grids;
  VECTOR(calculation) calculations;
  VECTOR(operand) operands;
  u32_vector literals;
  hash_index answer_index, rule_index;
  size_t space; /* the bytes that may still be spent */
} store;

/* Raises the limit `grounding_space` when the space is used up. */
void store_spend(store *found, size_t bytes);

void store_add_entry(store *found, bool ground);

/* Gives an entry its cost and its prior, in place of any that it had. */
void store_weigh(store *found, uint32_t item, weight given);

/* Whether the answer is new. */
bool store_add_answer(store *found, uint32_t subgoal, uint32_t atom);

/* Makes `atoms` the answers of a subgoal in order, but for the first `seen`. */
void store_answers(const store *found, uint32_t subgoal, uint32_t seen, pool *owner,
                   u32_vector *atoms);

/* Ignores a rule that it has already. The body is overwritten. */
void store_add_rule(store *found, uint32_t head, uint32_t *body, size_t length, uintptr_t source);

/* TRUE_LITERAL or FALSE_LITERAL if it is settled whether `need` answers of a subgoal hold, else 0.
 */
uint32_t store_settled(const store *found, uint32_t subgoal, int64_t need);

static inline bool entry_possible(const entry *atom) {
  return atom->last_rule != NO_ITEM || atom->certain || atom->kind != ATOM_DERIVED;
}

static inline bool entry_takes_rules(const entry *atom) {
  return !atom->presumed && (atom->kind == ATOM_DERIVED || atom->kind == ATOM_OBSERVABLE);
}

static inline weight weight_of(const store *found, uint32_t item) {
  return found->weights.at[found->entries.at[item].weight];
}

static inline uint32_t rule_start(const store *found, uint32_t rule) {
  return rule ? found->rules.at[rule - 1].end : 0;
}

#endif
