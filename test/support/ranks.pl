:- module(test_ranks,
          [ mpi_available/0,
            on_ranks/5,                 % +Ranks, +Files, +Template, +Goal, -Answers
            run_ranks/5,                % +Ranks, +Files, +Goal, -Status, -Output
            run_prolog/5                % +Launcher, +Files, +Goal, -Status, -Output
          ]).
:- use_module(library(lamarck/runtime/core)).
:- use_module(library(filesex), [delete_directory_and_contents/1]).
:- use_module(library(lists), [append/3]).
:- use_module(library(readutil), [read_file_to_terms/3]).
:- use_module(processes).

/** <module> Running a goal in new processes, as an MPI job on this machine

Each process attaches the checkout, loads library(lamarck/ranks) and Files into `user`, and calls
Goal there. Files are absolute paths or specifications such as library(lamarck).

    test(same_answer, [condition(mpi_available), Answers == [[a], [a]]]) :-
        on_ranks(2, [library(lamarck), ModelFile], R, revise(R, [agents(4)]), Answers).
*/

%!  mpi_available is semidet.

mpi_available :-
    foreign_file(lamarck_mpi, _),
    installed(mpirun).

%!  on_ranks(+Ranks, +Files, +Template, +Goal, -Answers:list) is det.
%
%   Answers has Template as Goal bound it on each rank. Throws the output of a job that fails.

on_ranks(Ranks, Files, Template, Goal, Answers) :-
    tmp_file(answers, File),
    run_ranks(Ranks, Files,
              ( Goal,
                gather(Template, All),
                (   rank(0, _)
                ->  open(File, write, Out), format(Out, "~k.~n", [All]), close(Out)
                ;   true
                )
              ),
              Status, Output),
    (   Status == exit(0)
    ->  read_file_to_terms(File, [Answers], [double_quotes(string)])
    ;   throw(error(format("The job ended with ~w:~n~s", [Status, Output]), _))
    ).

%!  run_ranks(+Ranks, +Files, +Goal, -Status, -Output:string) is det.
%
%   Status is the launcher's, exit(124) if the job hung, and Output is all that it printed.
%
%   A sanitizer is preloaded into the ranks alone. In the launcher it would report Open MPI 4.1's
%   own use of a freed message when two ranks abort at once, and change the job's status.

run_ranks(Ranks, Files, Goal, Status, Output) :-
    ( getenv('LD_PRELOAD', Preloaded) -> true ; Preloaded = '' ),
    atom_concat('LD_PRELOAD=', Preloaded, Preload),
    tmp_file(job, Folder),              % launchers that share one race to make and remove it
    setup_call_cleanup(
        make_directory(Folder),
        run_prolog([ env, 'LD_PRELOAD=',
                     mpirun, '--allow-run-as-root', '--oversubscribe', '--bind-to', none,
                     '--mca', pml, ob1, '--mca', btl, 'self,vader', '--mca', oob_tcp_if_include, lo,
                     '--mca', odls_base_sigkill_timeout, 0, '--mca', orte_tmpdir_base, Folder,
                     '-np', Ranks, env, Preload ],
                   Files, Goal, Status, Output),
        delete_directory_and_contents(Folder)).

%!  run_prolog(+Launcher:list, +Files, +Goal, -Status, -Output:string) is det.
%
%   As run_ranks/5, with the words Launcher, which may be none, in front of swipl.

run_prolog(Launcher, Files, Goal, Status, Output) :-
    prolog_command([library(lamarck/ranks)|Files], Goal, Prolog),
    append(Launcher, Prolog, Words),
    run_program(Words, 120, Status, Output).
