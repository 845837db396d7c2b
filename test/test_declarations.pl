/* What unobservable/1, tolerable/2, exclusive/1 and revisables that start true make of a model. */

:- module(test_declarations, []).
:- use_module(library(plunit)).
:- use_module(library(lamarck)).
:- use_module(library(lamarck/model/model)).
:- use_module(library(lamarck/model/vocabulary)).
:- use_module(support/ground_programs).
:- use_module(support/oracle).
:- use_module(support/random_programs).

% Each group as its pattern, with the terms and the kinds of its members.
groups(Model, Groups) :-
    definitions(Model, Atoms),
    findall(Pattern-Members,
            ( member(atom(false(exclusive(Pattern)), derived, 2, none, Bodies), Atoms),
              findall(Kind:Term,
                      ( member([Atom], Bodies),
                        nth0(Atom, Atoms, atom(Term, Input, _, _, [])),
                        functor(Input, Kind, 1)
                      ),
                      Found),
              msort(Found, Members)
            ),
            Groups).

:- begin_tests(unobservables).

% The observables of a random program are declared unobservable instead.
test(grounded_like_listed_observables, [forall(between(1, 60, Seed)), Found =@= Expected]) :-
    random_program(Seed, Program, _),
    mapsubterms([observable(X), unobservable(X)]>>true, Program, Hidden),
    with_ground(Program, _{}, One, ( definitions(One, Atoms), model_observables(One, Observables) )),
    with_ground(Hidden, _{}, Other, ( definitions(Other, Others), model_unobservables(Other, Unobservables) )),
    mapsubterms([observable(X), unobservable(X)]>>true, Atoms-Observables, Expected),
    Found = Others-Unobservables.

test(wait_for_a_later_goal, [forall(member(Rules, [ [(false :- u(X), d(X))], [(p(X) :- u(X)), (false :- p(X), d(X))] ])),
                             Found == [u(1), u(2)]]) :-
    with_ground([unobservable(u(_)), d(1), d(2)|Rules], _{}, Model, model_unobservables(Model, Found)).

:- end_tests(unobservables).

:- begin_tests(starting_true).

cost(revisable(not a), [(not a)-1]).
cost(revisable(\+ a, 3), [(not a)-3]).
cost(revisable(a, 1/4), [a-0.25]).
cost(revisable(a, prior(0.8)), [(not a)-1.3863]).
cost(revisable(a, prior(1 - 0.8)), [a-1.3863]).
cost(revisable(a, prior(0.5)), [a-0]).
cost(revisable(not a, prior(0.2)), [(not a)-1.3863]).
cost(revisable(not a, prior(0.5)), [(not a)-0]).
cost(revisable(not a, prior(0.8)), [a-1.3863]).
cost((revisable(a, prior(P)) :- P is 4/5), [(not a)-1.3863]).
cost((revisable(L, 2) :- member(L, [b, not a])), [(not a)-2]).
cost((revisable(not L, 2) :- member(L, [b, a])), [(not a)-2]).

test(costs, [forall(cost(Declaration, Expected)), Found == Expected]) :-
    with_ground([Declaration, (false :- a)], _{}, Model, gene_costs(Model, Found)).

% Some revisables of a random program start true. The oracle is given those that then hold.
test(against_the_oracle, [forall(between(1, 120, Seed)), Found == Expected]) :-
    random_program(Seed, Program, [Case|_]),
    oracle_revisables(Program, Revisables),
    include([_]>>maybe, Revisables, Presumed),
    include([_]>>maybe, Revisables, Changed),
    random_member(Value, [true, undefined]),
    maplist(presuming(Presumed), Program, Variant),
    findall(Change, ( member(L, Changed), ( memberchk(L, Presumed) -> Change = (not L) ; Change = L ) ), Revision),
    findall(Clause, ( member(L, Revisables), assumed(L, Presumed, Changed, Value, Clause) ), Clauses),
    append(Clauses, Case, Assumed),
    oracle_literals(Program, Positive),
    findall(Literal, ( member(L, Positive), member(Literal, [L, not L]) ), Literals),
    oracle_holds(Program, Assumed, Literals, Expected),
    Options = [observe(Case), revision(Revision), revise_to(Value)],
    with_program(Variant, M, include({M, Options}/[Each]>>holds(M:Each, Options), Literals, Found)).

