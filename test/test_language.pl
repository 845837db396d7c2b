/* The constructs of docs/language.md, one by one. */

:- module(test_language, []).
:- use_module(library(plunit)).
:- use_module(library(lamarck)).
:- use_module(library(lamarck/model/model)).
:- use_module(support/random_programs).

% The instances of Literal that hold.
answers(Program, Literal, Options, Answers) :-
    with_program(Program, M, findall(Literal, holds(M:Literal, Options), Answers)).

% Those of Literals that hold.
holding(Program, Literals, Options, Holding) :-
    with_program(Program, M, findall(L, ( member(L, Literals), holds(M:L, Options) ), Holding)).

% For each revision, whether the program is contradictory.
contradictory(Program, Revisions, Flags) :-
    with_program(Program, M,
                 findall(Flag,
                         ( member(Revision, Revisions),
                           ( holds(M:false, [revision(Revision)]) -> Flag = yes ; Flag = no )
                         ),
                         Flags)).

property(Program, Request, Property, Value) :-
    with_program(Program, M, with_model(M, Request, Model, call(Property, Model, Value))).

ring([edge(a, b), edge(b, c), edge(c, a), edge(d, a)]).

game([(win(X) :- move(X, Y), not win(Y)), move(a, b), move(b, a), move(b, c), move(d, e), move(e, d)]).

:- begin_tests(constraints).

test(each_instance_or_name_is_one,
     Names =@= [big, at(1), at(2), (false :- d(1), h(1)), (false :- d(2), h(2)),
                ic([h(1), not h(2)]), clash(p)]) :-
    property([ revisable(h(_)), d(1), d(2),
               (false(big) :- d(X), h(X)), (false(at(X)) :- d(X), not h(X)), (false :- d(X), h(X)),
               ic([h(1), not h(2)]), (p :- h(1)), (-p :- h(2))
             ], _{}, model_constraints, Names).

test(a_fact, Flags == [yes]) :-
    contradictory([false], [[]], Flags).

test(none, Flags == [no]) :-
    contradictory([p], [[]], Flags).

test(computed_list, Flags == [yes, no, yes]) :-
    contradictory([revisable(a), revisable(b), (ic(L) :- member(L, [[not a], [a, b]]))],
                  [[], [a], [a, b]], Flags).

test(names_can_be_asked, Answers == [false(one)]) :-
    answers([revisable(a), (false(one) :- not a), (false(two) :- a)], false(_), [], Answers).

test(a_cut_spares_other_constraints, Flags == [no, yes, yes]) :-
    contradictory([revisable(h(_)), (false :- member(X, [1, 2]), !, h(X)), (false :- h(3))],
                  [[h(2)], [h(1)], [h(3)]], Flags).

test(false_in_a_body_fails, Answers == [p(2)]) :-
    answers([false, (p(X) :- member(X, [1, 2]), ( X > 1 -> true ; false ))], p(_), [], Answers).

:- end_tests(constraints).

:- begin_tests(negation).

test(closed_world, Holding == [-p(2), -p(7), not p(2)]) :-
    holding([p(1), (-p(X) :- not p(X))], [-p(1), -p(2), -p(7), not p(2), false], [], Holding).

test(coherence_decides_a_loop, Holding == [a, not b]) :-
    holding([(a :- not b), (b :- not a), -b], [a, b, not a, not b], [], Holding).

test(unreached_clash, [forall(clashing(Rules)), Flags == [no, yes]]) :-
    contradictory([revisable(r), d(1), d(2)|Rules], [[], [r]], Flags).

