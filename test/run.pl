/* Runs test files, each in a process of its own:

       swipl test/run.pl -- test/test_NAME.pl ...

   A warning, such as that for a choice point left behind, counts as a failure, and so does a crash.
   The output of a file is shown if it has a failure.
*/

:- module(test_runner, []).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(plunit), [run_tests/0]).
:- autoload(library(readutil), [read_file_to_terms/3]).
:- autoload(library(thread), [concurrent_maplist/3]).
:- use_module(support/processes).

:- initialization(main, main).

:- dynamic summary/1.

seconds_for_a_file(600).

main :-
    current_prolog_flag(argv, Files),
    concurrent_maplist(run_apart, Files, Counts),
    foldl(add, Counts, 0-0, Passed-Failed),
    format("~d passed, ~d failed~n", [Passed, Failed]),
    (   Failed =:= 0, Passed > 0
    ->  true
    ;   halt(1)
    ).

add(Passed-Failed, Passed0-Failed0, Passed1-Failed1) :-
    Passed1 is Passed0 + Passed,
    Failed1 is Failed0 + Failed.

run_apart(File, Passed-Failed) :-
    tmp_file(counts, CountsFile),
    module_property(test_runner, file(Runner)),
    prolog_command([Runner], test_runner:run_here(File, CountsFile), Words),
    seconds_for_a_file(Limit),
    get_time(Start),
    run_program(Words, Limit, Status, Output),
    get_time(End),
    (   Status == exit(0),
        exists_file(CountsFile),
        read_file_to_terms(CountsFile, [Passed-Failed], [])
    ->  Ending = ""
    ;   Passed-Failed = 0-1,
        format(string(Ending), "The process ended abnormally, with ~w.~n", [Status])
    ),
    (   Failed =:= 0
    ->  Verdict = ok, Shown = ""
    ;   Verdict = 'FAILED', Shown = Output
    ),
    Seconds is End - Start,
    format("~s~s~w~t~7|~w~t~48|~t~d tests~60|~t~1f s~69|~n",
           [Shown, Ending, Verdict, File, Passed, Seconds]),
    flush_output.

:- multifile user:message_hook/3.

user:message_hook(plunit(Summary), silent, _) :-
    is_dict(Summary),
    asserta(summary(Summary)),
    fail.

% From 9.1 on, PlUnit hides what a passing test printed, its warnings included.
:- if(current_predicate(plunit:run_tests/2)).
:- plunit:set_test_options([output(always), format(log)]).
:- endif.

run_here(File, CountsFile) :-
    load_files(user:File, []),
    ignore(run_tests),
    once(summary(Summary)),
    statistics(errors, Errors),
    statistics(warnings, Warnings),
    get_dict(passed, Summary, Passed),
    get_dict(failed, Summary, Wrong),
    Failed is max(Wrong, sign(Errors)) + Warnings,
    setup_call_cleanup(open(CountsFile, write, Out),
                       format(Out, "~q.~n", [Passed-Failed]),
                       close(Out)),
    set_prolog_flag(on_error, print),
    halt(0).
