/* Learning rules from a table, and applying them to one. */
#include <math.h>

#include "rules/induce.h"
#include "rules/sample.h"
#include "swipl/tables.h"

static const char *const relation_names[] = {
    [IS] = "=",    [IS_NOT] = "\\=",  [AT_MOST] = "=<",   [ABOVE] = ">",
    [BELOW] = "<", [AT_LEAST] = ">=", [IS_MISSING] = "is"};
static const char *const learner_names[] = {
    [LEARNER_PLS] = "pls", [LEARNER_COVER] = "cover", [LEARNER_RANDOM] = "random"};
static const char *const synthesis_names[] = {
    [SYNTHESIS_LISTS] = "lists", [SYNTHESIS_CONJUNCTS] = "conjuncts", [SYNTHESIS_UNION] = "union"};
static const char *const finding_names[] = {[FINDING_NONE] = "none",
                                            [FINDING_BETTER] = "better",
                                            [FINDING_NO_BETTER] = "no_better",
                                            [FINDING_LATE] = "late"};

static u32_vector get_indices(pool *owner, term_t list, uint64_t bound) {
  u32_vector indices = {0};
  term_t rest = PL_copy_term_ref(list), each = new_term();
  while (PL_get_list(rest, each, rest)) {
    uint32_t index = get_index(each, bound);
    PUSH(owner, indices, index);
  }
  return indices;
}

static uint32_t get_count(term_t compound, size_t index) {
  return get_index(get_argument(compound, index), UINT32_MAX);
}

/* `balanced`, or weights(Classes, Numbers). */
static void get_weights(pool *owner, term_t term, induce_settings *settings) {
  settings->balanced = PL_is_atom(term);
  if (settings->balanced)
    return;
  settings->weighted_classes = get_words(get_argument(term, 1), owner);
  settings->class_weights = NEW(owner, double, words_count(&settings->weighted_classes));
  term_t rest = get_argument(term, 2), each = new_term();
  for (uint32_t i = 0; i < words_count(&settings->weighted_classes); i++) {
    must(PL_get_list_ex(rest, each, rest));
    settings->class_weights[i] = get_number(each);
  }
}

/* plan(goal(Columns, Weights, MaxRules, MaxConditions, Parsimony),
        agents(Learner, Views, Ratio, Significance, Voices),
        synthesis(Synthesis, Population, Generations, Crossover, Mutation, Lamarck),
        run(Seed, Threads, TimeLimit)) */
static induce_settings get_plan(pool *owner, term_t plan, const table *source) {
  term_t goal = get_argument(plan, 1), agents = get_argument(plan, 2);
  term_t synthesis = get_argument(plan, 3), run = get_argument(plan, 4);
  induce_settings settings = {.columns = get_indices(owner, get_argument(goal, 1), source->width),
                              .max_rules = get_count(goal, 3),
                              .max_conditions =
                                  get_index(get_argument(goal, 4), INDUCE_MAX_CONDITIONS + 1),
                              .parsimony = get_number(get_argument(goal, 5)),
                              .learner = GET_CHOICE(get_argument(agents, 1), learner_names),
                              .views = get_indices(owner, get_argument(agents, 2), UINT32_MAX),
                              .ratio = get_number(get_argument(agents, 3)),
                              .significance = get_number(get_argument(agents, 4)),
                              .voices = get_count(agents, 5),
                              .synthesis = GET_CHOICE(get_argument(synthesis, 1), synthesis_names),
                              .population = get_count(synthesis, 2),
                              .generations = get_count(synthesis, 3),
                              .crossover = get_number(get_argument(synthesis, 4)),
                              .mutation = get_number(get_argument(synthesis, 5)),
                              .lamarck = get_number(get_argument(synthesis, 6)),
                              .seed = (uint64_t)get_integer(get_argument(run, 1)),
                              .threads = get_count(run, 2)};
  get_weights(owner, get_argument(goal, 2), &settings);
  set_time_limit(get_argument(run, 3));
  return settings;
}

