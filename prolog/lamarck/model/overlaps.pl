:- module(lamarck_overlaps,
          [ check_one_way/1,            % +Literal
            has_two_ways/1,             % +Predicate
            overlap/2                   % +Predicate, -Literal
          ]).
:- use_module('../runtime/terms').
:- use_module(costs, [stated_cost/2]).
:- use_module(predicates).
:- use_module(reading).
:- use_module(library(lists), [member/2]).

/** <module> Refusing a literal that is declared in two ways

A Way is `revisable`, `negated` for revisable(not L), `observable`, `unobservable` or `retractable`.
Only an observable may have rules, so only that may be retractable too.
*/

%!  check_one_way(+Literal) is det.
%
%   The error is given the place of the first of the two declarations.

check_one_way(Literal) :-
    literal_predicate(Literal, Predicate, _),
    (   rival_ways(Predicate, One, Other),
        \+ \+ declared_in(One, Literal),
        \+ \+ declared_in(Other, Literal)
    ->  ( way_source(One, Literal, Source) -> true ; Source = none ),
        (   One-Other == revisable-observable
        ->  refuse(permission_error(observe, revisable, Literal), Source)
        ;   refuse(permission_error(declare, both(One, Other), Literal), Source)
        )
    ;   true
    ).

%!  has_two_ways(+Predicate) is semidet.

has_two_ways(Predicate) :-
    once(rival_ways(Predicate, _, _)).

%!  overlap(+Predicate, -Literal) is nondet.
%
%   Literal may be declared in two ways. Any of the declarations may be a test, which loses or
%   invents answers when it is called unbound; so only a ground Literal is given, or one that two
%   facts declare.

overlap(Predicate, Literal) :-
    rival_ways(Predicate, One, Other),
    predicate_literal(Predicate, _, Literal),
    (   way_clause(One, Literal, _:true, _),
        way_clause(Other, Literal, _:true, _)
    ;   member(First-Second, [One-Other, Other-One]),
        catch(( declared_in(First, Literal), declared_in(Second, Literal) ), error(_, _), fail),
        ground(Literal)
    ).

%!  rival_ways(+Predicate, -One:atom, -Other:atom) is nondet.

rival_ways(Predicate, One, Other) :-
    member(One-Others, [ revisable-[negated, observable, unobservable, retractable],
                         negated-[observable, unobservable, retractable],
                         unobservable-[observable, retractable]
                       ]),
    has_way(One, Predicate),
    member(Other, Others),
    has_way(Other, Predicate).

%!  has_way(+Way:atom, +Predicate) is semidet.

has_way(Way, Predicate) :-
    (   Way == negated
    ->  has_cost_form(Predicate, negated)
    ;   Way == retractable
    ->  retractable_predicate(Predicate)
    ;   Way == revisable,
        has_cost_form(Predicate, negated)
    ->  predicate_literal(Predicate, _, Literal),
        once(way_clause(Way, Literal, _, _))
    ;   once(declared_as(Predicate, Way))
    ).

%!  declared_in(+Way:atom, ?Literal) is nondet.

declared_in(Way, Literal) :-
    scratch_module(Scratch),
    (   Way == retractable
    ->  Scratch:retractable(Literal, _, _, _)
    ;   way_kind(Way, Kind),
        Scratch:declared(Kind, Literal, Cost, _),
        cost_fits(Way, Cost)
    ).

%!  way_source(+Way:atom, @Literal, -Source) is nondet.

way_source(Way, Literal, Source) :-
    copy_term(Literal, Copy),
    way_clause(Way, Copy, _, Source).

%!  way_clause(+Way:atom, ?Literal, ?Body, -Source) is nondet.

way_clause(Way, Literal, Body, Source) :-
    (   Way == retractable
    ->  pattern_clause(Way, Literal, _, Body, Source)
    ;   way_kind(Way, Kind),
        declaration_clause(Kind, Literal, Cost, Body, Source),
        cost_fits(Way, Cost)
    ).

%!  way_kind(+Way:atom, -Kind:atom) is det.

way_kind(Way, Kind) :-
    ( Way == negated -> Kind = revisable ; Kind = Way ).

%!  cost_fits(+Way:atom, @Cost) is semidet.

cost_fits(Way, Cost) :-
    stated_cost(Cost, Stated),
    ( Way == negated -> Stated \== Cost ; Stated == Cost ).

%!  declaration_text(+Way:atom, @Literal, -Text:string) is det.

declaration_text(Way, Literal, Text) :-
    ( Way == negated -> Declaration = revisable(not(Literal)) ; Declaration =.. [Way, Literal] ),
    shown(Declaration, Text).

:- multifile prolog:error_message//1.

prolog:error_message(permission_error(declare, both(One, Other), Literal)) -->
    { declaration_text(One, Literal, First), declaration_text(Other, Literal, Second) },
    [ 'Both ~w and ~w are declared. Remove one of the declarations.'-[First, Second] ].
