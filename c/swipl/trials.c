/* The trials of eval/trials.h. A trial is

       trial(Model, Cases, Steps, Common, Carries, costs(Case, Violation, Use))

   Steps has the numbers of cases, from 0, and each carry is Literal-Observable. A variant is
   variant(Revisables, Occasional), and each occasional one is occasional(Revisable, Set, Mattered),
   with bit strings over the steps. What the model does not reach is false, and has no effect. */
#include "eval/trials.h"
#include "swipl/cases.h"

typedef struct {
  const model *source;
  pool *memory;
  flat_term buffer;
  trial given;
  term_t rest, item, part;
} trial_reader;

static uint32_t get_gene(trial_reader *in, term_t revisable) {
  uint32_t atom = find_atom(in->source, &in->buffer, revisable);
  return atom == NO_ATOM ? NO_ATOM : in->source->gene_of[atom];
}

/* Starts on the list that is an argument of a term, and returns its length. */
static size_t open_list(trial_reader *in, term_t term, size_t index) {
  must(PL_get_arg(index, term, in->rest) || PL_type_error("compound", term));
  return get_length(in->rest);
}

static bool next_item(trial_reader *in) {
  return PL_get_list(in->rest, in->item, in->rest);
}

static term_t item_part(trial_reader *in, size_t index) {
  must(PL_get_arg(index, in->item, in->part) || PL_type_error("compound", in->item));
  return in->part;
}

static u32_vector get_genes(trial_reader *in, term_t term, size_t index) {
  u32_vector genes = {0};
  for (open_list(in, term, index); next_item(in);) {
    uint32_t gene = get_gene(in, in->item);
    if (gene != NO_ATOM)
      PUSH(in->memory, genes, gene);
  }
  return genes;
}

static void get_carries(trial_reader *in, term_t term) {
  const ground_atom *atoms = in->source->ground.atoms;
  for (open_list(in, term, 5); next_item(in);) {
    uint32_t from = find_atom(in->source, &in->buffer, item_part(in, 1));
    uint32_t to = find_atom(in->source, &in->buffer, item_part(in, 2));
    if (from != NO_ATOM && to != NO_ATOM && atoms[to].kind == ATOM_OBSERVABLE)
      PUSH(in->memory, in->given.carries, (carry){from, atoms[to].input});
  }
}

static trial_reader *get_trial(term_t term, pool *scratch) {
  trial_reader *in = NEW(scratch, trial_reader, 1);
  *in = (trial_reader){.source = get_model(get_argument(term, 1)),
                       .memory = scratch,
                       .buffer.owner = scratch,
                       .rest = new_term(),
                       .item = new_term(),
                       .part = new_term()};
  case_list *cases = NEW(scratch, case_list, 1);
  *cases = get_cases(in->source, get_argument(term, 2), scratch);
  in->given.compiled = in->source->compiled;
  in->given.cases = cases;
  must(open_list(in, term, 3) > 0 || PL_domain_error("non_empty_list", in->rest));
  while (next_item(in))
    PUSH(scratch, in->given.steps, get_index(in->item, cases->count));
  in->given.common = get_genes(in, term, 4);
  get_carries(in, term);
  term_t costs = get_argument(term, 6);
  in->given.case_cost = (float)get_number(get_argument(costs, 1));
  in->given.violation_cost = (float)get_number(get_argument(costs, 2));
  in->given.use_cost = (float)get_number(get_argument(costs, 3));
  return in;
}