clashing([(p(X) :- d(X)), (-p(2) :- r)]).
clashing([(p(X) :- d(X)), (-p(X) :- X > 1, r)]).
clashing([(p(X) :- X \== 1, r), (-p(X) :- d(X))]).
clashing([(p(X) :- q(X)), (q(X) :- not d(X)), (-p(3) :- r)]).
clashing([(p(X) :- d(X)), (-p(X) :- q(X)), (q(X) :- X \= 1, r)]).
clashing([p(1), (p(X) :- X > 5), (-p(X) :- X < 2, r)]).
clashing([(p(X) :- d(X)), (-p(X) :- any(X), X \== 1, r), any(_)]).
clashing([(p(X) :- d(X)), e(1), (-p(X) :- not e(X), d(X), r)]).
clashing([(p(2) :- r), (-p(X) :- d(X), !)]).
clashing([p(s(0)), (-p(0) :- r), (-p(s(X)) :- -p(X))]).
clashing([p(0), (p(s(X)) :- p(X)), (-p(s(0)) :- r)]).

test(clash_of_revisables, Flags == [no, yes, no]) :-
    contradictory([(revisable(h(X)) :- member(X, [1, 2])), revisable(-h(_))],
                  [[h(1)], [h(1), -h(1)], [h(1), -h(2)]], Flags).

test(clash_of_observations, Found == [[o(1), -o(1)]]) :-
    with_program([observable(o(_)), observable(-o(_))], M,
                 findall(Case,
                         ( member(Case, [[o(1), -o(2)], [o(1), -o(1)], []]),
                           holds(M:false, [observe(Case)])
                         ),
                         Found)).

test(unbound_means_no_instance, Flags == [yes, no]) :-
    contradictory([revisable(h(1)), revisable(h(2)), (false :- \+ h(_))], [[], [h(2)]], Flags).

test(forall, Flags == [yes, no]) :-
    contradictory([revisable(h(_)), (false :- not forall(member(X, [1, 2]), h(X)))],
                  [[h(1)], [h(1), h(2)]], Flags).

:- end_tests(negation).

:- begin_tests(counts).

test(instances_count_once, Flags == [no, yes]) :-
    contradictory([ revisable(a), revisable(b), revisable(c),
                    (p(1) :- a), (p(1) :- b), (q(1) :- a), (q(2) :- c),
                    (false :- at_least(2, (p(X) ; q(X))))
                  ], [[a, b], [b, c]], Flags).

test(bounds_out_of_range, Holding == [p, s]) :-
    holding([ revisable(a), (p :- at_least(0, a)), (q :- at_most(-1, a)),
              (r :- at_least(100000000000000000000, [a])), (s :- at_most(1 + 1, [a]))
            ], [p, q, r, s], [revision([a])], Holding).

test(over_prolog, Holding == [p, r]) :-
    holding([ (p :- exactly(2, member(_, [a, b, a]))), (q :- at_most(1, member(_, [a, b]))),
              (r :- at_least(3, between(1, inf, _)))
            ], [p, q, r], [], Holding).

test(called_from_prolog, Found == [at_least, exactly]) :-
    findall(Name, ( member(Name-K, [at_least-2, at_most-1, exactly-2]), call(Name, K, member(_, [a, b, b])) ),
            Found).

test(over_the_revisables_reached_elsewhere, Flags == [no, yes]) :-
    contradictory([ revisable(ab(_)), (false :- at_least(2, ab(_))),
                    (false :- between(1, 3, X), ab(X), not ab(X))
                  ], [[ab(1)], [ab(1), ab(3)]], Flags).

:- end_tests(counts).

:- begin_tests(static_prolog).

test(left_recursion_under_findall, Answers == [from([a, b, c])]) :-
    ring(Edges),
    answers([ (path(X, Y) :- path(X, Z), edge(Z, Y)), (path(X, Y) :- edge(X, Y)),
              (step(Y) :- path(d, Y)), (from(S) :- findall(Y, step(Y), L), msort(L, S))
            | Edges
            ], from(_), [], Answers).

test(recursion_inside_meta_calls, [forall(meta_call(Goal)), Answers == [p]]) :-
    ring(Edges),
    answers([ (path(X, Y) :- edge(X, Z), path(Z, Y)), (path(X, Y) :- edge(X, Y)),
              (run(G) :- G), (p :- Goal)
            | Edges
            ], p, [], Answers).

