#include "swipl/glue.h"

#include <math.h>

#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>
#endif

#include "swipl/progress.h"

static glue_entry *entries;
static const transport *active_transport = &thread_transport;
static _Thread_local bool attached;

void glue_enlist(glue_entry *entry) {
  entry->next = entries;
  entries = entry;
}

__attribute__((visibility("default"))) install_t install_lamarck(void);

install_t install_lamarck(void) {
  for (const glue_entry *entry = entries; entry; entry = entry->next)
    PL_register_foreign_in_module("lamarck_core", entry->name, entry->arity,
                                  (pl_function_t)entry->function, PL_FA_VARARGS);
}

/* built_for(?PackVersion, -PrologVersion) */
PREDICATE(built_for, 2) {
  return PL_unify_atom_chars(argument, PACK_VERSION) && PL_unify_integer(argument + 1, PLVERSION);
}

typedef struct {
  job_control job; /* first, so that the current job leads to the invocation */
  progress_line line;
  predicate_body body;
  term_t first;
  pool scratch;
  bool succeeded;
} invocation;

static void invoke(void *argument) {
  invocation *call = argument;
  call->succeeded = call->body(call->first, &call->scratch);
}

static bool interrupted(void) {
  invocation *call = (invocation *)job_current();
  return PL_handle_signals() < 0 ||
         (call->job.progress[0] && !progress_show(&call->line, call->job.progress));
}

static void detach_engine(void) {
  if (attached)
    PL_thread_destroy_engine();
}

void blob_use_ends(void) {
#ifdef __SANITIZE_THREAD__
  __tsan_release(&entries);
#endif
}

void blob_collection_begins(void) {
#ifdef __SANITIZE_THREAD__
  __tsan_acquire(&entries);
#endif
}

foreign_t glue_call(predicate_body body, term_t first) {
  invocation call = {.job = {.interrupted = interrupted, .worker_ends = detach_engine},
                     .body = body,
                     .first = first};
  abort_cause outcome = job_guard(&call.job, true, invoke, &call);
  pool_clear(&call.scratch);
  blob_use_ends();
  bool erased = progress_erase(&call.line);
  if (call.job.exception)
    return throw_recorded(call.job.exception);
  if (!erased)
    return FALSE;
  if (outcome == ABORT_OVERDUE)
    return (foreign_t)PL_resource_error("time_limit");
  if (outcome == ABORT_MEMORY || outcome == ABORT_LIMIT)
    return (foreign_t)PL_resource_error(outcome == ABORT_MEMORY ? "memory" : call.job.limit);
  return outcome == ABORT_NONE && call.succeeded;
}

term_t new_term(void) {
  term_t term = PL_new_term_ref();
  must(term != 0);
  return term;
}

term_t get_argument(term_t compound, size_t index) {
  term_t part = new_term();
  must(PL_get_arg(index, compound, part) || PL_type_error("compound", compound));
  return part;
}

size_t get_length(term_t list) {
  size_t length = 0;
  must(PL_skip_list(list, 0, &length) == PL_LIST || PL_type_error("list", list));
  return length;
}

int64_t get_integer(term_t integer) {
  int64_t value = 0;
  must(PL_get_int64_ex(integer, &value));
  return value;
}

uint32_t get_index(term_t integer, uint64_t bound) {
  int64_t value = get_integer(integer);
  must((value >= 0 && value <= UINT32_MAX && (uint64_t)value < bound) ||
       PL_domain_error("index", integer));
  return (uint32_t)value;
}

double get_number(term_t number) {
  double value = 0;
  must(PL_get_float_ex(number, &value));
  return value;
}

bool get_boolean(term_t boolean) {
  int value = 0;
  must(PL_get_bool_ex(boolean, &value));
  return value;
}

limb *get_bits(pool *owner, term_t integer, size_t bits) {
  limb *string = NEW(owner, limb, bits_limbs(bits));
  mpz_t value;
  mpz_init(value);
  bool fits = PL_get_mpz(integer, value) &&
              (mpz_sgn(value) == 0 || (mpz_sgn(value) > 0 && mpz_sizeinbase(value, 2) <= bits));
  if (fits)
    mpz_export(string, NULL, -1, sizeof(limb), 0, 0, value);
  mpz_clear(value);
  must(fits || PL_domain_error("bit_string", integer));
  return string;
}

bool unify_bits(term_t integer, const limb *string, size_t limbs) {
  mpz_t view;
  mpz_roinit_n(view, string, (mp_size_t)limbs);
  return PL_unify_mpz(integer, view);
}

void set_time_limit(term_t seconds) {
  double limit = get_number(seconds);
  job_current()->deadline = isinf(limit) ? 0 : job_now() + limit;
}

/* grace_period(-Seconds) */
PREDICATE(grace_period, 1) {
  return PL_unify_float(argument, GRACE_PERIOD);
}

fid_t open_call_back(void) {
  if (PL_thread_self() < 0) {
    if (PL_thread_attach_engine(NULL) < 0)
      job_abort(ABORT_MEMORY);
    attached = true;
  }
  fid_t frame = PL_open_foreign_frame();
  must(frame != 0);
  return frame;
}

bool call_back(predicate_t predicate, term_t arguments) {
  if (PL_call_predicate(NULL, PL_Q_NODEBUG | PL_Q_PASS_EXCEPTION, predicate, arguments))
    return true;
  term_t exception = PL_exception(0);
  if (!exception)
    return false;
  if (!job_is_owner()) {
    void *none = NULL;
    record_t record = PL_record(exception);
    if (!atomic_compare_exchange_strong(&job_current()->exception, &none, record))
      PL_erase(record);
    PL_clear_exception();
  }
  job_abort(ABORT_HOST);
}

const transport *current_transport(void) {
  return active_transport;
}

void set_transport(const transport *link) {
  active_transport = link;
}
