:- module(oracle,
          [ oracle_holds/4,             % +Program, +Assumed, +Literals, -Holding
            oracle_literals/2,          % +Program, -Literals
            oracle_revisables/2,        % +Program, -Revisables
            oracle_cost/3,              % +Program, +Revision, -Cost
            oracle_consistent/4,        % +Program, +Cases, +ReviseTo, +Revision
            oracle_revisions/4,         % +Program, +Cases, +ReviseTo, -Revisions
            op(900, fy, not)
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(ordsets)).
:- use_module(library(pairs)).

/** <module> WFSXp by brute force

Shares nothing with the pack. A program is a list of clauses as random_programs.pl makes
them: declarations are ground facts, a variable stands for 1 or 2, and one that occurs
only under a negation or a count belongs to that. The model is the alternating fixpoint of
the literals that are proved and those that are possible.
*/

%!  oracle_holds(+Program, +Assumed, +Literals, -Holding) is det.
%
%   Holding are those of Literals (`L`, `not L`, `false`) that are in the model when the
%   clauses Assumed, such as revisables and observations, are added to Program.

oracle_holds(Program, Assumed, Literals, Holding) :-
    ground_rules(Program, Rules),
    model(Rules, Assumed, Model),
    include(true_in(Model), Literals, Holding).

true_in(Model, Literal) :-
    Model = Proved-_,
    \+ \+ satisfied(Literal, Proved, Model).

%!  oracle_literals(+Program, -Literals) is det.
%
%   The ground heads, revisables and observables, and `false`.

oracle_literals(Program, Literals) :-
    ground_rules(Program, Rules),
    pairs_keys(Rules, Heads),
    oracle_revisables(Program, Revisables),
    findall(Observable, member(observable(Observable), Program), Observables),
    append([[false], Heads, Revisables, Observables], All),
    sort(All, Literals).

oracle_revisables(Program, Revisables) :-
    findall(Revisable, cost(Program, Revisable, _), Found),
    sort(Found, Revisables).

cost(Program, Revisable, Cost) :-
    (   member(revisable(Revisable, Cost), Program)
    ;   member(revisable(Revisable), Program),
        Cost = 1
    ).

oracle_cost(Program, Revision, Cost) :-
    findall(Each, ( member(Revisable, Revision), cost(Program, Revisable, Each) ), Costs),
    sum_list(Costs, Cost).

%!  oracle_consistent(+Program, +Cases, +ReviseTo, +Revision) is semidet.
%
%   ReviseTo is `true` or `undefined`.

oracle_consistent(Program, Cases, ReviseTo, Revision) :-
    ground_rules(Program, Rules),
    consistent(Rules, Cases, ReviseTo, Revision).

consistent(Rules, Cases, ReviseTo, Revision) :-
    maplist(assumption(ReviseTo), Revision, Clauses),
    forall(member(Case, Cases),
           ( append(Clauses, Case, Assumed),
             model(Rules, Assumed, Proved-_),
             \+ memberchk(false, Proved)
           )).

assumption(true, Revisable, Revisable).
assumption(undefined, Revisable, (Revisable :- not Revisable)).

%!  oracle_revisions(+Program, +Cases, +ReviseTo, -Revisions) is det.
%
%   All subset-minimal revisions as Cost-SortedRevisables, in standard order.

oracle_revisions(Program, Cases, ReviseTo, Revisions) :-
    ground_rules(Program, Rules),
    oracle_revisables(Program, Revisables),
    findall(Size-Subset, ( sublist(Revisables, Subset), length(Subset, Size) ), Sized),
    keysort(Sized, Ordered),
    pairs_values(Ordered, Subsets),
    foldl(keep_minimal(Rules, Cases, ReviseTo), Subsets, [], Minimal),
    map_list_to_pairs(oracle_cost(Program), Minimal, Pairs),
    sort(Pairs, Revisions).

sublist([], []).
sublist([Item|Items], Chosen) :-
    ( Chosen = Rest ; Chosen = [Item|Rest] ),
    sublist(Items, Rest).

keep_minimal(Rules, Cases, ReviseTo, Subset, Found, All) :-
    (   \+ ( member(Smaller, Found), ord_subset(Smaller, Subset) ),
        consistent(Rules, Cases, ReviseTo, Subset)
    ->  All = [Subset|Found]
    ;   All = Found
    ).

ground_rules(Program, Rules) :-
    findall(Head-Body,
            ( member(Clause, Program),
              rule(Clause, Head, Body),
              instantiate((Head, Body))
            ),
            Rules).

rule(Clause, Head, Body) :-
    (   Clause = (Written :- Goal)
    ->  true
    ;   Written-Goal = Clause-true
    ),
    \+ memberchk(Written, [revisable(_), revisable(_, _), observable(_)]),
    (   Written = ic(Literals)
    ->  Head = false,
        foldl(conjoin, Literals, Goal, Body)
    ;   Written = false(_)
    ->  Head-Body = false-Goal
    ;   Head-Body = Written-Goal
    ).

conjoin(Literal, Before, (Before, Literal)).

% Gives a value to each variable that stands outside all negations and counts.
instantiate(Goal) :-
    (   ( Goal = (A, B) ; Goal = (A ; B) )
    ->  instantiate(A),
        instantiate(B)
    ;   memberchk(Goal, [not _, at_least(_, _), at_most(_, _), exactly(_, _)])
    ->  true
    ;   term_variables(Goal, Variables),
        maplist(between(1, 2), Variables)
    ).

model(Given, Assumed, Model) :-
    ground_rules(Assumed, Added),
    append(Added, Given, Own),
    findall(false-(Literal, -Literal), member((-Literal)-_, Own), Clashes),
    append(Own, Clashes, Rules),
    maplist(seminormal, Rules, Seminormal),
    pairs_keys(Rules, Heads),
    sort(Heads, Everything),
    alternate(Rules, Seminormal, []-Everything, Model).

seminormal(Head-Body, Head-(Body, not Opposite)) :-
    (   Head = -Opposite
    ->  true
    ;   Opposite = -Head
    ).

alternate(Rules, Seminormal, Proved0-Possible0, Model) :-
    least(Seminormal, Possible0-Proved0, [], Possible),
    least(Rules, Proved0-Possible, [], Proved),
    (   Proved-Possible == Proved0-Possible0
    ->  Model = Proved-Possible
    ;   alternate(Rules, Seminormal, Proved-Possible, Model)
    ).

% Under a negation the estimates Same-Other change places, and stay fixed.
least(Rules, Estimates, Known, Least) :-
    findall(Head, ( member(Head-Body, Rules), once(satisfied(Body, Known, Estimates)) ), Heads),
    sort(Heads, Next),
    (   Next == Known
    ->  Least = Known
    ;   least(Rules, Estimates, Next, Least)
    ).

satisfied(true, _, _) :-
    !.
satisfied((A, B), Known, Estimates) :-
    !,
    satisfied(A, Known, Estimates),
    satisfied(B, Known, Estimates).
satisfied((A ; B), Known, Estimates) :-
    !,
    ( satisfied(A, Known, Estimates) ; satisfied(B, Known, Estimates) ).
satisfied(not Goal, _, Same-Other) :-
    !,
    \+ ( instantiate(Goal), satisfied(Goal, Other, Other-Same) ).
satisfied(at_least(Count, Goal), Known, Estimates) :-
    !,
    findall(x, ( instantiate(Goal), once(satisfied(Goal, Known, Estimates)) ), Instances),
    length(Instances, Found),
    Found >= Count.
satisfied(at_most(Count, Goal), Known, Estimates) :-
    !,
    Excess is Count + 1,
    satisfied(not at_least(Excess, Goal), Known, Estimates).
satisfied(exactly(Count, Goal), Known, Estimates) :-
    !,
    satisfied((at_least(Count, Goal), at_most(Count, Goal)), Known, Estimates).
satisfied(Literal, Known, _) :-
    memberchk(Literal, Known).
