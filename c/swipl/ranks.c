/* Joining, using and leaving an MPI job. prolog/lamarck/ranks.pl decides when. */
#include "swipl/glue.h"

#include <dlfcn.h>
#include <string.h>

#include "mpi/world.h"

static const world *job;

/* Throws error(ranks(Problem), _). */
static _Noreturn void raise_problem(term_t problem) {
  term_t error = new_term();
  must(PL_unify_term(error, PL_FUNCTOR_CHARS, "error", 2, PL_FUNCTOR_CHARS, "ranks", 1, PL_TERM,
                     problem, PL_VARIABLE));
  PL_raise_exception(error);
  job_abort(ABORT_HOST);
}

static void out_of_step(world_step mine, uint32_t other_rank, world_step theirs) {
  static const char *const names[] = {
      [STEP_SHARE] = "share", [STEP_SUM] = "sum", [STEP_GATHER] = "gather", [STEP_HALT] = "halt"};
  term_t problem = new_term();
  must(PL_unify_term(problem, PL_FUNCTOR_CHARS, "out_of_step", 3, PL_CHARS, names[mine], PL_INT,
                     (int)other_rank, PL_CHARS, names[theirs]));
  raise_problem(problem);
}

static void too_large(void) {
  job_abort_at_limit("mpi_message_size");
}

/* ranks_start(+SharedObject, -Rank, -Ranks): makes MPI the transport. Its symbols are made global
   because MPI's own plug-ins look for them there. */
PREDICATE(ranks_start, 3) {
  static const world_host host = {job_poll, out_of_step, too_large};
  char *file = NULL;
  must(PL_get_file_name(argument, &file, PL_FILE_OSPATH));
  void *library = dlopen(file, RTLD_NOW | RTLD_GLOBAL);
  job = library ? dlsym(library, "lamarck_world") : NULL;
  if (!job) {
    term_t problem = new_term();
    must(PL_unify_term(problem, PL_FUNCTOR_CHARS, "not_loaded", 1, PL_MBCHARS, dlerror()));
    raise_problem(problem);
  }
  const transport *link = job->start(&host);
  if (!link)
    job_abort(ABORT_MEMORY);
  set_transport(link);
  return PL_unify_uint64(argument + 1, link->rank) && PL_unify_uint64(argument + 2, link->ranks);
}

/* ranks_gather(+Bytes:string, -BytesByRank:list(string)) */
PREDICATE(ranks_gather, 2) {
  const transport *link = current_transport();
  char *bytes = NULL;
  size_t length = 0, longest = 0;
  must(job && PL_get_nchars(argument, &length, &bytes, CVT_STRING | CVT_EXCEPTION | BUF_STACK));
  size_t *lengths = NEW(scratch, size_t, link->ranks);
  lengths[link->rank] = length;
  job->meet(STEP_GATHER);
  link->share(lengths, sizeof *lengths, link->ranks);

  for (uint32_t rank = 0; rank < link->ranks; rank++)
    longest = MAX(longest, lengths[rank]);
  char *all = pool_alloc(scratch, link->ranks, longest);
  memcpy(all + link->rank * longest, bytes, length);
  link->share(all, longest, link->ranks);

  term_t list = PL_copy_term_ref(argument + 1), item = new_term();
  for (uint32_t rank = 0; rank < link->ranks; rank++)
    must(PL_unify_list(list, item, list) &&
         PL_unify_string_nchars(item, lengths[rank], all + rank * longest));
  return PL_unify_nil(list);
}

/* ranks_finish: waits for the other ranks to halt, and leaves the job. */
PREDICATE(ranks_finish, 0) {
  must(job != NULL);
  job->finish();
  job = NULL;
  set_transport(&thread_transport);
  return true;
}

/* ranks_abandon(+Status): ends every rank. */
PREDICATE(ranks_abandon, 1) {
  must(job != NULL);
  job->abandon((int)get_integer(argument));
  return true;
}
