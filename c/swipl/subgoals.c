/* The steps of a grounding, as prolog/lamarck/model/tabling.pl and the translated clauses take
   them. Subgoals and answers cross into Prolog as their literals. */
#include "ground/assemble.h"
#include "swipl/grounding.h"

/* The words that tabling.pl describes. Atoms made by PL_new_atom() are never collected. */
typedef enum {
  CALL_DEPENDENT,
  CALL_FIXED_AT_ONCE,
  STEP_CONTINUE,
  STEP_CONSUME,
  STEP_EVALUATE,
  STEP_PUT_OFF,
  STEP_UNCONSTRAIN,
  WORDS
} word;

static atom_t atom_for(word which) {
  static const char *const names[WORDS] = {"dependent", "fixed_at_once", "continue",   "consume",
                                           "evaluate",  "put_off",       "unconstrain"};
  static _Atomic(atom_t) atoms[WORDS];
  if (!atoms[which])
    atoms[which] = PL_new_atom(names[which]);
  return atoms[which];
}

static bool unify_literal(term_t literal, uint32_t item) {
  return PL_unify_int64(literal, 2 * (int64_t)item);
}

static word step_for(const entry *call) {
  return call->ground && call->answer_count ? STEP_CONTINUE : STEP_CONSUME;
}

/* subgoal_call(+Mode, +Goal, -Subgoal, -Step) */
PREDICATE(subgoal_call, 4) {
  grounding *work = current_grounding();
  flatten(&work->flat, argument + 1);
  if (work->flat.constrained)
    return PL_unify_atom(argument + 3, atom_for(STEP_UNCONSTRAIN));
  uint32_t subgoal = intern_flat(work, !work->flat.variables.size);
  entry *call = &work->found.entries.at[subgoal];
  word next = step_for(call);
  if (call->state == SUBGOAL_UNCALLED) {
    atom_t mode = 0;
    must(PL_get_atom_ex(argument, &mode));
    call->fixed = mode != atom_for(CALL_DEPENDENT);
    next = schedule_enter(&work->plan, subgoal, mode != atom_for(CALL_FIXED_AT_ONCE))
               ? STEP_EVALUATE
               : STEP_PUT_OFF;
  }
  return unify_literal(argument + 2, subgoal) && PL_unify_atom(argument + 3, atom_for(next));
}

static bool unify_answers(term_t list, grounding *work, uint32_t subgoal, uint32_t seen) {
  term_t built = new_term(), item = new_term();
  store_answers(&work->found, subgoal, seen, &work->memory, &work->buffer);
  PL_put_nil(built);
  for (size_t i = work->buffer.size; i--;)
    must(PL_put_int64(item, 2 * (int64_t)work->buffer.at[i]) && PL_cons_list(built, item, built));
  return PL_unify(list, built);
}

/* subgoal_answers(+Subgoal, -Answers, -Complete:boolean) */
PREDICATE(subgoal_answers, 3) {
  grounding *work = current_grounding();
  uint32_t subgoal = get_entry(work, argument);
  return unify_answers(argument + 1, work, subgoal, 0) &&
         PL_unify_bool(argument + 2, work->found.entries.at[subgoal].state == SUBGOAL_COMPLETE);
}

/* subgoal_term(+Answer, ?Term) */
PREDICATE(subgoal_term, 2) {
  const grounding *work = current_grounding();
  return terms_unify(&work->result->terms, get_entry(work, argument), argument + 1, scratch);
}

/* subgoal_wait(+Subgoal, +Closure, +Cells): Subgoal is `none` for an evaluation that is put off. */
PREDICATE(subgoal_wait, 3) {
  grounding *work = current_grounding();
  uint32_t subgoal = PL_is_integer(argument) ? get_entry(work, argument) : NO_ITEM;
  size_t bytes = (size_t)get_integer(argument + 2) * sizeof(uint64_t);
  consumer *waiting = schedule_wait(&work->plan, subgoal, bytes);
  waiting->closure = PL_record(argument + 1);
  must(waiting->closure != NULL);
  return true;
}

/* subgoal_next(+Subgoal, -Next, -Answers): Next is a closure to run on Answers or, when the frame
   of Subgoal has been closed, a step. Fails if an exception has left a frame open inside it. */
PREDICATE(subgoal_next, 3) {
  grounding *work = current_grounding();
  schedule *plan = &work->plan;
  uint32_t subgoal = get_entry(work, argument);
  if (!plan->frames.size || plan->frames.at[plan->frames.size - 1].subgoal != subgoal)
    return false;
  consumer *next = schedule_next(plan);
  if (!next)
    return PL_unify_atom(argument + 1, atom_for(step_for(&work->found.entries.at[subgoal])));
  term_t closure = new_term();
  must(PL_recorded(next->closure, closure));
  if (next->subgoal == NO_ITEM) {
    schedule_drop(plan, next);
  } else {
    must(unify_answers(argument + 2, work, next->subgoal, next->seen));
    next->seen = work->found.entries.at[next->subgoal].answer_count;
  }
  return PL_unify(argument + 1, closure);
}

static uint32_t get_head(grounding *work, uint32_t subgoal, term_t head) {
  if (work->found.entries.at[subgoal].ground)
    return subgoal;
  uint32_t atom = intern_term(work, head);
  work->found.entries.at[atom].fixed = work->found.entries.at[subgoal].fixed;
  return atom;
}

/* subgoal_rule(+Subgoal, +Head, +Source, +Literals): fails if Head is a revisable or an
   unobservable, or has attributed variables. */
