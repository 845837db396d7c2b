/* Support sets and removal sets, against the brute-force oracle and the paper's definitions. */

:- module(test_support, []).
:- use_module(library(plunit)).
:- use_module(library(lamarck)).
:- use_module(library(lamarck/explain/question)).
:- use_module(library(lamarck/explain/support)).
:- use_module(support/oracle).
:- use_module(support/random_programs).

subset_of([], []).
subset_of([Item|Items], Subset) :-
    ( Subset = Rest ; Subset = [Item|Rest] ),
    subset_of(Items, Rest).

minimal_sets(Sets, Minimal) :-
    findall(Set,
            ( member(Set, Sets), \+ ( member(Other, Sets), Other \== Set, ord_subset(Other, Set) ) ),
            Found),
    sort(Found, Minimal).

% A random revision, the assumptions that it amounts to, and every literal.
scene(Program, Revision, Assumptions, Literals) :-
    oracle_revisables(Program, Revisables),
    random_subseq(Revisables, Revision, Others),
    findall(not Other, member(Other, Others), Defaults),
    append(Revision, Defaults, Unsorted),
    sort(Unsorted, Assumptions),
    oracle_literals(Program, Objective),
    findall(Literal, ( member(One, Objective), member(Literal, [One, not One]) ), Literals).

% Holding has the literals that hold while the assumptions other than Kept are undefined. They then
% hold for every chromosome that contains Kept, and a literal has a support set in Kept just if so.
kept_models(Program, Case, Assumptions, Literals, Models) :-
    findall(Kept-Holding,
            ( subset_of(Assumptions, Kept),
              findall(Clause,
                      ( member(Assumption, Assumptions), kept_clause(Assumption, Kept, Clause) ),
                      Clauses),
              append([[(open :- not open)], Case, Clauses], Assumed),
              oracle_holds(Program, Assumed, Literals, Holding)
            ),
            Models).

kept_clause(Assumption, Kept, Clause) :-
    (   memberchk(Assumption, Kept)
    ->  Assumption \= (not _),
        Clause = Assumption
    ;   ( Assumption = (not Revisable) -> true ; Revisable = Assumption ),
        Clause = (Revisable :- open)
    ).

flaws(Program, Case, Flaws) :-
    scene(Program, Revision, Assumptions, Literals),
    kept_models(Program, Case, Assumptions, Literals, Models),
    with_program(Program, Module,
                 findall(Literal-Flaw,
                         ( member(Literal, Literals),
                           findall(Kept, ( member(Kept-In, Models), memberchk(Literal, In) ), Enough),
                           flaw(Module:Literal, Case, Revision, Assumptions, Enough, Flaw)
                         ),
                         Flaws)).

flaw(Literal, Case, Revision, _, Enough, Flaw) :-
    findall(Set, support_set(Literal, Set, [observe(Case), revision(Revision)]), Sets),
    (   member(Set, Sets),
        \+ memberchk(Set, Enough),
        Flaw = unsound(Set)
    ;   minimal_sets(Enough, Minimal),
        member(Set, Minimal),
        \+ memberchk(Set, Sets),
        Flaw = missed(Set)
    ;   \+ is_set(Sets),
        Flaw = repeated(Sets)
    ).
flaw(Literal, Case, Revision, _, Enough, unsound_for_learn(Set)) :-
    learned_support(Literal, Case, Revision, Set),
    \+ memberchk(Set, Enough).
flaw(Literal, Case, Revision, Assumptions, Enough, removal(Sets, Expected)) :-
    maybe(0.2),
    findall(Set,
            ( subset_of(Assumptions, Set),
              ord_subtract(Assumptions, Set, Kept),
              \+ memberchk(Kept, Enough)
            ),
            Hitting),
    minimal_sets(Hitting, Expected),
    findall(Set, removal_set(Literal, Set, [observe(Case), revision(Revision)]), Sets),
    \+ msort(Sets, Expected).

learned_support(Module:Literal, Case, Revision, Set) :-
    with_question(Module, Literal, _{observe: Case, revision: Revision}, Question,
                  ( situation(Question, _, World, _),
                    arg(5, Question, Number),
                    between(1, 6, Seed),
                    one_support(World, Number, Seed, Genes, _),
                    assumptions(Question, World, Genes, Set)
                  )).