presuming(Presumed, Clause, Variant) :-
    (   Clause =.. [revisable, Literal|Cost],
        memberchk(Literal, Presumed)
    ->  Variant =.. [revisable, not Literal|Cost]
    ;   Variant = Clause
    ).

assumed(Literal, Presumed, Changed, Value, Clause) :-
    (   \+ memberchk(Literal, Changed)
    ->  memberchk(Literal, Presumed),
        Clause = Literal
    ;   memberchk(Literal, Presumed)
    ->  Value == undefined,
        member(Clause, [(Literal :- not unsure), (unsure :- not unsure)])
    ;   Value == undefined
    ->  Clause = (Literal :- not Literal)
    ;   Clause = Literal
    ).

test(a_gene_is_no_goal_and_no_literal, Found == [false, a, p]-[not a]) :-
    with_ground([revisable(not a), (p :- not not a, at_least(1, not a)), (false(x) :- p)], _{}, Model,
                ( findall(L, ( model_atom(Model, L, _), L \= false(_) ), Literals),
                  model_chromosome(Model, [\+ a, a], Chromosome),
                  model_revision(Model, Chromosome, Revision),
                  definitions(Model, Atoms)
                )),
    memberchk(atom(not a, gene(0), _, _, []), Atoms),
    memberchk(atom(not a, derived, _, _, [[not _]]), Atoms),
    Literals = [First|Rest],
    msort(Rest, Sorted),
    Found = [First|Sorted]-Revision.

test(an_open_call_ranges_over_the_declared, Found == [2]) :-
    with_program([(revisable(not ok(X)) :- between(1, 2, X))], M,
                 findall(Y, holds(M:ok(Y), [revision([not ok(1)])]), Found)).

:- end_tests(starting_true).

:- begin_tests(tolerance).

readings([ revisable(a), p, (-p :- a), (false(at(X)) :- between(1, 2, X), not a), (false(hard) :- a), ic([a]) ]).

% tolerating(Declarations, Option, The costs of at(1), at(2), hard, ic([a]) and clash(p))
tolerating([], none, [never, never, never, never, never]).
tolerating([], 2, [2, 2, 2, 2, 2]).
tolerating([tolerable(at(2), 0), tolerable(at(_), 1 + 1/2)], none, [1.5, 0, never, never, never]).
tolerating([(tolerable(at(X), C) :- C is 3 * X)], prior(0.2), [3, 6, 1.3863, 1.3863, 1.3863]).
tolerating([tolerable(at(X), X), tolerable(clash(_), 4), tolerable(ic(_), 5)], none, [1, 2, never, 5, 4]).
tolerating([(tolerable(hard, _) :- !, fail), tolerable(_, 7)], none, [7, 7, never, 7, 7]).

test(costs, [forall(tolerating(Declarations, Option, Expected)), Found == Expected]) :-
    readings(Rules),
    append(Declarations, Rules, Program),
    with_ground(Program, _{tolerate: Option}, Model,
                ( tolerances(Model, Pairs), pairs_values(Pairs, Found) )).

test(a_name_with_a_variable_must_be_an_instance, Costs == [3]) :-
    with_ground([ revisable(a(1)), (false :- not a(_)),
                  tolerable((false :- not a(1)), 2), tolerable((false :- not a(_)), 3)
                ], _{}, Model, tolerances(Model, Pairs)),
    pairs_values(Pairs, Costs).

test(one_scale_for_genes_and_constraints, Scale-Costs == 100-[a-2]) :-
    with_ground([revisable(a, 2), tolerable(x, 0.25), (false(x) :- not a)], _{}, Model,
                ( model_cost_scale(Model, Scale), gene_costs(Model, Costs) )).

test(bad_option, [forall(member(Cost-Error, [ -1-domain_error(cost, -1), dear-domain_error(cost, dear),
                                              prior(0.7)-domain_error(cost, prior(0.7)),
                                              prior(_)-instantiation_error
                                            ])),
                  error(Error)]) :-
    with_ground([revisable(a)], _{tolerate: Cost}, _, true).

