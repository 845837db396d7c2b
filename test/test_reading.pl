/* Models as a Prolog programmer writes them mean what they say. Each row is a program and its minimal
   revisions. test_first_order.pl mixes the same constructs at random.
*/

:- module(test_reading, []).
:- use_module(library(plunit)).
:- use_module(library(clpfd), [op(_, _, _)]).
:- use_module(library(lamarck)).
:- use_module(support/random_programs).

revisions(Program, Observations, Revisions) :-
    with_program(Program, M, findall(R, revision(M:R, [observe(Observations)]), Found)),
    msort(Found, Revisions).

% With `revisable(h(_))`, d(1) and d(2).
small_revisions(Clauses, Revisions) :-
    revisions([revisable(h(_)), d(1), d(2)|Clauses], [], Revisions).

% The answers of Goal in a model, and in plain Prolog.
both_answers(Program, Template, Goal, InModel, InProlog) :-
    with_program([(answer(All) :- findall(Template, Goal, All))|Program], M,
                 ( holds(M:answer(InModel)), M:answer(InProlog) )).

refused(Clauses, Formal) :-
    catch(( small_revisions(Clauses, _), fail ), error(Found, _), subsumes_term(Formal, Found)).

:- begin_tests(control).

test(forall, [forall(forall_case(Clauses, Expected)), Found == Expected]) :-
    small_revisions(Clauses, Found).

forall_case([(p(X) :- d(X), h(X)), (p(X) :- d(X), forall((d(Y), Y \== X), p(Y))), (false :- not p(1))],
            [[h(1)], [h(2)]]).
forall_case([(p(X) :- d(X), forall(d(Y), p(Y))), (false :- not p(1), not h(1))], [[h(1)]]).
forall_case([(p :- forall((d(X), h(X)), p)), (false :- not p), (false :- not h(1), not h(3))], [[h(3)]]).
forall_case([(false :- not forall(d(X), (h(X) ; h(3))))], [[h(1), h(2)], [h(3)]]).
forall_case([(p :- forall(d(X), h(X)), d(X), h(X)), (false :- not p)], [[h(1), h(2)]]).
forall_case([e(1, 5), e(2, 6), (p :- forall(e(X, Y), h(Y)), d(X)), (false :- not p)], [[h(5)], [h(6)]]).

test(conditions_and_closures, [forall(control_case(Clauses, Expected)), Found == Expected]) :-
    small_revisions(Clauses, Found).

control_case([(v(V) :- ( h(1) -> V = 1 ; h(2) -> V = 2 ; V = 0 )), (false :- v(V), V < 2)], [[h(2)]]).
control_case([(on(X) :- d(X), h(X)), (v(X) :- ( on(X) -> true ; X = 0 )), (false :- v(X), X == 0)], [[h(1)], [h(2)]]).
control_case([(false :- ( h(X) *-> fail ; true ), d(X))], [[h(1), h(2)]]).
control_case([(false :- ( d(X) -> not h(X) ; true ))], [[h(1)]]).
control_case([(false :- member(G, [d(X), h(3)]), ( G -> not h(1), X == 2 ; true ))], [[h(3)]]).
control_case([(false :- not maplist(h, [1, 2]))], [[h(1), h(2)]]).
control_case([(p(X, Y) :- h(X), Y is X + 2), (false :- not (maplist(p, [1, 2], L), maplist(h, L)))],
             [[h(1), h(2), h(3), h(4)]]).
control_case([(false :- d(N), not maplist({N}/[X, Y]>>(Z is X + Y + N, h(Z)), [10], [20]))], [[h(31), h(32)]]).
control_case([(false :- not call([X]>>h(X), 1))], [[h(1)]]).
control_case([(:- use_module(library(yall))), (:- use_module(library(apply_macros))),
              (false :- \+ maplist([X]>>h(X), [1, 2]))],
             [[h(1), h(2)]]).
control_case([(all(G, L) :- maplist(G, L)), (false :- not all(h, [1, 2]))], [[h(1), h(2)]]).

test(a_condition_commits, [forall(commit_case(Clauses, Expected)), Found == Expected]) :-
    small_revisions(Clauses, Found).

first_free((v(X) :- ( d(X), \+ h(X) -> true ; X = 0 ))).

