:- use_module(library(plunit)).
:- use_module(library(lamarck/ranks)).
:- use_module(support/ranks).

% The job fails by itself, not by the time limit, and says Text.
ends_saying(Ranks, Goal, Text) :-
    run_ranks(Ranks, [], Goal, Status, Output),
    failed_saying(Status, Output, Text).

failed_saying(Status, Output, Text) :-
    assertion(\+ memberchk(Status, [exit(0), exit(124)])),
    assertion(sub_string(Output, _, _, _, Text)).

:- begin_tests(without_a_launcher).

test(rank, Rank/Ranks == 0/1) :-
    rank(Rank, Ranks).

test(gather, Terms == [f("x")]) :-
    gather(f("x"), Terms).

test(solutions_pass, all(X == [1, 2])) :-
    with_ranks(member(X, [1, 2])).

test(exceptions_pass, throws(ball)) :-
    with_ranks(throw(ball)).

test(mpi_is_not_loaded, fail) :-
    with_ranks(rank(_, _)),
    current_module(lamarck_mpi).

test(launched_but_not_built) :-
    run_prolog([env, 'PMI_SIZE=2'], [],
               ( retractall(user:file_search_path(foreign, _)), rank(_, _) ), Status, Output),
    failed_saying(Status, Output, "built without MPI").

test(launched_with_no_size_but_not_built) :-
    run_prolog([env, 'PALS_RANKID=1'], [],
               ( retractall(user:file_search_path(foreign, _)), rank(_, _) ), Status, Output),
    failed_saying(Status, Output, "built without MPI").

:- end_tests(without_a_launcher).

:- begin_tests(ranks, [condition(mpi_available)]).

test(two, Answers == [0/2, 1/2]) :-
    on_ranks(2, [], Rank/Ranks, rank(Rank, Ranks), Answers).

test(four_gather_terms_of_any_size, Answers == [Sizes, Sizes, Sizes, Sizes]) :-
    Sizes = [0-"\u00e9\u4e16", 100000-"\u00e9\u4e16", 200000-"\u00e9\u4e16", 300000-"\u00e9\u4e16"],
    on_ranks(4, [], Seen,
             ( rank(Rank, _),
               Size is Rank * 100000,
               findall(I, between(1, Size, I), List),
               string_codes(Text, [0xe9, 0x4e16]),
               gather(List-Text, All),
               findall(N-T, ( member(L-T, All), length(L, N) ), Seen)
             ),
             Answers).

test(an_exception_ends_the_job) :-
    ends_saying(2, ( rank(0, _) -> gather(a, _) ; catch(with_ranks(_ is foo + 1), _, true) ),
                "foo/0").

test(failure_ends_the_job) :-
    ends_saying(2, ( rank(0, _), sleep(1000) ), "Rank 1 of 2 has stopped").

test(an_early_halt_ends_the_job) :-
    ends_saying(4, ( rank(2, _) -> halt ; gather(a, _) ), "still needed it").

test(a_halt_before_joining_ends_the_job) :-
    ends_saying(2, ( getenv('OMPI_COMM_WORLD_RANK', '1') -> halt ; sleep(0.3), gather(a, _) ),
                "still needed it").

test(a_halt_keeps_its_status, Statuses == [exit(0), exit(3)]) :-
    findall(Status, ( member(Code, [0, 3]), run_ranks(2, [], with_ranks(halt(Code)), Status, _) ), Statuses).

test(death_ends_the_job) :-
    ends_saying(2, ( rank(1, _) -> current_prolog_flag(pid, Pid), process_kill(Pid, kill)
                   ; gather(a, _)
                   ),
                "Killed").

test(waiting_is_interruptible) :-
    ends_saying(2, ( rank(0, _) -> call_with_time_limit(0.1, gather(a, _)) ; sleep(1000) ),
                "Rank 0 of 2 has stopped").

test(other_threads_are_refused, Answers = [exception(error(ranks(thread(_)), _)), _]) :-
    on_ranks(2, [], Status, ( thread_create(gather(a, _), Id, [alias(t)]), thread_join(Id, Status) ),
             Answers).

test(another_launcher_is_refused) :-
    run_prolog([env, 'PMI_SIZE=3', 'OMPI_MCA_ess_singleton_isolated=1', 'OMPI_MCA_btl=self'], [],
               rank(_, _), Status, Output),
    failed_saying(Status, Output, "started 3 ranks").

test(a_child_of_a_rank_is_alone, Outputs == ["0/1", "0/1"]) :-
    module_property(test_ranks, file(Support)),
    on_ranks(2, [Support], Output, run_prolog([], [], ( rank(R, N), write(R/N) ), _, Output), Outputs).

:- end_tests(ranks).