/* fold(Fold, Folds, Seed) */
static fold_choice get_fold(term_t term) {
  return (fold_choice){get_count(term, 1), get_count(term, 2), current_transport()->rank,
                       (uint64_t)get_integer(get_argument(term, 3))};
}

static const table *get_classified_table(term_t handle, pool *scratch) {
  const table *source = get_table(handle, scratch);
  must(source->class_column != NO_COLUMN || PL_domain_error("table_with_class", handle));
  return source;
}

static term_t value_of(const table *source, const test *asked) {
  const column *of = &source->columns[asked->column];
  term_t value = new_term(), rest = PL_copy_term_ref(value), word = new_term();
  uint32_t words = words_count(&asked->words);
  if (asked->relation == IS_MISSING)
    must(PL_unify_atom_chars(value, "missing"));
  else if (!of->nominal)
    must(unify_measure(value, of->scale, asked->number));
  else if (words == 1)
    must(unify_word(value, words_at(&asked->words, 0)));
  else {
    for (uint32_t i = 0; i < words; i++)
      must(PL_unify_list(rest, word, rest) && unify_word(word, words_at(&asked->words, i)));
    must(PL_unify_nil(rest));
  }
  return value;
}

static void unify_tests(term_t list, const table *source, const decision *of) {
  term_t each = new_term(), name = new_term();
  for (const test *asked = of->tests; asked < of->tests + of->size; asked++) {
    const char *relation = words_count(&asked->words) > 1 ? "in" : relation_names[asked->relation];
    term_t value = value_of(source, asked);
    must(PL_put_variable(name) && unify_atom(name, words_at(&source->names, asked->column)) &&
         PL_unify_list(list, each, list) &&
         PL_unify_term(each, PL_FUNCTOR_CHARS, relation, 2, PL_TERM, name, PL_TERM, value));
  }
  must(PL_unify_nil(list));
}

/* A sum of the weights of rows, without the errors of its rounding. */
static bool unify_weight(term_t term, double sum) {
  return unify_number(term, sum < 1 || sum > 1e9 ? sum : round(sum * 1e6) / 1e6);
}

static bool unify_decisions(term_t list, const table *source, const induction *outcome) {
  term_t rest = PL_copy_term_ref(list), each = new_term();
  for (size_t i = 0; i < outcome->list.size; i++) {
    const decision *made = &outcome->list.at[i];
    term_t class = new_term(), tests = new_term(), covered = new_term(), correct = new_term();
    must(unify_word(class, words_at(&outcome->classes, made->class)) &&
         unify_weight(covered, made->covered) && unify_weight(correct, made->correct) &&
         PL_unify_list(rest, each, rest) &&
         PL_unify_term(each, PL_FUNCTOR_CHARS, "decision", 4, PL_TERM, class, PL_TERM, tests,
                       PL_TERM, covered, PL_TERM, correct));
    unify_tests(tests, source, made);
  }
  return PL_unify_nil(rest);
}

/* rules_induce(+Table, +Fold, +Plan, -Decisions, -Search) learns from the rows outside Fold. Each
   of Decisions is decision(Class, Conditions, Covered, Correct), and Search is search(Hypotheses,
   History, Price, Finding). */
PREDICATE(rules_induce, 5) {
  const table *source = get_classified_table(argument, scratch);
  induce_settings settings = get_plan(scratch, argument + 2, source);
  u32_vector rows = fold_rows(scratch, source, get_fold(argument + 1), false);
  const induction *outcome = induce(scratch, source, &rows, &settings, current_transport());
  term_t history = new_term(), rest = PL_copy_term_ref(history), each = new_term();
  for (size_t i = 0; i < outcome->history.size; i++)
    must(PL_unify_list(rest, each, rest) && PL_unify_float(each, outcome->history.at[i]));
  return PL_unify_nil(rest) &&
         PL_unify_term(argument + 4, PL_FUNCTOR_CHARS, "search", 4, PL_INT64,
                       (int64_t)outcome->hypotheses, PL_TERM, history, PL_DOUBLE, outcome->price,
                       PL_CHARS, finding_names[outcome->finding]) &&
         unify_decisions(argument + 3, source, outcome);
}

