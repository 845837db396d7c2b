/* The steps of a grounding that make quantities, sums and formulas, as
   prolog/lamarck/model/{quantities,comparisons}.pl take them. */
#include <string.h>

#include "network/sum_loops.h"
#include "swipl/grounding.h"
#include "swipl/readings.h"

static bool unify_entry(term_t literal, uint32_t item) {
  return PL_unify_int64(literal, 2 * (int64_t)item);
}

/* subgoal_atom(+Name, -Literal, -New:boolean): an atom that is the answer of no table. */
PREDICATE(subgoal_atom, 3) {
  grounding *work = current_grounding();
  uint32_t item = intern_term(work, argument);
  entry *atom = &work->found.entries.at[item];
  bool fresh = !atom->compared;
  atom->compared = true;
  return unify_entry(argument + 1, item) && PL_unify_bool(argument + 2, fresh);
}

/* subgoal_define(+Atom, +Source, +Literals): gives such an atom a rule. */
PREDICATE(subgoal_define, 3) {
  grounding *work = current_grounding();
  atom_t source = 0;
  must(PL_get_atom_ex(argument + 1, &source));
  get_body(work, argument + 2);
  store_add_rule(&work->found, get_entry(work, argument), work->buffer.at, work->buffer.size,
                 source);
  return true;
}

/* subgoal_certain(+Answer): it holds whatever the inputs are. */
PREDICATE(subgoal_certain, 1) {
  const grounding *work = current_grounding();
  return work->found.entries.at[get_entry(work, argument)].certain;
}

static uint32_t add_part(grounding *work, const char *name, uint32_t place, uint32_t whole,
                         atom_kind kind) {
  atom_t text = PL_new_atom(name);
  flatten_wrapped(&work->flat, PL_new_functor(text, 2), place, &work->result->terms, whole);
  PL_unregister_atom(text);
  uint32_t item = intern_flat(work, true);
  work->found.entries.at[item].kind = (uint8_t)kind;
  return 2 * item;
}

/* subgoal_quantity(+Atom, +Read, +Grid)

   Makes Atom a quantity on the Grid of readings.h. Read names the observable of its having a
   reading. Its digits are '$read'(Place, Name) in a reading, and '$digit'(Place, Name) in all. */
PREDICATE(subgoal_quantity, 3) {
  grounding *work = current_grounding();
  store *found = &work->found;
  uint32_t whole = get_entry(work, argument), read = intern_term(work, argument + 1);
  grid range = get_grid(argument + 2);
  uint64_t last = grid_last_code(range);
  uint32_t width = bit_length(last);
  uint32_t *parts = NEW(scratch, uint32_t, 1 + 2 * width);
  found->entries.at[read].kind = ATOM_OBSERVABLE;
  parts[0] = 2 * read;
  for (uint32_t place = 0; place < width; place++) {
    parts[1 + place] = add_part(work, "$read", place, whole, ATOM_OBSERVABLE);
    parts[1 + width + place] = add_part(work, "$digit", place, whole, ATOM_UNOBSERVABLE);
  }
  store_add_rule(found, whole, parts, 1 + 2 * width, 0);
  found->entries.at[whole].kind = ATOM_QUANTITY;
  found->entries.at[whole].counted = (uint32_t)found->grids.size;
  PUSH(found->owner, found->grids, range);
  return true;
}

/* An operand is Literal-Weight, where the literal may be `true`. */
static calculation *add_calculation(grounding *work, term_t argument, atom_kind kind) {
  store *found = &work->found;
  entry *atom = &found->entries.at[get_entry(work, argument)];
  atom->kind = (uint8_t)kind;
  atom->counted = (uint32_t)found->calculations.size;
  calculation made = {.first = found->operands.size};
  must(PL_get_atom_ex(argument + 1, &made.source));
  term_t rest = PL_copy_term_ref(argument + 2), pair = new_term(), part = new_term();
  while (PL_get_list(rest, pair, rest)) {
    must(PL_get_arg(1, pair, part));
    operand each = {PL_is_atom(part) ? TRUE_LITERAL : get_index(part, 2 * found->entries.size), 0};
    must(PL_get_arg(2, pair, part));
    each.weight = (uint64_t)get_integer(part);
    store_spend(found, sizeof each);
    PUSH(found->owner, found->operands, each);
  }
  made.end = found->operands.size;
  PUSH(found->owner, found->calculations, made);
  return &found->calculations.at[atom->counted];
}

