/* Rule induction: from a table to a decision list.

   scheme.h     cuts the columns into bins        examples.h   holds binned rows as bit sets
   rule.h       conjuncts and lists of them       coverage.h   counts rows for one thread
   propose.h    the agents' own learning          synthesis.h  the genetic synthesis
   refine.h     improves one rule                 improve.h    improves a list: Learn
   grow.h       makes a new one                   choice.h     finds a rule's next condition
   price.h      says what a condition must mend   settle.h     turns bins back into values

   With several ranks, each passes its own rows and the same settings, and gets the same rules. */
#ifndef LAMARCK_RULES_INDUCE_H
#define LAMARCK_RULES_INDUCE_H

#include "base/bits.h"
#include "base/transport.h"
#include "table/table.h"

enum { INDUCE_MAX_CLASSES = 1000, INDUCE_MAX_CONDITIONS = 16 };

typedef enum { LEARNER_PLS, LEARNER_COVER, LEARNER_RANDOM } induce_learner;

typedef enum { SYNTHESIS_LISTS, SYNTHESIS_CONJUNCTS, SYNTHESIS_UNION } induce_synthesis;

typedef struct {
  u32_vector columns; /* those that conditions may test */
  bool balanced;      /* each class weighs the same; else a row weighs 1, or as stated here: */
  word_set weighted_classes;
  double *class_weights;
  uint32_t max_rules; /* besides the last, which has no conditions */
  uint32_t max_conditions;
  double parsimony; /* scales the price of a condition */

  induce_learner learner;
  u32_vector views; /* for each agent, which sample it gets */
  double ratio;     /* the share of the rows in a sample; 0 lets their number decide */
  double significance;
  uint32_t voices; /* how many conjuncts LEARNER_COVER makes of an example */

  induce_synthesis synthesis;
  uint32_t population, generations; /* conjuncts breed in a population the size of their pool */
  double crossover, mutation, lamarck;

  uint64_t seed;
  uint32_t threads;
} induce_settings;

typedef enum { IS, IS_NOT, AT_MOST, ABOVE, BELOW, AT_LEAST, IS_MISSING } relation;

/* A condition on a table's own values. Only IS_MISSING holds where the value is missing. */
typedef struct {
  uint32_t column;
  relation relation;
  double number; /* to compare with */
  word_set
      words; /* of which the value IS one, or IS_NOT any; in an ordered column, number_key()s */
} test;

/* The bytes of a number, which are the same for equal ones once this has been called. */
static inline span number_key(double *number) {
  *number += 0.0; /* -0 becomes 0 */
  return (span){(const char *)number, sizeof *number};
}

typedef struct {
  uint32_t class, size;
  test *tests;
  double covered, correct; /* the weight of the rows that it decides, and of those of its class */
} decision;

/* What cross-validation says of lists with rules, against the heaviest class alone. */
typedef enum { FINDING_NONE, FINDING_BETTER, FINDING_NO_BETTER, FINDING_LATE } finding;

typedef struct {
  VECTOR(decision) list;
  word_set classes;
  double price;           /* of a condition, in rows of the mean weight */
  finding finding;        /* FINDING_LATE if the time limit has struck */
  size_t hypotheses;      /* the conjuncts that the agents proposed */
  VECTOR(double) history; /* the best accuracy in each generation, from the first population on */
} induction;

/* Learns from the given rows, which have a class. Some rank must have one. */
induction *induce(pool *owner, const table *source, const u32_vector *rows,
                  const induce_settings *settings, const transport *link);

/* Sets bit i of `passed` to whether rows->at[i] passes the test. */
void test_rows(pool *scratch, const table *source, const test *asked, const u32_vector *rows,
               limb *passed);

/* For each of the rows, the first of the decisions that it passes, or `count` if none. */
uint32_t *decide_rows(pool *owner, const table *source, const decision *list, uint32_t count,
                      const u32_vector *rows);

#endif
