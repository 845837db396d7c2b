:- module(test_monotone, []).
:- use_module(library(plunit)).
:- use_module(library(lamarck)).
:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(random)).
:- use_module(support/random_programs).

ways([ (revisable(laid(A, B), Price) :- link(A, B, Price)),
       observable(wanted(_)),
       on(0),
       (on(B) :- on(A), link(A, B, _), laid(A, B)),
       (false(cut_off(N)) :- wanted(N), not on(N))
     ]).

% Each node has links from some of the four before it.
random_links(Seed, Nodes, Links) :-
    set_random(seed(Seed)),
    findall(link(A, B, Price),
            ( between(1, Nodes, B), between(1, 4, Back), A is B - Back, A >= 0,
              ( Back =:= 1 -> true ; maybe(0.6) ),
              random_between(1, 50, Price)
            ),
            Links).

distance(Links, Node, Distance) :-
    numlist(1, Node, Nodes),
    foldl(add_distance(Links), Nodes, [0-0], [Node-Distance|_]).

add_distance(Links, B, Known, [B-Least|Known]) :-
    aggregate_all(min(D + Price), ( member(link(A, B, Price), Links), memberchk(A-D, Known) ), Least).

with_ways(Links, More, M, Goal) :-
    ways(Rules),
    append([Rules, More, Links], Program),
    with_program(Program, M, Goal).

cost_and_proof(M, Options, Cost-Optimal) :-
    M:revise(_, [report(Report)|Options]),
    _{cost:Cost, optimal:Optimal} :< Report.

:- begin_tests(monotone).

test(a_shortest_path_is_found_and_proved, [forall(between(1, 5, Seed)), Outcome == Distance-true]) :-
    random_links(Seed, 200, Links),
    distance(Links, 200, Distance),
    with_ways(Links, [], M, cost_and_proof(M, [observe([wanted(200)])], Outcome)).

% The chromosomes have room for the witness all the same.
test(unknowns_that_the_case_settles_change_nothing, [forall(between(1, 3, Seed)), Outcome == Plain]) :-
    random_links(Seed, 60, Links),
    Wanted = [wanted(31), wanted(47), wanted(58), wanted(60)],
    with_ways(Links, [], N, cost_and_proof(N, [observe(Wanted), prove(true)], Plain)),
    with_ways(Links, [ observable(odd), unobservable(hidden(_)), observable(level, range(0, 1000)),
                       (false(odd(I)) :- odd, between(1, 200, I), hidden(I)), (false(low) :- value(level) < 5) ],
              M, cost_and_proof(M, [observe([level = 7|Wanted]), prove(true)], Outcome)).

test(each_case_has_goals_of_its_own, [forall(between(1, 5, Seed)), Apart == Together]) :-
    random_links(Seed, 60, Links),
    with_ways(Links, [], M,
              ( cost_and_proof(M, [cases([[wanted(31)], [wanted(58)], [wanted(60)]]), prove(true)], Apart),
                M:once(revision(_, [observe([wanted(31), wanted(58), wanted(60)]), report(Report)]))
              )),
    get_dict(cost, Report, Cost),
    Together = Cost-true.

test(a_path_goes_round_what_is_forbidden, [forall(between(1, 5, Seed)), Cost == Distance]) :-
    random_links(Seed, 100, Links),
    with_ways(Links, [], M, M:revise(Path, [observe([wanted(100)])])),
    once(( member(laid(A, B), Path), B - A > 1 )),
    selectchk(link(A, B, _), Links, Allowed),
    distance(Allowed, 100, Distance),
    with_ways(Links, [(false(closed) :- laid(A, B))], N, cost_and_proof(N, [observe([wanted(100)])], Cost-_)).

test(a_goal_with_no_derivation_leaves_no_revision, fail) :-
    random_links(1, 100, Links),
    with_ways([link(101, 102, 1), link(102, 101, 1)|Links], [], M,
              M:revise(_, [observe([wanted(100), wanted(102)])])).

test(threads_do_not_change_a_tree, [cleanup(lamarck_core:tune(threaded_operations, Usual)), One == Two]) :-
    lamarck_core:tuning_constants(Constants),
    memberchk(constant(threaded_operations, Usual, _, _, _, _), Constants),
    lamarck_core:tune(threaded_operations, 0),
    random_links(1, 120, Links),
    findall(wanted(N), ( between(1, 17, I), N is 7 * I ), Wanted),
    with_ways(Links, [(on(A) :- on(B), link(A, B, _), laid(A, B)), (false(full) :- at_least(3, laid(14, _)))], M,
              ( M:revise(Tree, [observe(Wanted), threads(1), report(Report)]),
                M:revise(Other, [observe(Wanted), threads(2), report(Again)])
              )),
    One = Tree-Report,
    Two = Other-Again.

test(observations_are_added_to_a_case, Revisions == [[laid(0, 1)], [laid(0, 1), laid(0, 2)]]) :-
    with_ways([link(0, 1, 1), link(0, 2, 1)], [], M,
              ( M:society_create(Society, []),
                findall(Revision,
                        ( member(Node, [1, 2]),
                          society_update(Society, clerk, [more_observations([wanted(Node)])]),
                          society_revise(Society, Revision, [])
                        ),
                        Revisions)
              )).

test(the_case_can_be_named, [forall(member(Which-Right, [[]-[], [case(1)]-[paid]])), Revision == Right]) :-
    with_program([revisable(paid), observable(a), observable(b), (false(both) :- a, b, not paid)], M,
                 ( M:society_create(Society, [agents([agent(clerk, [cases([[a], []])])])]),
                   society_update(Society, clerk, [more_observations([b])|Which]),
                   society_revise(Society, Revision, [])
                 )).

test(a_bad_addition_is_refused, [ forall(member(Options-Error,
                                                [ [more_observations([wanted(1)]), case(2)]-existence_error(case, 2),
                                                  [more_observations([wonted(1)])]-existence_error(observable, wonted(1))
                                                ])),
                                  error(Error)
                                ]) :-
    with_ways([link(0, 1, 1)], [], M, ( M:society_create(Society, []), society_update(Society, clerk, Options) )).

:- end_tests(monotone).