:- end_tests(tolerance).

:- begin_tests(exclusive).

test(groups_come_last_and_are_never_tolerated,
     [forall(member(Value, [true, undefined])), Costs-Groups =@= [x-2, exclusive(m(_))-never]-[m(_)-[gene:m(1), gene:m(2)]]]) :-
    with_ground([exclusive(m(_)), exclusive(m(_)), revisable(m(_)), (false(x) :- not m(1), not m(2))],
                _{tolerate: 2, revise_to: Value}, Model, ( tolerances(Model, Costs), groups(Model, Groups) )).

test(only_what_is_reached_is_a_member, Genes-Groups == [m(1)]-[]) :-
    with_ground([revisable(m(_)), exclusive(m(_)), (false :- not m(1)), (false :- m(2), fail)], _{}, Model,
                ( model_genes(Model, Genes), groups(Model, Groups) )).

% Random patterns, with shared variables, over some cells of a cube.
test(members_are_the_instances, [forall(between(1, 40, Seed)), Found =@= Expected]) :-
    set_random(seed(Seed)),
    random_member(Declaration-Kind, [revisable(at(_, _))-gene, unobservable(at(_, _))-unobservable]),
    findall(at(X, f(Y, Z)), ( maplist(between(1, 2), [X, Y, Z]), maybe(0.8) ), Cells),
    findall(Pattern, ( between(1, 6, _), random_pattern(Pattern) ), Patterns),
    findall(Clause, ( member(P, Patterns), Clause = exclusive(P) ; member(C, Cells), Clause = (false :- C) ), Clauses),
    findall(Pattern-Members,
            ( distinct(Pattern, member(Pattern, Patterns)),
              findall(Kind:Pattern, member(Pattern, Cells), Members),
              Members = [_, _|_]
            ),
            Expected),
    with_ground([Declaration|Clauses], _{}, Model, groups(Model, Found)).

random_pattern(at(X, Second)) :-
    length(Variables, 2),
    maplist({Variables}/[Argument]>>random_member(Argument, [1, 2|Variables]), [X, Y, Z]),
    random_member(Second, [f(Y, Z), f(Y, Z), _]).

% The third mode is not reached, and the fourth has a cost in place of a prior.
modes([revisable(m(v, a), prior(0.1)), revisable(m(v, b), prior(0.2)), revisable(m(v, c), prior(0.3)),
       revisable(m(v, d), 5), revisable(m(v, a), prior(0.4))]).
modes([(revisable(m(_, M), C) :- member(M-C, [a-prior(0.1), b-prior(0.2), c-prior(0.3), d-5]))]).
modes([(revisable(not m(v, M), prior(P)) :- member(M-P, [a-0.9, b-0.8, c-0.7])), revisable(m(v, d), 5)]).
modes([(revisable(m(P, M), C) :- numlist(1, 300, Ps), member(P, [v|Ps]),
                                 member(M-C, [a-prior(0.1), b-prior(0.2), c-prior(0.3), d-5]))]).

test(priors, [forall(modes(Modes)), Costs == [m(v, a)-1.3863, m(v, b)-0.6931, m(v, d)-5]]) :-
    with_ground([exclusive(m(v, _)), (false :- m(v, a), m(v, b), m(v, d))|Modes], _{}, Model,
                gene_costs(Model, Costs)).

test(as_likely_as_none, Costs == [m(a)-0]) :-
    with_ground([revisable(m(a), prior(0.4)), revisable(m(b), prior(0.2)), exclusive(m(_)), (false :- m(a))],
                _{}, Model, gene_costs(Model, Costs)).

test(a_part_without_modes, Count == 1) :-
    with_ground([ revisable(m(v, a)), revisable(m(v, b)), (exclusive(m(P, _)) :- member(P, [pipe, v])),
                  (false :- not m(v, _))
                ], _{}, Model, groups(Model, Groups)),
    length(Groups, Count).

test(a_query_keeps_the_groups_of_its_unobservables, Groups =@= [u(_)-[unobservable:u(1), unobservable:u(2)]]) :-
    with_ground([unobservable(u(_)), exclusive(u(_)), (q :- u(1), u(2))], _{query: q}, Model, groups(Model, Groups)).