meta_call((path(d, _), !)).
meta_call(maplist(path(d), [a, b, c])).
meta_call(maplist([X]>>path(X, a), [a, b, d])).
meta_call(setof(Y, X^path(X, Y), [a, b, c])).
meta_call((bagof(Y, path(X, Y), [_, _, _]), X == d)).
meta_call(aggregate_all(count, path(_, _), 12)).
meta_call(run(\+ path(a, d))).
meta_call((dif(Y, a), path(d, Y))).
meta_call(( path(a, d) -> fail ; true )).

test(left_recursion_that_builds_its_answer, Answers == [route(a, c, [c, b])]) :-
    answers([ (route(X, Y, [Y|R]) :- route(X, Z, R), edge(Z, Y)), route(X, X, []), edge(a, b), edge(b, c) ],
            route(a, c, _), [], Answers).

test(left_recursive_grammar, Answers == [p]) :-
    answers([ (sum --> sum, [+], [n]), (sum --> [n]), (p :- phrase(sum, [n, +, n, +, n])) ], p, [], Answers).

test(structural_recursion_keeps_duplicates, Answers == [p([b, a, b])]) :-
    answers([ in(X, [X|_]), (in(X, [_|T]) :- in(X, T)), (p(L) :- findall(X, in(X, [b, a, b]), L)) ],
            p(_), [], Answers).

test(an_endless_counter_can_be_cut, Answers == [p(6)]) :-
    answers([ from(N, N), (from(N, X) :- M is N + 1, from(M, X)), (p(X) :- from(0, X), X > 5, !) ],
            p(_), [], Answers).

test(loop_through_not, Holding == [win(b), not win(a), not win(c)]) :-
    game(Program),
    holding(Program, [win(a), win(b), win(d), not win(a), not win(c), not win(d)], [], Holding).

test(loop_through_not_under_findall, Answers == [p([b])]) :-
    game(Program),
    answers([(p(L) :- findall(X, ( member(X, [a, b, c]), win(X) ), L))|Program], p(_), [], Answers).

test(unfounded_loop_under_a_condition, Answers == [v(yes)]) :-
    answers([ (p :- not q), (q :- r, not p), (r :- q), (r :- not s), (s :- not t), (t :- t, s),
              (v(X) :- ( p -> X = yes ; X = no ))
            ], v(_), [], Answers).

test(undefined_passes_through_rules, Holding == []) :-
    game(Program),
    holding([(p :- win(d)), (q :- not p)|Program], [p, q, not p, not q], [], Holding).

test(cut_and_condition_before_a_revisable, Answers == [p(1, one), q(big)]) :-
    holding([ revisable(h(_)), (p(1, one) :- !, h(1)), (p(_, other) :- h(1)),
              (q(S) :- ( 2 > 1 -> S = big, h(1) ; S = small ))
            ], [p(1, _), q(_)], [revision([h(1)])], Answers).

test(tabled_by_the_user, Holding == [far(a, a), near(d, a)]) :-
    ring(Edges),
    holding([ (:- table far/2, near(_, min)), revisable(gone(_)),
              (far(X, Y) :- edge(X, Y), not gone(X)), (far(X, Y) :- far(X, Z), far(Z, Y)),
              (near(X, Y) :- edge(X, Y)), (near(X, Y) :- near(X, Z), edge(Z, Y))
            | Edges
            ], [far(a, a), far(d, a), near(d, _)], [revision([gone(d)])], Holding).

test(single_sided_rules, Holding == [p(1), q]) :-
    holding([ revisable(r), (size(X, S), X > 1 => S = big), (size(_, S) => S = small),
              (p(1) => not r), (p(_) => r), (q :- size(2, big), not size(2, small))
            ], [p(1), p(2), q], [], Holding).

test(single_sided_rules_commit_and_do_not_bind, Holding == [p(1, first), q(other)]) :-
    holding([ revisable(h), (p(1, Y) => Y = first, h), (p(_, Y) => Y = other, h), (q(Y) :- p(_, Y)) ],
            [p(1, _), q(_)], [revision([h])], Holding).