/* subgoal_sum(+Atom, +Source, +Operands, +Need): Atom holds if the weights of the Operands that
   hold add up to Need. */
PREDICATE(subgoal_sum, 4) {
  add_calculation(current_grounding(), argument, ATOM_SUM)->need =
      (uint64_t)get_integer(argument + 3);
  return true;
}

static uint32_t get_choice(term_t term, const char *const *names, uint32_t count) {
  atom_t name = 0;
  size_t arity = 0;
  must(PL_get_name_arity(term, &name, &arity));
  uint32_t choice = 0;
  while (choice < count && strcmp(names[choice], PL_atom_chars(name)) != 0)
    choice++;
  must(choice < count || PL_domain_error("formula", term));
  return choice;
}

/* Reads number(Width, Signed, Operation). An Operation is quantity(Rule), literal(Rule),
   sum(Constant, Terms), or has its operands for arguments. A term is term(Number, Magnitude,
   Subtracted). */
// NOLINTNEXTLINE(misc-no-recursion): as deep as the user's expression, which the term size limits
static number get_number_term(grounding *work, term_t term) {
  static const char *const names[NUMBER_KINDS] = {"quantity", "literal", "sum", "product",
                                                  "max",      "min",     "abs"};
  pool *owner = work->result->memory;
  term_t how = get_argument(term, 3), first = get_argument(how, 1);
  number made = {.kind = get_choice(how, names, NUMBER_KINDS),
                 .width = get_index(get_argument(term, 1), UINT32_MAX),
                 .is_signed = get_boolean(get_argument(term, 2))};
  store_spend(&work->found, sizeof made + 2 * sizeof(limb) * bits_limbs(made.width));
  if (made.kind <= NUMBER_LITERAL) {
    made.rule = get_index(first, UINT32_MAX);
  } else if (made.kind == NUMBER_SUM) {
    term_t rest = get_argument(how, 2), item = new_term();
    made.constant = get_bits(owner, first, made.width);
    made.operands = NEW(owner, number, get_length(rest));
    while (PL_get_list(rest, item, rest)) {
      number *each = &made.operands[made.count++];
      *each = get_number_term(work, get_argument(item, 1));
      each->factor = get_bits(owner, get_argument(item, 2), made.width);
      each->subtracted = get_boolean(get_argument(item, 3));
    }
  } else {
    made.count = made.kind == NUMBER_ABS ? 1 : 2;
    made.operands = NEW(owner, number, made.count);
    for (uint32_t i = 0; i < made.count; i++)
      made.operands[i] = get_number_term(work, get_argument(how, i + 1));
  }
  return made;
}

/* subgoal_formula(+Atom, +Source, +Operands, +Formula)

   Formula is natural(Digit, Number), digit(Digit, Number), equal(Digit, Left, Right) or
   unequal(Digit, Left, Right), as in network/formula.h. */
PREDICATE(subgoal_formula, 4) {
  static const char *const names[RELATIONS] = {"natural", "equal", "unequal", "digit"};
  grounding *work = current_grounding();
  formula made = {.relation = get_choice(argument + 3, names, RELATIONS),
                  .digit = get_index(get_argument(argument + 3, 1), UINT32_MAX),
                  .left = get_number_term(work, get_argument(argument + 3, 2))};
  if (made.relation == RELATION_EQUAL || made.relation == RELATION_UNEQUAL)
    made.right = get_number_term(work, get_argument(argument + 3, 3));
  add_calculation(work, argument, ATOM_FORMULA)->formula = made;
  return true;
}

/* grounding_sum_loop(-Atom, -Source): as network/sum_loops.h, once the grounding is finished. */
PREDICATE(grounding_sum_loop, 2) {
  const model *made = current_grounding()->result;
  uint32_t atom = sum_against_itself(scratch, &made->ground);
  return atom != NO_ATOM && unify_entry(argument, made->term_of[atom]) &&
         PL_unify_atom(argument + 1, made->sources[made->ground.first_rule[atom]]);
}
