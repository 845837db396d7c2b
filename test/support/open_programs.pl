:- module(open_programs,
          [ open_problem/3              % +Seed, +PartCount, -Problem
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(library(prolog_code), [comma_list/2]).
:- use_module(library(random)).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module(fit_oracle).
:- use_module(oracle).

/** <module> Random models with unobservables, groups, retractable clauses and tolerances

A model is the union of parts that share no name. Each is small enough for fit_oracle.pl, and several
together are too many for the engine to try every subset.
*/

%!  open_problem(+Seed, +PartCount, -Problem) is det.
%
%   Problem is `problem(Program, Cases, Options, Parts)`, and a part is
%   `part(Program, Cases, Table)`. Of several parts, each has a revision.

open_problem(Seed, PartCount, problem(Program, Cases, [revision(Known)|Options], Parts)) :-
    set_random(seed(Seed)),
    random_member(Tolerance, [[], [], [], [tolerate(0)], [tolerate(1)], [tolerate(3)]]),
    random_member(Value, [true, true, true, true, undefined]),
    Options = [revise_to(Value)|Tolerance],
    random_member(Kinds-Count, [1-1, 1-1, 2-2, 2-3, 3-3, 2-70]),
    findall(Kind, ( between(1, Count, _), random_between(1, Kinds, Kind) ), Order),
    findall(Part-Members,
            ( between(1, PartCount, Number),
              once(( repeat,
                     part(Number, Kinds, Order, Options, Part, Members),
                     ( PartCount =:= 1 ; arg(3, Part, Table), revision_cost(Table, _, _) )
                   ))
            ),
            Pairs),
    pairs_keys_values(Pairs, Parts, Knowns),
    append(Knowns, Known),
    maplist(arg(1), Parts, Programs),
    append(Programs, Program),
    findall(Case,
            ( between(1, Count, Index),
              findall(Seen,
                      ( member(part(_, Own, _), Parts), nth1(Index, Own, Each), member(Seen, Each) ),
                      Case)
            ),
            Cases).

part(Number, Kinds, Order, Options, part(Program, Cases, Table), Known) :-
    program(Plain, Members),
    several(Kinds, Kinds, some_of(0.5, [o(1), o(2)]), Situations),
    findall(Case, ( member(Kind, Order), nth1(Kind, Situations, Case) ), PlainCases),
    some_of(0.06, Members, PlainKnown),
    mapsubterms(renamed(Number), Plain-PlainCases-PlainKnown, Program-Cases-Known),
    fit_table(Program, Cases, [revision(Known)|Options], Table).

renamed(Number, Term, Renamed) :-
    callable(Term),
    Term =.. [Name|Arguments],
    memberchk(Name, [a, c, h, o, p, q, r, s, u, w]),
    atom_concat(Name, Number, New),
    Renamed =.. [New|Arguments].

several(Least, Most, Maker, Items) :-
    random_between(Least, Most, Count),
    length(Items, Count),
    maplist(Maker, Items).

some_of(Chance, Items, Some) :-
    findall(Item, ( member(Item, Items), maybe(Chance) ), Some).

cost(Cost) :-
    random_member(Cost, [0, 1, 1, 1, 2, 2, 3, 5]).

program(Program, [Retraction|Revisables]) :-
    random_member(A, [a, a, not a]),
    Revisables = [A, h(1), h(2)],
    findall(revisable(Revisable, Cost), ( member(Revisable, Revisables), cost(Cost) ), Declared),
    random_member(Free, [[], [w], [w], [u(1), u(2)], [u(1), u(2)], [u(1), u(2), w]]),
    findall(unobservable(Atom), member(Atom, Free), Unobservables),
    random_member(Signed, [[], [], [-p], [-p, -r], [-a]]),
    append([[p, q, s], Signed], Heads),
    append([Heads, Free, Free, [a, h(1), h(2), r, o(1), o(2)]], Atoms),
    literal(Atoms, Body),
    random_member(Clause, [r, (r :- Body)]),
    Retraction = retract(Clause),
    cost(Price),
    findall(Rule, ( member(Head, Heads), rules(Atoms, Free, Head, Rules), member(Rule, Rules) ), Derived),
    random_between(2, 4, Count),
    findall(Constraint, ( between(1, Count, Name), constraint(Atoms, c(Name), Constraint) ), Constraints),
    findall(exclusive(Pattern),
            ( member(Pattern, [h(_), u(_)]), \+ \+ memberchk(Pattern, Atoms), maybe(0.35) ),
            Groups),
    findall(tolerable(Name, Cost),
            ( member(Name, [c(1), c(_), clash(p)]), maybe(0.2), cost(Cost),
              ( Name = clash(L) -> memberchk(-L, Signed) ; true )
            ),
            Tolerances),
    append([ Declared, Unobservables, [observable(o(1)), observable(o(2)), retractable(r, Price), Clause],
             Derived, Constraints, Groups, Tolerances
           ],
           Program).

% A head may be the output of a part that does anything once it is faulty.
rules(Atoms, Free, Head, Rules) :-
    (   Free \== [],
        maybe(0.3)
    ->  random_member(Wild, Free),
        random_member(Fault, [a, h(1), h(2)]),
        literal(Atoms, Input),
        Rules = [(Head :- Fault, Wild), (Head :- not Fault, Input)]
    ;   several(1, 2, rule(Atoms, Head), Rules)
    ).

rule(Atoms, Head, (Head :- Body)) :-
    body(Atoms, Body).

constraint(Atoms, Name, (false(Name) :- Body)) :-
    random_member(Seen, [o(1), o(2), not o(1), not o(2)]),
    body(Atoms, Goals),
    random_member(Body, [Goals, (Seen, Goals)]).

body(Atoms, Body) :-
    several(1, 2, goal(Atoms), Goals),
    comma_list(Body, Goals).

goal(Atoms, Goal) :-
    (   maybe(0.1)
    ->  findall(Each, ( member(Each, [h(_), u(_), o(_)]), \+ \+ memberchk(Each, Atoms) ), Patterns),
        random_member(Counted, Patterns),
        random_member(Goal, [at_least(1, Counted), at_least(2, Counted), at_most(1, Counted),
                             exactly(1, Counted)])
    ;   literal(Atoms, Goal)
    ).

literal(Atoms, Literal) :-
    random_member(Atom, Atoms),
    random_member(Literal, [Atom, not Atom]).