test(goal_known_at_run_time, Flags == [no, yes]) :-
    contradictory([revisable(h(_)), check(h, 1), (false :- check(P, X), call(P, X))],
                  [[], [h(1)]], Flags).

test(any_term_is_an_argument, Answers == Sorted) :-
    Big is 1 << 100,
    Terms = [1, 1.0, -0.0, 1r3, Big, -1152921504606846977, "text", 'é', [], '[]', f(), f, t{a: 1}, [x|y]],
    findall(h(Term), member(Term, Terms), Revision),
    sort(Revision, Sorted),
    answers([revisable(h(_)), (false :- member(X, Terms), h(X))], h(_), [revision(Revision)], Answers).

test(impossible_atoms_end_a_recursion, Answers == [p(0)]) :-
    answers([ revisable(r), (ok(N) :- N < 5, not r), p(5), (p(N) :- ok(N), M is N + 1, p(M)) ],
            p(0), [], Answers).

test(deeper_than_the_frames, Flags == [yes, no]) :-
    contradictory([ revisable(r), (p(0) :- not r), (p(N) :- N > 0, M is N - 1, p(M), not q(M)),
                    (q(N) :- s(N), not p(N)), (s(N) :- N >= 0, N < 1), (s(N) :- N > 0, M is N - 1, s(M), s(0)),
                    (false :- p(25000))
                  ], [[], [r]], Flags).

:- end_tests(static_prolog).

:- begin_tests(inputs).

test(only_reached_revisables_are_genes, Genes == [h(2)]) :-
    property([(revisable(h(X)) :- between(1, 3, X)), (false :- h(X), X =:= 2)], _{}, model_genes, Genes).

test(an_unreached_revisable_holds, Holding == [b, p, h(7)]) :-
    holding([revisable(b), revisable(h(_)), (p :- b)], [b, p, h(_), not b], [revision([b, h(7)])], Holding).

test(rules_beside_revisables, Answers == [broken(car), broken(tyre)]) :-
    answers([ (revisable(broken(X)) :- part(_, X)), part(car, tyre), (broken(X) :- part(X, Y), broken(Y)) ],
            broken(_), [revision([broken(tyre)])], Answers).

test(declared_by_a_body, Flags == [no, yes]) :-
    contradictory([(revisable(R) :- member(R, [a, -b])), (false :- a, -b)], [[a], [a, -b]], Flags).

test(declared_by_recursion, Holding == [p, seen(c)]) :-
    ring(Edges),
    holding([ (near(Y) :- near(X), edge(X, Y)), near(a), (observable(seen(X)) :- near(X)), (p :- seen(b))
            | Edges
            ], [p, seen(c)], [observe([seen(b), seen(c)])], Holding).

test(an_observable_may_have_rules, Holding == [wet(a), wet(b)]) :-
    holding([observable(wet(_)), wet(a)], [wet(_)], [observe([wet(b)])], Holding).

test(open_observable, [forall(member(Test, [true, number(T), T > 0])), Found == [[temp(120)]]]) :-
    with_program([(observable(temp(T)) :- Test), (false :- temp(T), T > 100)], M,
                 findall(Case,
                         ( member(Case, [[temp(20)], [temp(120)], []]), holds(M:false, [observe(Case)]) ),
                         Found)).

test(observations_reach_the_revisables, Found == [[seen(1), seen(2)]]) :-
    with_program([ revisable(ab(_)), observable(seen(_)), (false :- seen(X), not ab(X)),
                   (false :- at_least(2, ab(_)))
                 ], M,
                 findall(Case,
                         ( member(Case, [[], [seen(1)], [seen(1), seen(2)]]),
                           \+ revise(M:_, [observe(Case)])
                         ),
                         Found)).

test(a_library_name_can_be_declared, Answers == [last(a, b)]) :-
    answers([revisable(last(a, b))], last(_, _), [revision([last(a, b)])], Answers).

