:- module(fit_oracle,
          [ fit_table/4,                % +Program, +Cases, +Options, -Table
            revision_cost/3,            % +Table, ?Revision, -Cost
            minimal_revisions/3,        % +Table, +Kind, -Revisions
            best_fit/4,                 % +Table, +Revision, ?Case, -Fit
            any_fit/4                   % +Table, ?Revision, ?Case, -Fit
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(option)).
:- use_module(library(ordsets)).
:- use_module(library(pairs)).
:- use_module(oracle).

/** <module> Unobservables, groups, retraction and tolerance by brute force

Shares nothing with the pack. The program is rewritten into plain rules, and oracle.pl gives their
model for every set of members, every case and every choice of the unobservables. Declarations are
facts that state their costs, and constraints have ground names.

A _fit_ is `fit(Cost, Violated, Holding)`: what one choice violates in one case, the cost of that or
`inf`, and all the literals `L` and `not L` that hold.
*/

%!  fit_table(+Program, +Cases, +Options, -Table) is det.
%
%   Options may have tolerate/1, revise_to/1 and revision/1.

fit_table(Program, Cases, Options, Rows) :-
    findall(Rule, ( member(Clause, Program), plain_rule(Program, Clause, Rule) ), Rules),
    findall(Member-Cost, member_cost(Program, Member, Cost), Found),
    sort(Found, Members),
    findall(Free, member(unobservable(Free), Program), Unobservables),
    asked_literals(Program, Rules, Literals),
    option(revision(Known), Options, []),
    option(revise_to(Value), Options, true),
    sort(Cases, Distinct),
    findall(row(Revision, Total, Fits),
            ( sublist(Members, Priced),
              pairs_keys_values(Priced, Revision, Costs),
              subset(Known, Revision),
              maplist(assumption(Value), Revision, Revised),
              findall(Case-Fit,
                      ( member(Case, Distinct),
                        sublist(Unobservables, Chosen),
                        findall(taken(Each), ( member(Each, Revision) ; member(Each, Chosen) ), Taken),
                        append([Revised, Case, Chosen, Taken], Assumed),
                        oracle_holds(Rules, Assumed, Literals, Holding),
                        fit(Program, Options, Holding, Fit)
                      ),
                      Fits),
              foldl(add_case(Fits), Cases, Costs, All),
              total(All, Total)
            ),
            Rows).

sublist([], []).
sublist([Item|Items], Chosen) :-
    ( Chosen = Rest ; Chosen = [Item|Rest] ),
    sublist(Items, Rest).

total(Costs, Total) :-
    ( memberchk(inf, Costs) -> Total = inf ; sum_list(Costs, Total) ).

add_case(Fits, Case, Costs, [Least|Costs]) :-
    least_cost(Fits, Case, Least).

% In the standard order of terms, inf comes after every number.
least_cost(Fits, Case, Least) :-
    findall(Cost, member(Case-fit(Cost, _, _), Fits), Costs),
    min_member(Least, Costs).

member_cost(Program, Member, Cost) :-
    member(revisable(Member, Cost), Program).
member_cost(Program, retract(Clause), Cost) :-
    member(retractable(Head, Cost), Program),
    member(Clause, Program),
    ( Clause = Head ; Clause = (Head :- _) ).

% A member that is revised to undefined takes its group's place all the same.
plain_rule(Program, Clause, Rule) :-
    (   Clause = revisable(not Literal, _)
    ->  Rule = (Literal :- not withdrawn(not Literal))
    ;   Clause = exclusive(Pattern)
    ->  Rule = (violated(exclusive) :- at_least(2, taken(Pattern)))
    ;   memberchk(Clause, [ revisable(_, _), observable(_), unobservable(_), retractable(_, _),
                            tolerable(_, _) ])
    ->  fail
    ;   ( Clause = (Head :- Body) -> true ; Head-Body = Clause-true ),
        ( Head = false(Name) -> Plain = violated(Name) ; Plain = Head ),
        (   memberchk(retractable(Head, _), Program)
        ->  Rule = (Plain :- Body, not withdrawn(retract(Clause)))
        ;   Rule = (Plain :- Body)
        )
    ).

assumption(Value, Member, Clause) :-
    ( memberchk(Member, [not _, retract(_)]) -> Atom = withdrawn(Member) ; Atom = Member ),
    ( Value == true -> Clause = Atom ; Clause = (Atom :- not Atom) ).

asked_literals(Program, Rules, Literals) :-
    findall(Literal,
            ( (   member((Atom :- _), Rules)
              ;   member(Clause, Program),
                  memberchk(Clause, [revisable(Atom, _), observable(Atom), unobservable(Atom)]),
                  Atom \= (not _)
              ),
              member(Literal, [Atom, not Atom])
            ),
            Found),
    sort(Found, Literals).

fit(Program, Options, Holding, fit(Cost, Violated, Holding)) :-
    findall(Name,
            (   member(violated(Name), Holding)
            ;   member(-Literal, Holding),
                memberchk(Literal, Holding),
                Name = clash(Literal)
            ),
            Names),
    sort(Names, Violated),
    maplist(tolerance(Program, Options), Violated, Costs),
    total(Costs, Cost).

tolerance(Program, Options, Name, Cost) :-
    (   Name == exclusive
    ->  Cost = inf
    ;   member(tolerable(Pattern, Stated), Program),
        subsumes_term(Pattern, Name)
    ->  Cost = Stated
    ;   option(tolerate(Cost), Options, inf)
    ).

%!  revision_cost(+Table, ?Revision, -Cost) is nondet.

revision_cost(Rows, Revision, Cost) :-
    member(row(Revision, Cost, _), Rows),
    Cost \== inf.

%!  minimal_revisions(+Table, +Kind, -Revisions) is det.
%
%   Revisions has Cost-Revision, sorted, for each that has no proper subset that costs no more. With
%   Kind `cost` they are only the cheapest.

minimal_revisions(Table, Kind, Revisions) :-
    findall(Cost-Revision,
            ( revision_cost(Table, Revision, Cost),
              \+ ( revision_cost(Table, Other, Less),
                   Less =< Cost,
                   ( Kind == cost, Less < Cost ; Other \== Revision, ord_subset(Other, Revision) )
                 )
            ),
            Found),
    sort(Found, Revisions).

%!  best_fit(+Table, +Revision, ?Case, -Fit) is nondet.
%!  any_fit(+Table, ?Revision, ?Case, -Fit) is nondet.
%
%   Case is a list of observations. A best fit is one of least cost.

best_fit(Rows, Revision, Case, Fit) :-
    memberchk(row(Revision, _, Fits), Rows),
    member(Case-Fit, Fits),
    arg(1, Fit, Cost),
    least_cost(Fits, Case, Cost).

any_fit(Rows, Revision, Case, Fit) :-
    member(row(Revision, _, Fits), Rows),
    member(Case-Fit, Fits).
