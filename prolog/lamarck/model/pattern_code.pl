:- module(lamarck_pattern_code, [read_patterns/1]).
:- use_module('../runtime/terms').
:- use_module(patterns, [checked_weight/5]).
:- use_module(predicates).
:- use_module(reading).
:- use_module(tabling, []).
:- use_module(translation, [prolog_code/3]).

/** <module> Copying the declarations of patterns.pl into the scratch module */

%!  read_patterns(+Kind:atom) is det.

read_patterns(Kind) :-
    Head =.. [Kind, Pattern, Cost, Home, Source],
    add_code((Head :- fail)),
    forall(pattern_clause(Kind, Pattern, Cost, Home:Body, Source),
           ( check_shown_cost(Kind, Pattern, Cost, Body, Source),
             add_pattern(Head, Home:Body, Source)
           )).

%!  check_shown_cost(+Kind:atom, @Pattern, @Cost, +Body, +Source) is det.
%
%   A cost that the head shows is checked, whether or not it will be needed.

check_shown_cost(Kind, Pattern, Cost, Body, Source) :-
    (   ( ground(Cost) ; Body == true, \+ shares_variable(Pattern, Cost) )
    ->  Declaration =.. [Kind, Pattern, Cost],
        checked_weight(Cost, Declaration, Source, _, _)
    ;   true
    ).

%!  add_pattern(+Head, +Body, +Source) is det.

add_pattern(Head, Home:Body, Source) :-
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