:- end_tests(exclusive).

:- begin_tests(requests).

plant([ revisable(m(a), prior(0.1)), revisable(m(b), prior(0.4)), exclusive(m(_)), revisable(not on, 2),
        retractable(f(_), 3), f(1), f(2), (q(X) :- f(X), not m(b)), (false(x) :- not m(a))
      ]).

test(known_revisables_are_genes, Costs-Names =@= [m(a)-1.6094, m(b)-0.2231, (not on)-2, retract(f(2))-3]-[x, exclusive(m(_))]) :-
    plant(Program),
    with_ground(Program, _{known: [m(b), not on, retract(f(2))], looked_up: Cases}, Model,
                ( gene_costs(Model, Costs), model_constraints(Model, Names), nonvar(Cases) )).

test(known_genes_need_no_other_model, Known == Plain) :-
    plant(Program),
    with_program(Program, M, ( with_model(M, _{}, Plain, true), with_model(M, _{known: [m(a)]}, Known, true) )).

test(what_is_known_is_checked_before_it_is_called, error(existence_error(revisable, throw(called)))) :-
    plant(Program),
    with_ground(Program, _{known: [throw(called)]}, _, true).

test(a_query_with_constraints, [ forall(member(More-With-Expected,
                                               [ []-false-[], []-true-[x, exclusive(m(_))],
                                                 [unobservable(u), (false(y) :- u)]-false-[y, x, exclusive(m(_))]
                                               ])),
                                 Names-Instances =@= Expected-[1, 2]
                               ]) :-
    plant(Rules),
    append(More, Rules, Program),
    with_ground(Program, _{query: q(_), with_constraints: With}, Model,
                ( model_constraints(Model, Names), findall(X, model_atom(Model, q(X), _), Instances) )).

test(an_open_query_sees_the_revision, Genes == [r(1), r(2)]) :-
    with_ground([revisable(r(_)), (false :- not r(1))], _{query: r(_), with_constraints: true, revision: [r(2)]},
                Model, model_genes(Model, Genes)).

test(vocabulary, Literals =@= [f(_), on, u(_)]) :-
    with_program([ revisable(not on), revisable(not ok(_)), unobservable(u(1)), unobservable(w(_)),
                   retractable(f(_)), f(1), retractable(false(_)), (false(x) :- on)
                 ], M, model_vocabulary(M, Literals)).

% Each change must be noticed by the cache, and must show in the fingerprint.
test(fingerprints, Distinct == 8) :-
    with_program([revisable(m(_)), f, (:- dynamic u/0), (false(x) :- f, not m(1), not m(2), not u)], M,
                 findall(Fingerprint,
                         ( member(Change, [ true, assertz(tolerable(x, 2)), asserta(tolerable(x, 3)),
                                            assertz(retractable(f)), assertz(retractable(f, 2)),
                                            assertz(exclusive(m(_))), assertz(unobservable(u)),
                                            ( retract(unobservable(u)), assertz(observable(u)) )
                                          ]),
                           once(M:Change),
                           with_model(M, _{}, Model, model_fingerprint(Model, Fingerprint))
                         ),
                         Fingerprints)),
    sort(Fingerprints, Sorted),
    length(Sorted, Distinct).

test(a_part_brings_its_declarations, Found =@= [m(1)-1, m(2)-1, (not on)-1, retract(Part:f)-1]-[u]-[x-4, y-2, exclusive(m(_))-never]) :-
    with_program([ (:- export(ok/0)), revisable(not on), unobservable(u), retractable(f), f, revisable(m(_)),
                   exclusive(m(_)), tolerable(y, 2), tolerable(x, 3), (ok :- on, u, f), (false(y) :- m(1), m(2))
                 ], Part,
                 with_ground([(:- import(Part:ok/0)), tolerable(x, 4), (false(x) :- ok)], _{}, Model,
                             ( gene_costs(Model, Genes),
                               model_unobservables(Model, Unobservables),
                               tolerances(Model, Costs)
                             ))),
    Found = Genes-Unobservables-Costs.

:- end_tests(requests).
