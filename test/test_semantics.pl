/* holds/2 against the brute-force oracle, on random models. */

:- module(test_semantics, []).
:- use_module(library(plunit)).
:- use_module(library(lamarck)).
:- use_module(support/oracle).
:- use_module(support/random_programs).

% The literals on which the pack and the oracle differ, under some revision and case.
disagreements(Seed, ReviseTo, Wrong) :-
    random_program(Seed, Program, Cases),
    oracle_literals(Program, Objective),
    findall(not Literal, member(Literal, Objective), Default),
    append([Objective, Default, [not s(_), not h(_)]], Literals),
    oracle_revisables(Program, Revisables),
    with_program(Program, Module,
                 findall(Revision-Case-Literal,
                         ( member(Case, Cases),
                           random_subseq(Revisables, Revision, _),
                           assumed(ReviseTo, Revision, Case, Assumed),
                           oracle_holds(Program, Assumed, Literals, Holding),
                           Options = [revision(Revision), observe(Case), revise_to(ReviseTo)],
                           disagreement(Module, Options, Literals, Holding, Literal)
                         ),
                         Wrong)).

assumed(true, Revision, Case, Assumed) :-
    append(Revision, Case, Assumed).
assumed(undefined, Revision, Case, Assumed) :-
    findall((Literal :- not Literal), member(Literal, Revision), Rules),
    append(Rules, Case, Assumed).

disagreement(Module, Options, Literals, Holding, Literal) :-
    member(Literal, Literals),
    (   holds(Module:Literal, Options)
    ->  \+ ( member(Held, Holding), Held =@= Literal )
    ;   member(Held, Holding),
        Held =@= Literal
    ).
disagreement(Module, Options, _, Holding, s(_)) :-
    findall(s(X), holds(Module:s(X), Options), Found),
    \+ findall(s(X), member(s(X), Holding), Found).

paper([ revisable(c), revisable(d), revisable(e), (:- dynamic t/0),
        (-p :- not c), (p :- t), (p :- a, not b), a, (b :- c, a), (b :- d), (-b :- not e)
      ]).

:- begin_tests(semantics).

test(random_models, [forall(between(1, 200, Seed)), Wrong == []]) :-
    disagreements(Seed, true, Wrong).

test(random_models_revised_to_undefined, [forall(between(201, 250, Seed)), Wrong == []]) :-
    disagreements(Seed, undefined, Wrong).

test(oracle_revises_the_papers_example, Revisions == [2-[c, e], 2-[d, e]]) :-
    paper(Program),
    oracle_revisions(Program, [[]], true, Revisions).

test(contradiction_keeps_both_a_literal_and_its_default_negation,
     Holding == [false, p, -p, not p, not -p, -b, not b]) :-
    paper(Program),
    Literals = [false, p, -p, not p, not -p, b, -b, not b, not -b],
    with_program(Program, M, findall(L, ( member(L, Literals), holds(M:L, []) ), Holding)).

:- end_tests(semantics).
