:- module(lamarck_pattern_slips, [warn_of_idle_patterns/0]).
:- use_module('../runtime/suggestions').
:- use_module('../runtime/terms').
:- use_module(errors, [source_line/3, warn_once/2]).
:- use_module(predicates).
:- use_module(reading).
:- use_module(library(lists), [member/2]).
:- autoload(library(solution_sequences), [limit/2]).

/** <module> Warning of a retractable or tolerable pattern that matches nothing by mistake

A pattern may well match nothing, as for a table that is still empty. So there is a warning only if
something is there that the user seems to have meant.
*/

%!  most_patterns(-Count:positive_integer) is det.
%
%   So many of each kind are looked at. A model with more has not had them typed.

most_patterns(50).

%!  warn_of_idle_patterns is det.

warn_of_idle_patterns :-
    most_patterns(Most),
    model_module(Model),
    forall(( member(Kind, [retractable, tolerable]),
             limit(Most, pattern_clause(Kind, Pattern, _, Home:_, Source)),
             callable(Pattern),
             once(slip(Kind, Pattern, Home, Slip))
           ),
           ( ( source_line(Source, File, Line) -> Place = File:Line ; Place = unknown ),
             functor(Pattern, Name, Arity),
             warn_once(pred(+, Model, Name, Arity), idle(Kind, Pattern, Place, Slip))
           )).

%!  slip(+Kind:atom, @Pattern, +Home:atom, -Slip) is nondet.
%
%   Slip is meant(Other), or general(Head) for a head of which Pattern is only an instance.

slip(retractable, Pattern, Home, Slip) :-
    Pattern \== false,
    \+ ( head_like(Home, Pattern, Head), subsumes_term(Pattern, Head) ),
    (   head_like(Home, Pattern, Head)
    ->  Slip = general(Head)
    ;   functor(Pattern, Name, Arity),
        functor(General, Name, Arity),
        \+ definition_with_clauses(Home, General, _),
        current_predicate(Home:OtherName/OtherArity),
        ( OtherArity == Arity -> one_slip_apart(Name, OtherName) ; OtherName == Name ),
        functor(Other, OtherName, OtherArity),
        definition_with_clauses(Home, Other, _),
        Slip = meant(Other)
    ).
slip(tolerable, Pattern, _, meant(Other)) :-
    \+ constraint_name(Pattern),
    (   Pattern = false(Other)
    ;   functor(Pattern, Name, Arity),
        constraint_name(Other),
        callable(Other),
        functor(Other, OtherName, OtherArity),
        ( OtherArity == Arity -> OtherName \== Name, one_slip_apart(Name, OtherName) ; OtherName == Name )
    ).

%!  head_like(+Module:atom, @Pattern, -Head) is nondet.
%
%   Head unifies with Pattern, and is that of a clause which Module sees.

head_like(Module, Pattern, Head) :-
    definition(Module, Pattern, Home),
    copy_term(Pattern, Copy),
    clause(Home:Copy, _, Source),
    clause(Home:Head, _, Source).

%!  constraint_name(?Name) is nondet.

constraint_name(Name) :-
    declaring_home(false(_), Home),
    clause(Home:false(Name), _).

:- multifile prolog:message//1.

prolog:message(lamarck(model_warning(idle(Kind, Pattern, Place, Slip), _, _, _))) -->
    { shown(Pattern, Shown), arg(1, Slip, Other), shown(Other, Meant) },
    ( { Place = File:Line } -> [ url(File:Line), ': ' ] ; [] ),
    [ '~w makes nothing ~w. '-[Shown, Kind] ],
    (   { Slip = general(_) }
    ->  [ 'A clause goes whole, and the head ~w is no instance of it.'-[Meant] ]
    ;   [ 'Did you mean ~w?'-[Meant] ]
    ).
