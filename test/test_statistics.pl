:- module(test_statistics, []).
:- use_module(library(plunit)).
:- use_module(library(lamarck)).
:- use_module(library(debug)).
:- use_module(library(lists)).
:- use_module(support/random_programs).

ring(Size, [ revisable(chosen(_)),
             (false :- between(1, Size, I), J is I mod Size + 1, not chosen(I), not chosen(J))
           ]).

report(Size, Options, Report) :-
    ring(Size, Program),
    with_program(Program, M, M:revise(_, [report(Report)|Options])).

trace_of(Goal, Lines) :-
    with_output_to(string(Text),
                   ( current_output(Out),
                     setup_call_cleanup(debug(lamarck(search) > Out), Goal, nodebug(lamarck(search)))
                   )),
    split_string(Text, "\n", "% ", Lines).

with_constant(Name, Value, Goal) :-
    lamarck_core:tuning_constants(Constants),
    memberchk(constant(Name, Usual, _, _, _, _), Constants),
    setup_call_cleanup(lamarck_core:tune(Name, Value), Goal, lamarck_core:tune(Name, Usual)).

:- begin_tests(statistics).

test(a_small_model_is_settled_by_trying_all, Calls-Gains == 1-1) :-
    report(5, [], Report),
    get_dict(operators, Report, [operator(exhaustion, Calls, _, Gains)]).

test(the_walks_are_all_the_calls_of_learn, true((Gains >= 1, Gains =< Calls, Work > 0))) :-
    report(61, [agents(2)], Report),
    _{operators:Operators, learn_calls:Calls} :< Report,
    memberchk(operator(local_walk, Calls, Work, Gains), Operators).

test(evolve_learns_by_hitting_sets) :-
    ring(9, Program),
    with_program(Program, M, M:evolve(Report, [])),
    _{operators:[operator(hitting_set, Calls, _, _)], learn_calls:Calls} :< Report.

test(threads_do_not_change_the_statistics, One == Two) :-
    report(61, [agents(2), threads(1)], First),
    with_constant(threaded_operations, 0, report(61, [agents(2), threads(2)], Second)),
    get_dict(operators, First, One),
    get_dict(operators, Second, Two).

test(the_trace_tells_the_bound) :-
    debug(lamarck(search), '~w', ["declares the topic"]),
    trace_of(report(61, [], _), Lines),
    once(( member(Line, Lines), string_concat(_, "lower bound 31", Line) )).

test(a_constant_can_be_tuned, Names == [cheapest_support, pool_bound]) :-
    with_constant(exhaustion_work, 0, report(13, [], Report)),
    get_dict(operators, Report, Operators),
    findall(Name, member(operator(Name, _, _, _), Operators), Names).

test(an_unknown_constant, error(existence_error(tuning_constant, patience))) :-
    lamarck_core:tune(patience, 1).

test(a_value_out_of_range, error(domain_error(population, 1))) :-
    lamarck_core:tune(population, 1).

:- end_tests(statistics).
