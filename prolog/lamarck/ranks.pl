:- module(lamarck_ranks,
          [ rank/2,                     % -Rank, -Ranks
            with_ranks/1,               % :Goal
            gather/2                    % +Term, -TermsByRank
          ]).
:- use_module('runtime/core').
:- autoload(library(lamarck/runtime/mpi), [mpi_rank/3, mpi_call/2, mpi_gather/2, mpi_leave/1]).

/** <module> The processes of a job

A program that an MPI launcher starts several times is one job, and each process is a _rank_. Any
other process is rank 0 of 1, and loads nothing of MPI.
*/

:- meta_predicate with_ranks(0).

%!  rank(-Rank:nonneg, -Ranks:positive_integer) is det.
%
%   This process is number Rank, from 0, of Ranks.

rank(Rank, Ranks) :-
    (   launched(Launched)
    ->  mpi_rank(Launched, Rank, Ranks)
    ;   Rank = 0,
        Ranks = 1
    ).

%!  with_ranks(:Goal) is nondet.
%
%   Calls Goal, which every rank calls too and which may use the transport. Among several ranks
%   an exception is printed and ends the job, since the others could wait for this one for ever.
%
%   @error ranks(thread(Thread)) among several ranks, unless this is the main thread.

with_ranks(Goal) :-
    (   launched(Launched)
    ->  mpi_call(Launched, Goal)
    ;   call(Goal)
    ).

%!  gather(+Term, -TermsByRank:list) is det.
%
%   TermsByRank has a copy of the Term that each rank gave. Term holds no blob.

gather(Term, TermsByRank) :-
    (   launched(Launched)
    ->  mpi_call(Launched, lamarck_ranks:mpi_gather(Term, Terms))
    ;   copy_term(Term, Copy),
        Terms = [Copy]
    ),
    TermsByRank = Terms.

%!  launched(?Ranks) is semidet.
%
%   This process is one of Ranks, which is more than one or `unknown`.

:- dynamic launched/1.
:- volatile launched/1.

%!  notice_launcher is det.
%
%   The processes that a rank starts inherit the launcher's variables, and so get one more that
%   tells them that they are not ranks.

notice_launcher :-
    (   once(launcher_size(Ranks)),
        Ranks \== 1,
        \+ getenv('LAMARCK_INSIDE_RANK', _)
    ->  setenv('LAMARCK_INSIDE_RANK', true),
        assertz(launched(Ranks)),
        at_halt(mpi_leave(Ranks))
    ;   true
    ).

%!  launcher_size(-Ranks) is nondet.
%
%   What Open MPI's launcher says, that of MPICH and its relatives, or Slurm with PMIx. Some tell
%   only the rank. MPI is then asked, if the pack has it; if not, only a second rank is an error.

launcher_size(Ranks) :-
    (   getenv('OMPI_COMM_WORLD_SIZE', Text)
    ;   getenv('PMI_SIZE', Text)
    ;   getenv('PMIX_RANK', _),
        getenv('SLURM_STEP_NUM_TASKS', Text)
    ),
    atom_number(Text, Ranks).
launcher_size(unknown) :-
    ( getenv('PMIX_RANK', Rank) ; getenv('PALS_RANKID', Rank) ),
    ( Rank \== '0' ; foreign_file(lamarck_mpi, _) ).

:- initialization(notice_launcher, now).