% Dense loops over few atoms, which the programs of random_programs.pl seldom have.
knotted_program(Seed, Program) :-
    set_random(seed(Seed)),
    Heads = [p, q, r, s, t, -p, -q, o],
    findall((Head :- One, Other),
            ( between(1, 2, _), member(Head, Heads),
              knot_literal(Heads, One), knot_literal([a, b, -b, c|Heads], Other)
            ),
            Rules),
    findall((Head :- Exit), ( member(Head, Heads), maybe(0.5), knot_literal([a, b, c], Exit) ), Exits),
    append([[revisable(a), revisable(b), revisable(-b), revisable(c), observable(o)], Rules, Exits],
           Program).

knot_literal(Literals, Literal) :-
    random_member(Objective, Literals),
    random_member(Literal, [Objective, Objective, not Objective]).

% Definition 2.2 word for word, for a program without loops.
defined(Program, Holding, Literal, Set) :-
    memberchk(Literal, Holding),
    (   ( Literal = (not Atom) -> true ; Atom = Literal ),
        memberchk(revisable(Atom), Program)
    ->  Set = [Literal]
    ;   Literal = (not Atom)
    ->  findall([One, Other], member((Atom :- One, Other), Program), Bodies),
        maplist(blocker, Bodies, Premises),
        union_of(Program, Holding, Premises, Set)
    ;   member((Literal :- One, Other), Program),
        union_of(Program, Holding, [One, Other], Set)
    ).

blocker(Body, Complement) :-
    member(Literal, Body),
    ( Literal = (not Complement) -> true ; Complement = (not Literal) ).

union_of(Program, Holding, Premises, Set) :-
    maplist(all_defined(Program, Holding), Premises, Families),
    maplist(member, Sets, Families),
    ord_union(Sets, Set).

all_defined(Program, Holding, Literal, Sets) :-
    findall(Set, defined(Program, Holding, Literal, Set), Found),
    sort(Found, Sets).

layered_program(Seed, [revisable(a), revisable(b), revisable(c), revisable(d)|Rules]) :-
    set_random(seed(Seed)),
    findall((Head :- One, Other),
            ( append(Below, [Head|_], [a, b, c, d, p, q, r, s]),
              \+ memberchk(Head, [a, b, c, d]),
              between(1, 3, _),
              knot_literal(Below, One),
              knot_literal(Below, Other)
            ),
            Rules).

supports(Program, Literal, Options, Sets) :-
    with_program(Program, Module, findall(Set, support_set(Module:Literal, Set, Options), Found)),
    msort(Found, Sets).

removals(Program, Literal, Options, Sets) :-
    with_program(Program, Module, findall(Set, removal_set(Module:Literal, Set, Options), Sets)).

example_2_3([ revisable(c), revisable(d), revisable(e), (:- dynamic t/0),
              (-p :- not c), (p :- t), (p :- a, not b), a, (b :- c, a), (b :- d), (-b :- not e)
            ]).

% Each of the Length links has two ways, through revisables or not.
ladder(Length, Left, Right,
       [ revisable(cut(_)), revisable(end), (rung(0) :- not end),
         (rung(N) :- N > 0, M is N - 1, rung(M), left(N)),
         (rung(N) :- N > 0, M is N - 1, rung(M), right(N)),
         (left(N) :- Left), (right(N) :- Right), (false :- rung(Length))
       ]) :-
    ignore(term_variables(Left, [N])).

:- begin_tests(support).

test(example_2_3, [ forall(member(Literal-Expected,
                                  [ false-[[not c, not d], [not c, not e]],
                                    (not b)-[[not c, not d], [not e]],
                                    p-[[not c, not d], [not e]], (-p)-[[not c]], a-[[]], b-[]
                                  ])),
                    Sets == Expected ]) :-
    example_2_3(Program),
    supports(Program, Literal, [], Sets).
test(example_2_3_removal, Sets == [[not c], [not d, not e]]) :-
    example_2_3(Program),
    removals(Program, false, [], Sets).
test(lamarckian, Sets == [[c, not e]]) :-
    example_2_3(Program),
    supports(Program, false, [revision([c])], Sets).
