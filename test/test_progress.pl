/* The progress line. A stream that is marked as a terminal stands in for one. */

:- module(test_progress, []).
:- use_module(library(plunit)).
:- use_module(library(lamarck)).
:- use_module(library(memfile)).
:- use_module(support/random_programs).

:- multifile user:message_hook/3.

% The second report interrupts the work, so the test takes little longer than the line's delay.
user:message_hook(lamarck(progress(Text)), _, _) :-
    Text \== "",
    flag(reports, Count, 1 - Count),
    Count =:= 1,
    throw(enough).

% What is written to a terminal by a Goal of Program that would go on for long.
shown(Program, Goal, Text) :-
    stream_property(Old, alias(user_error)),
    current_prolog_flag(verbose, Verbose),
    new_memory_file(File),
    setup_call_cleanup(( open_memory_file(File, write, Terminal),
                         set_stream(Terminal, tty(true)),
                         set_stream(Terminal, alias(user_error)),
                         set_prolog_flag(verbose, normal)
                       ),
                       with_program(Program, M, catch(lamarck:(@(Goal, M)), enough, true)),
                       ( set_prolog_flag(verbose, Verbose),
                         set_stream(Old, alias(user_error)),
                         close(Terminal)
                       )),
    memory_file_to_string(File, Text).

long([revisable(r), (false :- repeat, r)], revise(_), "grounding").
long([revisable(r), (false :- r)], evolve(_, [generations(1000000000)]), "generation").

:- begin_tests(progress).

test(erased_after_an_exception, [forall(long(Program, Goal, Word)), Found-Last == true-"\e[K"]) :-
    shown(Program, Goal, Text),
    ( sub_string(Text, _, _, _, Word) -> Found = true ; Found = false ),
    split_string(Text, "\r", "", Lines),
    last(Lines, Last).

:- end_tests(progress).