/* test(Column, Relation, Value). The value of = and \= is a list, of words or of cells. */
static test get_test(pool *owner, term_t term, const table *source) {
  test made = {get_index(get_argument(term, 1), source->width),
               .relation = GET_CHOICE(get_argument(term, 2), relation_names)};
  term_t value = get_argument(term, 3), each = new_term();
  if (made.relation != IS && made.relation != IS_NOT)
    made.number = made.relation == IS_MISSING ? 0 : get_number(value);
  else if (source->columns[made.column].nominal)
    made.words = get_words(value, owner);
  else
    while (PL_get_list(value, each, value))
      words_add(owner, &made.words, number_key(&(double){get_number(each)}));
  return made;
}

/* A list that has a list of tests for each rule. */
static uint32_t *get_deciders(pool *owner, term_t rules, const table *source,
                              const u32_vector *rows) {
  VECTOR(decision) list = {0};
  term_t rest = PL_copy_term_ref(rules), tests = new_term(), each = new_term();
  while (PL_get_list(rest, tests, rest)) {
    decision made = {.tests = NEW(owner, test, get_length(tests))};
    while (PL_get_list(tests, each, tests))
      made.tests[made.size++] = get_test(owner, each, source);
    PUSH(owner, list, made);
  }
  return decide_rows(owner, source, list.at, (uint32_t)list.size, rows);
}

/* rules_apply(+Table, +Tests, +Answers, -Results): for each row, the argument of Answers that has
   the number of the first rule that matches. Fails if there is none. */
PREDICATE(rules_apply, 4) {
  const table *source = get_table(argument, scratch);
  u32_vector rows = {0};
  for (uint32_t row = 0; row < source->rows; row++)
    PUSH(scratch, rows, row);
  const uint32_t *deciders = get_deciders(scratch, argument + 1, source, &rows);
  term_t rest = PL_copy_term_ref(argument + 3), each = new_term();
  for (uint32_t row = 0; row < source->rows; row++)
    must(PL_unify_list(rest, each, rest) && PL_unify_arg(deciders[row] + 1, argument + 2, each));
  return PL_unify_nil(rest);
}

/* rules_outcomes(+Table, +Fold, +Tests, -Outcomes): each of Outcomes is outcome(Class, Rule, Count,
   Weight), for the rows of Fold that have Class and that rule number Rule, from 1, decides. Without
   folds, it is for all rows. */
PREDICATE(rules_outcomes, 4) {
  const table *source = get_classified_table(argument, scratch);
  const column *classes = &source->columns[source->class_column];
  fold_choice choice = get_fold(argument + 1);
  u32_vector rows = fold_rows(scratch, source, choice, choice.folds > 0);
  const uint32_t *deciders = get_deciders(scratch, argument + 2, source, &rows);
  size_t stride = get_length(argument + 2) + 1, cells = stride * words_count(&classes->words);
  uint32_t *counts = NEW(scratch, uint32_t, cells);
  double *weights = NEW(scratch, double, cells);
  for (size_t i = 0; i < rows.size; i++) {
    size_t cell = (size_t)classes->cells[rows.at[i]] * stride + deciders[i];
    counts[cell]++;
    weights[cell] += table_weight(source, rows.at[i]);
  }
  term_t rest = PL_copy_term_ref(argument + 3), each = new_term();
  term_t class = new_term(), weight = new_term();
  for (size_t i = 0; i < cells; i++)
    must(!counts[i] ||
         (PL_put_variable(class) && PL_put_variable(weight) &&
          unify_word(class, words_at(&classes->words, (uint32_t)(i / stride))) &&
          unify_weight(weight, weights[i]) && PL_unify_list(rest, each, rest) &&
          PL_unify_term(each, PL_FUNCTOR_CHARS, "outcome", 4, PL_TERM, class, PL_INT64,
                        (int64_t)(i % stride + 1), PL_INT64, (int64_t)counts[i], PL_TERM, weight)));
  return PL_unify_nil(rest);
}