test(random_models, [forall(between(1, 20, Seed)), Flaws == []]) :-
    random_program(Seed, Program, [Case|_]),
    flaws(Program, Case, Flaws).
test(knotted_models, [forall(between(1, 40, Seed)), Flaws == []]) :-
    knotted_program(Seed, Program),
    random_member(Case, [[], [o]]),
    flaws(Program, Case, Flaws).
test(as_defined_without_loops, [forall(between(1, 40, Seed)), Sets == Expected]) :-
    layered_program(Seed, Program),
    findall(Literal, ( member(One, [a, b, c, d, p, q, r, s]), member(Literal, [One, not One]) ), All),
    oracle_holds(Program, [a, c], All, Holding),
    last(Holding, Top),
    all_defined(Program, Holding, Top, Expected),
    supports(Program, Top, [revision([a, c])], Sets).
test(no_circle_through_negation, Sets == [[h]]) :-
    supports([revisable(h), (a :- not b), (b :- not a), (b :- h)], b, [revision([h])], Sets).
test(unfounded_set, Sets == [[not g, not h]]) :-
    supports([revisable(g), revisable(h), (p :- q), (q :- p), (p :- g), (q :- h)], not p, [], Sets).
test(observable_in_a_loop, [ forall(member(Seen-Expected, [o-[[]], p-[[not g]]])), Sets == Expected ]) :-
    supports([revisable(g), observable(o), observable(p), (o :- p, not g), (p :- o)],
             o, [observe([Seen])], Sets).
test(revised_to_undefined, Sets == [[not e]]) :-
    example_2_3(Program),
    supports(Program, p, [revision([c]), revise_to(undefined)], Sets).
test(several_cases, Sets-Removals == [[not g], [not h]]-[[not g, not h]]) :-
    Program = [ revisable(g), revisable(h), observable(o(_)),
                (false :- o(1), not g), (false :- o(2), not h) ],
    Options = [cases([[o(1)], [], [o(2)], [o(1)]])],
    supports(Program, false, Options, Sets),
    removals(Program, false, Options, Removals).
test(constraint_without_instance, Sets-Removals == [[]]-[]) :-
    example_2_3(Program),
    supports(Program, not false(other), [], Sets),
    removals(Program, not false(other), [], Removals).
test(nothing_to_remove, Sets == [[]]) :-
    example_2_3(Program),
    removals(Program, b, [], Sets).
test(many_derivations_of_one_set, Sets == [[not end]]) :-
    ladder(200, not end, not end, Program),
    supports(Program, false, [], Sets).
test(lazy, Count == 100) :-
    ladder(200, not cut(l(N)), not cut(r(N)), Program),
    with_program(Program, Module, findall(Set, limit(100, support_set(Module:false, Set, [])), Sets)),
    sort(Sets, Distinct),
    length(Distinct, Count).
test(removal_among_countless_supports, First-Count == [not end]-61) :-
    ladder(60, not cut(l(N)), not cut(r(N)), Program),
    removals(Program, false, [], Sets),
    Sets = [First|_],
    length(Sets, Count).
test(removal_of_an_unfounded_set, Length == 14) :-
    with_program([ revisable(link(_, _)), reached(1-1),
                   (next(X-Y, U-V) :- member(Dx/Dy, [1/0, 0/1, -1/0, 0/(-1)]), U is X + Dx, V is Y + Dy,
                                      between(1, 8, U), between(1, 8, V)),
                   (reached(To) :- next(To, From), link(From, To), reached(From))
                 ],
                 Module, removal_set(Module:(not reached(8-8)), Path, [])),
    length(Path, Length).
test(deep_loop, [ forall(member(Literal-Revision-Expected, [p(0)-[g]-[[g]], (not p(0))-[]-[[not g]]])),
                  Sets == Expected ]) :-
    supports([revisable(g), (p(N) :- M is (N + 1) mod 20000, p(M)), (p(19999) :- g)],
             Literal, [revision(Revision)], Sets).
test(unbound_literal, error(instantiation_error)) :-
    support_set(p(_), _, []).
test(no_literal, error(type_error(literal, (a, b)))) :-
    removal_set((a, b), _, []).

:- end_tests(support).