PREDICATE(subgoal_rule, 4) {
  grounding *work = current_grounding();
  uint32_t subgoal = get_entry(work, argument), head = get_head(work, subgoal, argument + 1);
  atom_t source = 0;
  must(PL_get_atom_ex(argument + 2, &source));
  get_body(work, argument + 3);
  if (!entry_takes_rules(&work->found.entries.at[head]))
    return false;
  store_add_rule(&work->found, head, work->buffer.at, work->buffer.size, source);
  schedule_answer(&work->plan, subgoal, head);
  return true;
}

/* The running predicate fails if the literal is of another kind already. */
static uint32_t add_input(grounding *work, term_t argument, atom_kind kind) {
  uint32_t subgoal = get_entry(work, argument), atom = get_head(work, subgoal, argument + 1);
  entry *input = &work->found.entries.at[atom];
  must((input->kind == ATOM_DERIVED && !input->presumed) || input->kind == kind);
  input->kind = (uint8_t)kind;
  schedule_answer(&work->plan, subgoal, atom);
  return atom;
}

/* subgoal_observable(+Subgoal, +Literal) */
PREDICATE(subgoal_observable, 2) {
  add_input(current_grounding(), argument, ATOM_OBSERVABLE);
  return true;
}

/* subgoal_unobservable(+Subgoal, +Literal) */
PREDICATE(subgoal_unobservable, 2) {
  add_input(current_grounding(), argument, ATOM_UNOBSERVABLE);
  return true;
}

/* subgoal_revisable(+Subgoal, +Literal, +Cost, +Prior) */
PREDICATE(subgoal_revisable, 4) {
  grounding *work = current_grounding();
  weight given = {get_number(argument + 2), get_number(argument + 3)};
  store_weigh(&work->found, add_input(work, argument, ATOM_GENE), given);
  return true;
}

/* subgoal_withdrawal(+Change, +Cost, +Prior, -Kept): Change is not(Literal) or retract(Clause), and
   becomes a gene. The literal Kept says that it is not set. */
PREDICATE(subgoal_withdrawal, 4) {
  grounding *work = current_grounding();
  uint32_t gene = intern_term(work, withdrawal_term(argument));
  if (work->found.entries.at[gene].kind != ATOM_GENE)
    store_weigh(&work->found, gene, (weight){get_number(argument + 1), get_number(argument + 2)});
  work->found.entries.at[gene].kind = ATOM_GENE;
  return PL_unify_int64(argument + 3, 2 * (int64_t)gene + 1);
}

/* subgoal_presumed(+Subgoal, +Literal, +Kept): Literal gets the one rule `Literal :- Kept`. Fails
   if it is an input. */
PREDICATE(subgoal_presumed, 3) {
  grounding *work = current_grounding();
  uint32_t subgoal = get_entry(work, argument), atom = get_head(work, subgoal, argument + 1);
  uint32_t kept = get_index(argument + 2, 2 * work->found.entries.size);
  if (work->found.entries.at[atom].kind != ATOM_DERIVED)
    return false;
  work->found.entries.at[atom].presumed = true;
  store_add_rule(&work->found, atom, &kept, 1, 0);
  schedule_answer(&work->plan, subgoal, atom);
  return true;
}

/* subgoal_count(+Subgoal, +Need, +Negated:0..1, -Literal): Literal says that Need answers of
   Subgoal hold, or that they do not. Fails if that is known to be false. */
PREDICATE(subgoal_count, 4) {
  grounding *work = current_grounding();
  uint32_t subgoal = get_entry(work, argument), negated = get_index(argument + 2, 2),
           atom = subgoal;
  int64_t need = get_integer(argument + 1);
  const entry *call = &work->found.entries.at[subgoal];
  bool itself = call->ground && need == 1;
  uint32_t settled = store_settled(&work->found, subgoal, need);
  if (settled)
    return (settled ^ negated) == TRUE_LITERAL && PL_unify_int64(argument + 3, TRUE_LITERAL);
  if (!itself) {
    atom_t name = PL_new_atom("at_least");
    flatten_wrapped(&work->flat, PL_new_functor(name, 2), (uint32_t)need, &work->result->terms,
                    subgoal);
    PL_unregister_atom(name);
    atom = intern_flat(work, false);
    work->found.entries.at[atom].need = (uint32_t)need;
    work->found.entries.at[atom].counted = subgoal;
  }
  return PL_unify_int64(argument + 3, 2 * (int64_t)atom + negated);
}

/* subgoal_every(+Subgoal, +Name, -Literal): Literal says that all the answers of Subgoal hold. */
PREDICATE(subgoal_every, 3) {
  grounding *work = current_grounding();
  uint32_t atom = intern_term(work, argument + 1);
  work->found.entries.at[atom].need = EVERY_ANSWER;
  work->found.entries.at[atom].counted = get_entry(work, argument);
  return unify_literal(argument + 2, atom);
}

/* subgoal_clash(+Literal, +Opposite, +Name): once both are possible, links them and adds the
   constraint Name. */
PREDICATE(subgoal_clash, 3) {
  grounding *work = current_grounding();
  uint32_t one = get_entry(work, argument), other = get_entry(work, argument + 1);
  entry *entries = work->found.entries.at;
  if (entries[one].opposite != NO_ITEM || !entry_possible(&entries[one]) ||
      !entry_possible(&entries[other]))
    return true;
  entries[one].opposite = other;
  entries[other].opposite = one;
  uint32_t clash = intern_term(work, argument + 2);
  store_add_rule(&work->found, clash, (uint32_t[]){2 * one, 2 * other}, 2, 0);
  PUSH(&work->memory, work->clashes, clash);
  return true;
}

/* subgoal_value(+Answer, -Holds:boolean): fails if the fixed Answer is undefined. */
PREDICATE(subgoal_value, 2) {
  grounding *work = current_grounding();
  uint32_t value = fixed_value(&work->found, get_entry(work, argument), scratch);
  return value && PL_unify_bool(argument + 1, value == TRUE_LITERAL);
}