/* With `scheduled`, the occasional genes come with the steps in which they are set. */
static variant get_variant(trial_reader *in, term_t term, bool scheduled) {
  size_t steps = in->given.steps.size, limbs = bits_limbs(steps);
  variant one = {.genes = get_genes(in, term, 1)};
  size_t count = open_list(in, term, 2);
  must(count <= MAX_OCCASIONAL || PL_domain_error("few_occasional_revisables", term));
  one.occasional = count ? NEW(in->memory, occasional_gene, count) : NULL;
  for (; one.occasional_count < count && next_item(in); one.occasional_count++) {
    occasional_gene *each = &one.occasional[one.occasional_count];
    each->gene = get_gene(in, item_part(in, 1));
    each->mattered = NEW(in->memory, limb, 2 * limbs);
    each->set = scheduled ? get_bits(in->memory, item_part(in, 2), steps) : each->mattered + limbs;
  }
  return one;
}

static variant *get_variants(trial_reader *in, term_t list, bool scheduled) {
  variant *all = NEW(in->memory, variant, get_length(list)), *next = all;
  for (term_t rest = PL_copy_term_ref(list), item = new_term(); PL_get_list(rest, item, rest);)
    *next++ = get_variant(in, item, scheduled);
  return all;
}

/* trials_fit(+Trial, +Variants, -Misfits)

   Binds the bit strings of the occasional revisables. Each misfit is misfit(Violations,
   FailingSteps, Doubts). */
PREDICATE(trials_fit, 3) {
  trial_reader *in = get_trial(argument, scratch);
  variant *all = get_variants(in, argument + 1, false);
  trials_fit(scratch, &in->given, all, get_length(argument + 1));
  size_t limbs = bits_limbs(in->given.steps.size);
  term_t rest = PL_copy_term_ref(argument + 1), term = new_term();
  term_t misfits = PL_copy_term_ref(argument + 2);
  functor_t shape = PL_new_functor(PL_new_atom("misfit"), 3);
  for (const variant *each = all; PL_get_list(rest, term, rest); each++) {
    open_list(in, term, 2);
    for (const occasional_gene *gene = each->occasional; gene && next_item(in); gene++)
      must(unify_bits(item_part(in, 2), gene->set, limbs) &&
           unify_bits(item_part(in, 3), gene->mattered, limbs));
    must(PL_unify_list(misfits, term, misfits) &&
         PL_unify_term(term, PL_FUNCTOR, shape, PL_INT64, (int64_t)each->found.violations, PL_INT64,
                       (int64_t)each->found.failing_steps, PL_INT64, (int64_t)each->found.doubts));
  }
  return PL_unify_nil(misfits);
}

/* trials_watch(+Trial, +Literals, +Variants, -Values)

   Values has, for each variant, a list with the steps in which each literal, L or not(L), holds. */
PREDICATE(trials_watch, 4) {
  trial_reader *in = get_trial(argument, scratch);
  size_t literals = get_length(argument + 1), count = get_length(argument + 2);
  size_t limbs = bits_limbs(in->given.steps.size);
  u32_vector watched = {0};
  functor_t negation = PL_new_functor(PL_new_atom("not"), 1);
  for (must(PL_put_term(in->rest, argument + 1)); next_item(in);) {
    uint32_t negated = PL_is_functor(in->item, negation) ? 1 : 0;
    uint32_t atom = find_atom(in->source, &in->buffer, negated ? item_part(in, 1) : in->item);
    const wire *rails = in->given.compiled->rails;
    PUSH(scratch, watched,
         (atom == NO_ATOM ? WIRE_FALSE : rails[2 * (size_t)atom + negated]) ^ negated);
  }
  variant *all = get_variants(in, argument + 2, true);
  for (size_t i = 0; i < count; i++)
    all[i].values = NEW(scratch, limb, literals * limbs);
  trials_watch(scratch, &in->given, watched, all, count);
  term_t rows = PL_copy_term_ref(argument + 3);
  for (size_t i = 0; i < count; i++) {
    must(PL_unify_list(rows, in->rest, rows));
    for (size_t k = 0; k < literals; k++)
      must(PL_unify_list(in->rest, in->item, in->rest) &&
           unify_bits(in->item, all[i].values + k * limbs, limbs));
    must(PL_unify_nil(in->rest));
  }
  return PL_unify_nil(rows);
}
