:- module(lamarck_pattern_code, [read_patterns/1]).
:- use_module('../runtime/terms').
:- use_module(names, [helper_head/3]).
:- use_module(patterns, [checked_weight/5]).
:- use_module(predicates).
:- use_module(reading).
:- use_module(tabling, []).
:- use_module(translation, [prolog_code/3]).

/** <module> Copying the declarations of patterns.pl into the scratch module */

%!  read_patterns(+Kind:atom) is det.

read_patterns(Kind) :-
    findall(declared(Pattern, Cost, Home, Source)-Body,
            ( pattern_clause(Kind, Pattern, Cost, Home:Body, Source),
              check_shown_cost(Kind, Pattern, Cost, Body, Source)
            ),
            Clauses),
    add_patterns(Clauses, Kind).

%!  add_patterns(+Clauses:list(pair), +Kind:atom) is det.
%
%   A run of facts gets a predicate of its own. Prolog would not index on the arguments of their
%   patterns if one clause beside them had a variable for its pattern.

add_patterns([], Kind) :-
    functor(Head, Kind, 4),
    add_code((Head :- fail)).
add_patterns([Clause|Clauses], Kind) :-
    (   is_specific_fact(Clause)
    ->  Arguments = [_, _, _, _],
        Head =.. [Kind|Arguments],
        helper_head([], Arguments, Facts),
        add_code((Head :- Facts)),
        functor(Facts, Name, _),
        add_facts([Clause|Clauses], Name, Rest)
    ;   add_clause(Kind, Clause),
        Rest = Clauses
    ),
    add_patterns(Rest, Kind).

%!  add_facts(+Clauses:list(pair), +Name:atom, -Rest:list(pair)) is det.

add_facts(Clauses, Name, Rest) :-
    (   Clauses = [Clause|Later],
        is_specific_fact(Clause)
    ->  add_clause(Name, Clause),
        add_facts(Later, Name, Rest)
    ;   Rest = Clauses
    ).

%!  is_specific_fact(+Clause:pair) is semidet.

is_specific_fact(declared(Pattern, _, _, _)-Body) :-
    Body == true,
    nonvar(Pattern).

%!  check_shown_cost(+Kind:atom, @Pattern, @Cost, +Body, +Source) is det.
%
%   A cost that the head shows is checked, whether or not it will be needed.

check_shown_cost(Kind, Pattern, Cost, Body, Source) :-
    (   ( ground(Cost) ; Body == true, \+ shares_variable(Pattern, Cost) )
    ->  Declaration =.. [Kind, Pattern, Cost],
        checked_weight(Cost, Declaration, Source, _, _)
    ;   true
    ).

%!  add_clause(+Name:atom, +Clause:pair) is det.

add_clause(Name, declared(Pattern, Cost, Home, Source)-Body) :-
    Head =.. [Name, Pattern, Cost, Home, Source],
    (   Body == true
    ->  Code = true
    ;   prolog_code(Home:Body, Source, _:Goals),
        blamed(Goals, Source, Code)
    ),
    add_code((Head :- Code)).

%!  blamed(+Goals, +Source, -Code) is det.
%
%   Code gives the errors of Goals the place of Source. The cuts of the clause stay outside.

blamed(Goals, Source, Code) :-
    (   Goals == !
    ->  Code = !
    ;   subsumes_term((_, _), Goals)
    ->  Goals = (First, Rest),
        Code = (FirstCode, RestCode),
        blamed(First, Source, FirstCode),
        blamed(Rest, Source, RestCode)
    ;   Code = catch(Goals, error(Formal, Place), lamarck_tabling:blame(Formal, Place, Source))
    ).