commit_case([V, (false :- v(X), X == 2)], [[]]) :- first_free(V).
commit_case([V, (false :- v(X), X == 1)], [[h(1)]]) :- first_free(V).
commit_case([V, (false :- not (v(X), X == 2))], [[h(1)]]) :- first_free(V).
commit_case([(v(Y) :- ( d(X), not h(X) -> Y = X )), (false :- v(2)), (false :- v(_), fail)], [[]]).
commit_case([(v(Y) :- ( d(X), not h(X) -> Y = X )), (false :- not v(2))], [[h(1)]]).
commit_case([(on(X) :- d(X), not h(X)), (false :- ( on(X) -> X == 2 ; fail ))], [[]]).
commit_case([(on(X) :- d(X), not h(X)), (false :- ( on(X) *-> X == 2 ; fail ))], [[h(2)]]).
commit_case([(on(X) :- d(X), not h(X)), (if(G) :- ( G -> true ; fail )), (false :- if(on(X)), X == 2)], [[]]).
commit_case([(on(X) :- d(X), not h(X)), (false :- ( on(X) -> true ; h(3) ), d(X))], [[h(1), h(2)]]).
commit_case([(false :- d(X), ( d(Y), not h(Y) -> Y > X ; fail ))], [[]]).

test(a_head_with_two_meanings) :-
    first_free(V),
    refused([V, (false :- v(X), X == 0), (false :- v(2))], permission_error(commit, condition, _)).

test(ground_branches_of_a_count) :-
    refused([(false :- not at_least(2, (h(1) ; h(2) ; d(_))))], domain_error(count, _)).

test(counts_of_lists, [forall(count_case(Clauses, Expected)), Found == Expected]) :-
    small_revisions(Clauses, Found).

count_case([(false :- not at_least(2, [h(1), h(2), h(3)]))], [[h(1), h(2)], [h(1), h(3)], [h(2), h(3)]]).
count_case([(false :- not exactly(3, [h(1), h(1), d(_), h(2)]))], [[h(1)]]).
count_case([(p :- findall(h(X), d(X), L), at_least(2, L)), (false :- not p)], [[h(1), h(2)]]).
count_case([(false :- at_least(2, [d(1), d(3), d(_)]), not h(1))], [[h(1)]]).
count_case([(false :- at_least(1, []))], [[]]).

test(undefined, [forall(undefined_case(Clauses)), Found == [[h(1)]]]) :-
    small_revisions([(false :- u), (false :- not u), (false :- not h(1))|Clauses], Found).

undefined_case([(u :- undefined)]).
undefined_case([(u :- h(1), undefined)]).
undefined_case([(:- table u/0, v/0), (u :- tnot(v)), (v :- tnot(u))]).
undefined_case([(:- table u/0, v/0), (u :- once(d(_)), !, tnot(v)), (v :- tnot(u))]).
undefined_case([(:- table m(min)), (m(1) :- undefined), (u :- m(_))]).

test(explained, [forall(explained(Body, Term)), Literal =@= Term]) :-
    with_program([revisable(h(_)), d(1), d(2), (p :- Body), (q(X) :- d(X), h(X))], M,
                 derivation(M:p, because(p, _, [because(Literal, count, [_, _])]), [revision([h(1), h(2)])])).

explained(at_least(2, [h(1), h(2)]), at_least(2, [h(1), h(2)])).
explained(forall(q(X), h(X)), forall(q(Y), h(Y))).

:- end_tests(control).

:- begin_tests(order).

test(bound_first, [forall(order_case(Clauses, Expected)), Found == Expected]) :-
    small_revisions(Clauses, Found).

