#include "swipl/readings.h"

#include <float.h>
#include <math.h>

typedef struct earlier_reading {
  uint32_t cases; /* up to and with the one that had it */
  uint64_t code;
} earlier_reading;

grid get_grid(term_t term) {
  return (grid){get_integer(get_argument(term, 1)), get_integer(get_argument(term, 2)),
                get_integer(get_argument(term, 3)), get_integer(get_argument(term, 4))};
}

uint32_t get_quantity(const program *ground, term_t atom) {
  uint32_t number = get_index(atom, ground->atom_count);
  must(ground->atoms[number].kind == ATOM_QUANTITY || PL_domain_error("quantity", atom));
  return number;
}

/* model_quantity_atoms(+Model, -Atoms) */
PREDICATE(model_quantity_atoms, 2) {
  const program *ground = &get_model(argument)->ground;
  term_t rest = PL_copy_term_ref(argument + 1), item = new_term();
  for (uint32_t atom = 0; ground->quantity_count && atom < ground->atom_count; atom++)
    if (ground->atoms[atom].kind == ATOM_QUANTITY)
      must(PL_unify_list(rest, item, rest) && PL_unify_int64(item, atom));
  return PL_unify_nil(rest);
}

/* Half a step is rounded up. Within the range, a reading above the last step is taken for that. */
static bool integer_code(grid range, int64_t reading, uint64_t *code) {
  __int128_t scaled = (__int128_t)reading * range.denominator;
  __int128_t twice = 2 * (scaled - range.low) + range.step;
  __int128_t steps = twice / (2 * (__int128_t)range.step);
  *code = (uint64_t)MIN(steps, (__int128_t)grid_last_code(range));
  return twice >= 0 && (steps == *code || scaled <= range.high);
}

/* A float stands for the decimal that was written, which may be half a step where the float is a
   trifle less. */
static bool float_code(grid range, double reading, uint64_t *code) {
  long double scaled = (long double)reading * (long double)range.denominator,
              step = (long double)range.step;
  long double doubt = fminl(fabsl(scaled) * DBL_EPSILON, step / 1024);
  long double steps = floorl((scaled + doubt - (long double)range.low) / step + 0.5L);
  long double last = (long double)grid_last_code(range);
  bool within = steps >= 0 && (steps <= last || scaled - doubt <= (long double)range.high);
  *code = within && steps < last ? (uint64_t)steps : grid_last_code(range);
  return within;
}

static bool get_code(grid range, term_t number, uint64_t *code) {
  int64_t whole = 0;
  double real = 0;
  if (PL_is_integer(number))
    return PL_get_int64(number, &whole) && integer_code(range, whole, code);
  return PL_is_number(number) && PL_get_float(number, &real) && float_code(range, real, code);
}

/* reading_code(+Grid, +Number, -Code): fails if Number is out of range. */
PREDICATE(reading_code, 3) {
  uint64_t code = 0;
  return get_code(get_grid(argument), argument + 1, &code) && PL_unify_uint64(argument + 2, code);
}

static void refuse_second(term_t observation) {
  term_t error = new_term();
  must(PL_unify_term(error, PL_FUNCTOR_CHARS, "error", 2, PL_FUNCTOR_CHARS, "permission_error", 3,
                     PL_CHARS, "observe", PL_CHARS, "second_reading", PL_TERM, observation,
                     PL_VARIABLE));
  must(PL_raise_exception(error));
}

bool look_up_reading(reading_lookup *lookup, const model *source, flat_term *buffer,
                     term_t observation, uint32_t which, u32_vector *observables) {
  static _Atomic(functor_t) equals, wrapper;
  const program *ground = &source->ground;
  if (!ground->quantity_count)
    return false;
  if (!lookup->earlier) {
    equals = PL_new_functor(PL_new_atom("="), 2);
    wrapper = PL_new_functor(PL_new_atom("$quantity"), 1);
    lookup->earlier = NEW(lookup->owner, earlier_reading, ground->quantity_count);
    lookup->name = new_term();
    lookup->number = new_term();
  }
  if (!PL_is_functor(observation, equals))
    return false;
  must(PL_get_arg(1, observation, lookup->name) && PL_get_arg(2, observation, lookup->number) &&
       PL_cons_functor(lookup->name, wrapper, lookup->name));
  uint32_t atom = find_atom(source, buffer, lookup->name);
  uint64_t code = 0;
  if (atom == NO_ATOM || !get_code(ground->grids[ground->atoms[atom].input], lookup->number, &code))
    return false;
  earlier_reading *earlier = &lookup->earlier[ground->atoms[atom].input];
  if (earlier->cases == which + 1 && earlier->code != code)
    refuse_second(observation);
  *earlier = (earlier_reading){which + 1, code};
  quantity parts = quantity_parts(ground, atom);
  PUSH(lookup->owner, *observables, ground->atoms[parts.read / 2].input);
  for (; code; code &= code - 1)
    PUSH(lookup->owner, *observables,
         ground->atoms[parts.read_digits[__builtin_ctzll(code)] / 2].input);
  return true;
}