test(costs, [forall(costs(Declarations, Expected)), Found == Expected]) :-
    with_program([(false :- a, b)|Declarations], M,
                 with_model(M, _{}, Model,
                            ( model_chromosome(Model, [a, b], Both),
                              lamarck_core:model_chosen(Model, Both, _, Scaled),
                              unscaled(Model, Scaled, Cost),
                              model_cost_scale(Model, Scale)
                            ))),
    Found = Cost/Scale.

costs([revisable(a), revisable(b, 3)], 4/1).
costs([revisable(a, 0), revisable(b), revisable(b, 7)], 7/1).
costs([revisable(a, 0.1), revisable(b, 1r5)], 0.3/10).
costs([revisable(a, prior(0.5)), revisable(b, prior(0.01))], 4.59511985/1000000000).

test(tiny_costs, Revisions == [[a], [b]]) :-
    findall(Revision,
            ( member(A-B, [1.0e-12-2.0e-12, 2.0e-12-1.0e-12]),
              with_program([revisable(a, A), revisable(b, B), revisable(c), (false :- not a, not b, not c)], M,
                           revise(M:Revision))
            ),
            Revisions).

test(a_prior_costs_its_log_odds, true(abs(Cost - log(3)) < 0.001)) :-
    with_program([revisable(a, prior(0.25)), (false :- not a)], M, M:revise([a], [report(Report)])),
    get_dict(cost, Report, Cost).

test(an_unbound_literal, Answers == [a, p, -q, d(1), s(1)]) :-
    answers([ revisable(a), (p :- a), (-q :- p), (false :- not -q), d(1), (s(X) :- d(X), not q),
              (main :- halt(1)), (big(X) :- X > 1), (:- dynamic q/0)
            ], _, [revision([a])], Answers).

test(a_searching_declaration_is_run_once, true(Work < 100)) :-
    with_program([ (revisable(h(X), 2) :- between(1, 2000, N), X is 2 * N), (false :- between(1, 2000, X), h(X)) ],
                 M,
                 ( statistics(inferences, Before),
                   with_model(M, _{}, Model, ( model_genes(Model, Genes), length(Genes, 1000) )),
                   statistics(inferences, After)
                 )),
    Work is (After - Before) / 2000.

:- end_tests(inputs).

:- begin_tests(handle).

test(rules_know_their_lines, Lines == [2, 4]) :-
    with_program([revisable(a), (p :- a), (false :- p), (p :- not a)], M,
                 with_model(M, _{}, Model,
                            ( model_atom(Model, p, Atom),
                              model_definition(Model, Atom, derived, 1, none, Rules),
                              findall(Line,
                                      ( member(rule(Rule, _), Rules), model_rule_source(Model, Rule, _:Line) ),
                                      Lines)
                            ))).

test(a_rule_is_kept_once, Count == 9) :-
    with_program([revisable(h(_)), (p :- between(1, 3, _), between(1, 9, X), h(X)), (false :- p)], M,
                 with_model(M, _{}, Model,
                            ( model_atom(Model, p, Atom), model_definition(Model, Atom, _, _, _, Rules) ))),
    length(Rules, Count).

test(fingerprint, Distinct == 3) :-
    findall(Fingerprint,
            ( member(Name-Cost, [a-1, a-1, b-1, a-2]),
              property([revisable(Name, Cost), (false :- Name)], _{}, model_fingerprint, Fingerprint)
            ),
            Fingerprints),
    sort(Fingerprints, Sorted),
    length(Sorted, Distinct).

test(prints_briefly, Text == "<model>(3 atoms, 1 revisables, 1 constraints)") :-
    with_program([revisable(a), (false :- a)], M, with_model(M, _{}, Model, format(string(Text), '~p', [Model]))).

test(a_case_is_a_list, error(type_error(list, b))) :-
    settings_cases(_{cases: [[a], b]}, _).

test(observe_joins_each_case, Cases == [[a, b], [a, c]]) :-
    settings_cases(_{observe: [a], cases: [[b], [c]]}, Cases).

:- end_tests(handle).
