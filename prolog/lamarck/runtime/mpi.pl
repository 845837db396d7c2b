:- module(lamarck_mpi,
          [ mpi_rank/3,                 % +Launched, -Rank, -Ranks
            mpi_call/2,                 % +Launched, +QualifiedGoal
            mpi_gather/2,               % +Term, -TermsByRank
            mpi_leave/1                 % +Launched
          ]).
:- use_module(core).
:- use_module(library(apply), [maplist/3]).

/** <module> Life as one rank of an MPI job

ranks.pl loads this under a launcher. The process joins the job on first use and leaves it when it
halts. Only the main thread talks to the other ranks: the calls of several threads would reach
different ranks in different orders.
*/

:- dynamic joined/2.
:- volatile joined/2.

%!  joined(?Rank:nonneg, ?Ranks:positive_integer) is semidet.

%!  mpi_rank(+Launched, -Rank:nonneg, -Ranks:positive_integer) is det.
%
%   Launched is the number of ranks according to the launcher, or `unknown`.

mpi_rank(Launched, Rank, Ranks) :-
    (   joined(_, _)
    ->  true
    ;   join(Launched)
    ),
    joined(Rank, Ranks).

%!  join(+Launched) is det.
%
%   Under another MPI's launcher, each process finds itself alone.

join(Launched) :-
    must_be_main_thread,
    (   foreign_file(lamarck_mpi, File)
    ->  lamarck_core:ranks_start(File, Rank, Ranks)
    ;   throw(error(ranks(not_built), _))
    ),
    (   memberchk(Launched, [unknown, Ranks])
    ->  assertz(joined(Rank, Ranks))
    ;   throw(error(ranks(other_launcher(Launched, Ranks)), _))
    ).

%!  must_be_main_thread is det.

must_be_main_thread :-
    thread_self(Thread),
    (   Thread == main
    ->  true
    ;   throw(error(ranks(thread(Thread)), _))
    ).

%!  mpi_call(+Launched, +QualifiedGoal:callable) is nondet.

mpi_call(Launched, Goal) :-
    must_be_main_thread,
    mpi_rank(Launched, _, _),
    catch(Goal, Exception, give_up(Exception)).

%!  mpi_gather(+Term, -TermsByRank:list) is det.

mpi_gather(Term, Terms) :-
    fast_term_serialized(Term, Bytes),
    lamarck_core:ranks_gather(Bytes, BytesByRank),
    maplist(fast_term_serialized, Terms, BytesByRank).

%!  give_up(+Exception) is det.
%
%   Does not return.

give_up(Exception) :-
    (   Exception = unwind(halt(_))     % how halt/1 leaves, from SWI-Prolog 10 on
    ->  throw(Exception)
    ;   Exception = error(_, _)
    ->  print_message(error, Exception)
    ;   print_message(error, unhandled_exception(Exception))
    ),
    end_job(1).

%!  end_job(+Status:integer) is det.
%
%   Does not return. Whatever the program has written to its open streams is saved first.

end_job(Status) :-
    joined(Rank, Ranks),
    print_message(error, ranks(ends_job(Rank, Ranks))),
    forall(stream_property(Stream, output), catch(flush_output(Stream), error(_, _), true)),
    lamarck_core:ranks_abandon(Status).

%!  mpi_leave(+Launched) is det.
%
%   A rank that halts with success waits for the others to do so. It joins first if it has not,
%   because they would wait for that. Any other rank ends the job at once.

mpi_leave(Launched) :-
    current_prolog_flag(exit_status, Status),
    (   Status =:= 0,
        catch(mpi_rank(Launched, _, _), error(ranks(_), _), fail)
    ->  catch(( must_be_main_thread, lamarck_core:ranks_finish ), Exception, give_up(Exception))
    ;   joined(_, _)
    ->  end_job(Status)
    ;   true
    ).

:- multifile prolog:message//1, prolog:error_message//1.

prolog:message(ranks(ends_job(Rank, Ranks))) -->
    [ 'Rank ~d of ~d has stopped, which ends the MPI job.'-[Rank, Ranks] ].

prolog:error_message(ranks(Problem)) -->
    problem(Problem).

%!  problem(+Problem)// is det.

problem(not_built) -->
    [ 'An MPI launcher started this process, but lamarck was built without MPI.', nl,
      'Install MPI (on Debian, libopenmpi-dev) and call pack_rebuild(lamarck).' ].
problem(not_loaded(Reason)) -->
    [ 'lamarck cannot load MPI: ~w.'-[Reason], nl,
      'Install here the MPI that it was built with, or call pack_rebuild(lamarck).' ].
problem(other_launcher(Launched, Ranks)) -->
    [ 'The launcher started ~d ranks, but MPI sees ~d.'-[Launched, Ranks], nl,
      'Use the mpirun that belongs to the mpicc that lamarck was built with.' ].
problem(thread(Thread)) -->
    [ 'Thread ~p cannot take part in an MPI job. Make this call in the main thread.'-[Thread] ].
problem(out_of_step(Mine, Other, Theirs)) -->
    (   { Theirs == halt }
    ->  [ 'Rank ~d halted while this rank still needed it.'-[Other] ]
    ;   { Mine == halt }
    ->  [ 'This rank halted while rank ~d still needed it.'-[Other] ]
    ;   [ 'This rank and rank ~d are out of step.'-[Other] ]
    ),
    [ nl, 'Every rank must make the same calls, in the same order and with the same options.' ].