order_case([(false :- not h(X), d(X))], [[h(1), h(2)]]).
order_case([(false :- \+ h(X), Y = X, d(Y))], [[h(1), h(2)]]).
order_case([(false :- X = Y, not h(X), d(Y))], [[h(1), h(2)]]).
order_case([(false :- ( not h(X) ; fail ), d(X))], [[h(1), h(2)]]).
order_case([(false :- not h(Y), d(X), Y is X + 2)], [[h(3), h(4)]]).
order_case([(ok(X) :- not h(X)), (fine(X) :- ok(X)), (false :- fine(X), d(X))], [[h(1), h(2)]]).
order_case([e(1), (free(X) :- not e(X), d(X)), (false :- free(X), not h(X))], [[h(2)]]).
order_case([e(1), (free(X) :- not e(X)), (false :- findall(X, (free(X), d(X)), [Y]), not h(Y))], [[h(2)]]).
order_case([e(1), (free(X) :- \+ e(X), d(X)), (false :- free(X), not h(X))], [[h(2)]]).
order_case([e(1), (free(X) :- \+ e(X)), (fine(X) :- free(X)), (false :- fine(X), d(X), \+ h(X))], [[h(2)]]).
order_case([e(1, 3), (whole(X) :- forall(e(X, Y), d(Y))), (false :- whole(X), d(X), not h(X))], [[h(2)]]).
order_case([(p :- h(X), d(X)), (false :- not p), (false :- h(2))], [[h(1)]]).
order_case([(p :- h(X), X \== 1, d(X)), (false :- not p)], [[h(2)]]).
order_case([(on(X) :- h(X)), (p :- on(X), d(X)), (false :- not p)], [[h(1)], [h(2)]]).
order_case([(false :- at_most(0, h(X)), d(X))], [[h(1), h(2)]]).
order_case([(p(X) :- not X =:= 0, Y is 2 // X, not h(Y)), (false :- member(X, [0, 1]), p(X))], [[h(2)]]).

test(left_as_written, [forall(written_case(Clauses, Expected)), Found == Expected]) :-
    small_revisions(Clauses, Found).

written_case([(false :- \+ \+ X = 1, d(X), not h(X))], [[h(1), h(2)]]).
written_case([e(1), (free(X) :- \+ e(X), d(X)), (false :- findall(X, free(X), [_|_]), not h(1))], [[]]).
written_case([e(1), (free(X) :- \+ e(X)), (false :- free(X), d(X), fail), (false :- once((free(X), d(X))), not h(X))], [[]]).
written_case([e(1), (free :- \+ e(X), d(X)), (false :- free, not h(1))], [[]]).
written_case([(on(X) :- d(X), h(X)), (none(X) :- not on(X)), (false :- none(_))], [[h(1)], [h(2)]]).

test(a_helpful_revisable_must_be_listed, [forall(unlisted_case(Clauses))]) :-
    refused([(false :- h(1))|Clauses], instantiation_error).

unlisted_case([(ok :- h(X), not d(X)), (false :- not ok)]).
unlisted_case([(ok :- h(X), X > 2), (false :- not ok)]).
unlisted_case([(on(X) :- h(X)), (ok :- on(X), X > 2), (false :- not ok)]).
unlisted_case([(ok :- h(_)), (false :- not ok)]).
unlisted_case([(false :- not h(_))]).
unlisted_case([(false :- not at_least(2, h(_)))]).
unlisted_case([(false :- not at_least(1, [h(_), d(3)]))]).

test(a_harmful_one_need_not_be, [forall(harmful_case(Constraint)), Found == [[h(1)]]]) :-
    small_revisions([(false :- not h(1), not h(3)), Constraint], Found).

harmful_case((false :- h(X), X > 2)).
harmful_case((false :- h(X), not d(X), not h(1))).
harmful_case((false :- not at_most(1, h(_)) ; h(3))).

test(a_given_revisable_is_seen_by_an_open_call) :-
    with_program([revisable(h(_)), (false :- h(1), fail), (false :- h(X), X > 5), (p :- h(_)), (false :- p, fail)], M,
                 ( holds(M:false, [revision([h(7)])]), holds(M:p, [revision([h(7)])]), \+ holds(M:false) )).

:- end_tests(order).

:- begin_tests(evidence).

test(an_observation_is_seen, [forall(declaration(X, Body)), Found == [[h(1), h(2)]]]) :-
    revisions([revisable(h(_)), d(1), d(2), (observable(o(X)) :- Body), (false :- o(Y), not h(Y))],
              [o(1), o(2)], Found).

declaration(X, memberchk(X, [1, 2])).
declaration(X, ord_memberchk(X, [1, 2])).
declaration(X, (d(X), !)).
declaration(X, once(d(X))).
declaration(X, ( d(X) -> true )).
declaration(X, (X = 1 ; integer(X))).
declaration(X, (X \= 3, d(X))).
declaration(X, must_be(integer, X)).
declaration(X, (\+ X = 3, d(X))).

test(a_clash_is_found, [forall(clash(Clauses)), Found == [[h(2)]]]) :-
    revisions([revisable(h(_)), observable(o(_)), d(1), d(2)|Clauses], [o(2)], Found).

clash([(p(X) :- not h(X)), (-p(X) :- ord_memberchk(X, [1, 2]), o(X))]).
clash([(p(X) :- not h(X)), (-p(X) :- \+ d(3), X \== 1, o(X))]).
clash([(p(X, Y) :- d(X), Y > 1, not h(Y)), (-p(X, Y) :- X > 0, d(Y))]).
clash([(p(X) :- X > 1, not h(X)), (-p(X) :- not p(X)), (-p(X) :- o(X))]).
clash([(p(X) :- X > 1, not h(X)), (-p(X) :- X =< 1), -p(2)]).
clash([(p(X) :- X >= 2, not h(X)), (-p(X) :- 2 > X), -p(2)]).

:- end_tests(evidence).

:- begin_tests(static_code).

test(as_prolog, [forall(prolog_case(Program, Template, Goal)), InModel == InProlog]) :-
    both_answers(Program, Template, Goal, InModel, InProlog).

diamond([ e(a, c), e(a, b), e(b, d), e(c, d), e(d, f), (r(X, Y) :- e(X, Y)), (r(X, Y) :- e(X, Z), r(Z, Y)) ]).
naturals([n(0), (n(N) :- n(M), N is M + 1)]).

prolog_case(Program, Y, r(a, Y)) :- diamond(Program).
prolog_case(Program, N, aggregate_all(count, r(_, _), N)) :- diamond(Program).
prolog_case(Program, X-L, bagof(Y, r(X, Y), L)) :- diamond(Program).
prolog_case(Program, Y, limit(5, r(a, Y))) :- diamond(Program).
prolog_case([(s(Y) :- r(a, Y))|Program], Y, s(Y)) :- diamond(Program).
prolog_case([(w(X) :- e(X, Y), \+ w(Y))|Program], X, w(X)) :- diamond(Program).
prolog_case(Program, N, once((n(N), N > 50))) :- naturals(Program).
prolog_case(Program, N, limit(4, n(N))) :- naturals(Program).
prolog_case([(big(N) :- n(N), N > 9, !)|Program], N, big(N)) :- naturals(Program).
prolog_case([(up(N, N)), (up(N, X) :- step(N, M), up(M, X)), (step(N, M) :- M is N + 1)], X, once((up(0, X), X > 5))).
prolog_case([ (:- use_module(library(clpfd))), f(0, 1),
              (f(N, F) :- N #> 0, M #= N - 1, F #= N * G, G #> 0, f(M, G))
            ], N, once(f(N, 120))).
prolog_case([ (:- dynamic todo/1), (fill :- assertz(todo(1)), assertz(todo(2))), (next :- retract(todo(_))),
              (drain(0) :- \+ todo(_)), (drain(N) :- once(next), drain(M), N is M + 1)
            ], N, (fill, drain(N))).
prolog_case(Program, S, with_output_to(string(S), forall(r(a, Y), write(Y)))) :- diamond(Program).
prolog_case(Program, no, \+ forall(n(N), N < 5)) :- naturals(Program).
prolog_case(Program, yes, \+ \+ (n(N), N * N > 50)) :- naturals(Program).
prolog_case(Program, Y, (engine_create(X, r(a, X), E), engine_next(E, Y), engine_destroy(E))) :- diamond(Program).
prolog_case(Program, yes, concurrent_maplist(r(a), [d, f])) :- diamond(Program).
prolog_case([ (:- table w/1), m(b, c), m(c, b), m(d, e), (w(X) :- m(X, Y), tnot(w(Y)))
            ], X, (m(X, _), call_delays(w(X), D), D \== true)).
prolog_case([ (e(N, M) :- N < 22, member(S, [1, 2]), M is N + S), (r(X, Y) :- e(X, Y)), (r(X, Y) :- e(X, Z), r(Z, Y))
            ], H, (findall(Y, r(0, Y), L), variant_sha1(L, H))).
prolog_case([(:- table best(min)), (best(Y) :- r(a, Y))|Program], Y, best(Y)) :- diamond(Program).
prolog_case([(:- table each/1), (each(Y) :- r(a, Y))|Program], N, aggregate_all(count, each(_), N)) :- diamond(Program).

test(each_answer_once_where_prolog_would_not_end, Found == [a, b, c, d]) :-
    with_program([ e(a, b), e(a, c), e(b, d), e(c, d), e(d, a), (r(X, Y) :- e(X, Y)), (r(X, Y) :- e(X, Z), r(Z, Y)),
                   (answer(L) :- findall(Y, r(a, Y), L))
                 ], M, holds(M:answer(List))),
    msort(List, Found).

test(a_table_with_modes_reads_its_goals_as_the_model_does, [forall(moded_case(Clauses)), Found == [[h(2)]]]) :-
    small_revisions([(false :- best(X), not h(X))|Clauses], Found).

moded_case([(:- table best(min)), e(1), (free(X) :- not e(X), d(X)), (best(X) :- free(X))]).
moded_case([(:- table best(min)), e(1), (best(X) :- not e(X), d(X))]).
moded_case([(:- table best(max)), e(1, 2), e(2, 1), (r(X, Y) :- r(X, Z), e(Z, Y)), (r(X, Y) :- e(X, Y)), (best(Y) :- r(1, Y))]).
moded_case([ (:- table far(_, min)), e(a, b), e(b, a), e(b, c), e(a, x), e(x, c), shut(x), (open(Y) :- not shut(Y), e(_, Y)),
             far(a, 0), (far(Y, N) :- far(X, M), open(Y), e(X, Y), N is M + 1), (best(N) :- far(c, N))
           ]).

test(a_mode_over_true_and_undefined_answers) :-
    refused([(:- table best(max), u/1), (u(5) :- tnot(u(5))), u(1), (best(X) :- u(X)), (false :- best(X), not h(X))],
            permission_error(run, undefined_goal, _)).

test(a_cycle_under_an_aggregate_is_soon_noticed, Sum == 10) :-
    with_program([ e(a, b), e(b, a), w(b, 10), (r(X, W) :- w(X, W)), (r(X, W) :- e(X, Y), r(Y, W)),
                   (total(S) :- aggregate_all(sum(W), r(a, W), S))
                 ], M, holds(M:total(Sum), [])).

test(a_failing_search_tries_no_path_twice) :-
    with_program([ (e(N, M) :- N < 60, member(S, [1, 2]), M is N + S), (r(X, Y) :- e(X, Y)),
                   (r(X, Y) :- e(X, Z), r(Z, Y)), (p :- ( r(0, Y), Y < 0 -> fail ; true ))
                 ], M, holds(M:p)).

:- end_tests(static_code).

:- begin_tests(state).

test(a_recursion_sees_each_change, [forall(( path(Path), cut_off(N-Test) )), Found == [[h(b)]]]) :-
    small_revisions([ (:- dynamic shut/1), e(a, b), e(b, c), r(X, X), (cut_off(N) :- member(N, [y, b, z]), Test),
                      (false :- cut_off(N), not h(N))
                    | Path
                    ], Found).

path([(r(X, Y) :- e(X, Z), \+ shut(Z), r(Z, Y))]).
path([(r(X, Y) :- r(X, Z), e(Z, Y), \+ shut(Y))]).

cut_off(N-setup_call_cleanup(assertz(shut(N)), \+ r(a, c), retract(shut(N)))).
cut_off(N-snapshot((assertz(shut(N)), \+ r(a, c)))).
cut_off(N-(assertz(shut(N)), ( r(a, c) -> R = no ; R = yes ), retract(shut(N)), R == yes)).
cut_off(N-(F = shut(N), assertz(F), findall(Y, r(a, Y), L), retract(F), L == [a])).

test(a_literal_in_two_states, [forall(state(Set, X, Get))]) :-
    refused([(:- dynamic now/1), (p :- Get, not h(X)), (false :- d(X), Set, p)], permission_error(reuse, _, p)).

state((retractall(now(_)), assertz(now(X))), X, now(X)).
state(forall(member(G, [retractall(now(_)), assertz(now(X))]), G), X, now(X)).
state(b_setval(test_reading, X), X, b_getval(test_reading, X)).

test(a_memo_is_no_second_state, Found == [[h(2), h(4)]]) :-
    small_revisions([ (:- dynamic memo/2), (twice(X, Y) :- memo(X, Y), !), (twice(X, Y) :- Y is 2 * X, assertz(memo(X, Y))),
                      (p(X) :- twice(X, Y), not h(Y)), (false :- d(X), p(X)), (false :- p(1))
                    ], Found).

test(a_second_round_starts_from_the_same_state, [forall(consumer(Clauses)), Found == [[h(1), h(2), h(7)]]]) :-
    revisions([ revisable(h(_)), observable(o(_)), (idle(X) :- not h(X)), (false :- next(J), not h(J)),
                (false :- idle(X), o(X))
              | Clauses
              ], [o(7)], Found).

consumer([(:- dynamic job/1), job(1), job(2), (next(J) :- retract(job(J)))]).
consumer([(:- dynamic c/1), c(0), (next(J) :- between(1, 2, _), once(retract(c(I))), J is I + 1, assertz(c(J)))]).
consumer([(:- flag(test_reading, _, 1)), (next(J) :- between(1, 2, _), flag(test_reading, J, J + 1))]).

test(no_stale_answer, [forall(stale_case(Clauses, Change)), true(Before \== After)]) :-
    current_prolog_flag(float_zero_div, Flag),
    call_cleanup(with_program([(:- dynamic n/1), n(1)|Clauses], M,
                              ( holds(M:v(Before)), M:Change, holds(M:v(After)) )),
                 set_prolog_flag(float_zero_div, Flag)).

stale_case([(w :- n(X), write(X)), (v(A) :- format(atom(A), '~@', [w]))], asserta(n(2))).
stale_case([(error:has_type(test_reading, X) :- n(X)), (v(L) :- include(is_of_type(test_reading), [1, 2], L))], assertz(n(2))).
stale_case([(v(X) :- ( debugging(test_reading) -> X = on ; X = off ))], debug(test_reading)).
stale_case([(v(A) :- term_to_atom(test_reading(a, b), A))], op(700, xfx, user:test_reading)).
stale_case([(v(X) :- catch(X is 1 / 0.0, _, X = none))], set_prolog_flag(float_zero_div, infinity)).
stale_case([(:- table v(sum)), e(0), (ok(X) :- not e(X)), (v(X) :- n(X), ok(X))], assertz(n(2))).
stale_case([e(random(1 << 60)), (v(X) :- e(E), X is E)], true).

:- end_tests(state).

:- begin_tests(parts).

% The model imports what each part exports.
with_parts([], Model, Imports, M, Goal) :-
    append(Imports, Model, Program),
    with_program(Program, M, Goal).
with_parts([Export-Clauses|Parts], Model, Imports, M, Goal) :-
    with_program([(:- export(Export))|Clauses], Part,
                 with_parts(Parts, Model, [(:- import(Part:Export))|Imports], M, Goal)).

pump(flows/0-[revisable(worn), observable(hot), (flows :- not worn), (false(heat) :- hot, not worn)]).

test(declarations_and_constraints, [forall(parts_case(Parts, Model, Seen, Expected)), Found == Expected]) :-
    with_parts(Parts, Model, [], M, findall(R, revision(M:R, [observe(Seen)]), Found)).

parts_case([Pump], [(false :- flows, fail)], [hot], [[worn]]) :- pump(Pump).
parts_case([Pump], [revisable(worn, 5), (false :- flows)], [], [[worn]]) :- pump(Pump).
parts_case([wet/0-[observable(hot), revisable(a), (hot :- not a), (wet :- hot), ic([hot, not b]), revisable(b, 3)]],
           [(false :- not wet)], [], [[b]]).
parts_case([ok/0-[revisable(worn), revisable(a), (-worn :- not a), (ok :- worn)]], [(false :- not ok)], [], [[a, worn]]).
parts_case([flows/0-[revisable(worn), (flows :- not worn), (false :- not worn)]], [(works :- flows), (false :- fail)], [], [[worn]]).
parts_case([size/1-[size(3), revisable(a), (false :- not a)]], [(false :- size(4))], [], [[]]).
parts_case([ok/0-[(revisable(R) :- member(R, [a])), (:- dynamic a/0), (ok :- a)]], [(false :- not ok)], [], [[a]]).

test(reached_by_a_query_alone) :-
    pump(Pump),
    with_parts([Pump], [(false :- fail)], [], M,
               ( holds(M:flows, [observe([hot])]), \+ holds(M:flows, [revision([worn])]) )).

test(one_name_for_two_things, [forall(collision(Other, Model)), error(permission_error(share, _, _))]) :-
    pump(Pump),
    with_parts([Pump|Other], Model, [], M, revise(M:_)).

collision([turns/0-[revisable(worn), (turns :- not worn)]], [(false :- flows, turns)]).
collision([], [hot, (false :- flows, hot)]).

:- end_tests(parts).
