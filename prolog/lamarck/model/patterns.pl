:- module(lamarck_patterns,
          [ read_patterns/1,            % +Kind
            pattern/5,                  % +Kind, ?Pattern, -Cost, ?Home, -Source
            matched/5,                  % +Kind, @Term, -Cost, -Home, -Source
            checked_weight/5            % @Cost, @Declaration, +Source, -Number, -Prior
          ]).
:- use_module(costs).
:- use_module(predicates).
:- use_module(reading).
:- use_module(tabling, []).
:- use_module(translation, [prolog_code/3]).

/** <module> The declarations that pick out clauses, constraints or inputs by a pattern

A Kind is `retractable`, `tolerable` or `exclusive`. Unlike the declaration of an input, these are
matched against terms that may have variables, and each answer must tell which clause gave it. So the
scratch module has a copy of their clauses, as Kind(Pattern, Cost, Home, Source).
*/

%!  read_patterns(+Kind:atom) is det.
%
%   A cost that the head shows is checked, whether or not it will be needed.

read_patterns(Kind) :-
    Head =.. [Kind, Pattern, Cost, Home, Source],
    add_code((Head :- fail)),
    forall(pattern_clause(Kind, Pattern, Cost, Home:Body, Source),
           (   ( ground(Cost) ; Body == true )
           ->  Declaration =.. [Kind, Pattern, Cost],
               checked_weight(Cost, Declaration, Source, _, _),
               add_pattern(Head, Home:Body, Source)
           ;   add_pattern(Head, Home:Body, Source)
           )).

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

%!  pattern(+Kind:atom, ?Pattern, -Cost, ?Home:atom, -Source) is nondet.
%
%   The clause Source of the module Home declares Pattern.

pattern(Kind, Pattern, Cost, Home, Source) :-
    scratch_module(Scratch),
    call(Scratch:Kind, Pattern, Cost, Home, Source).

%!  matched(+Kind:atom, @Term, -Cost, -Home:atom, -Source) is nondet.
%
%   Term is an instance of a declared pattern. A body that needs the value of one of its variables
%   is about some of its instances only.

matched(Kind, Term, Cost, Home, Source) :-
    (   ground(Term)
    ->  pattern(Kind, Term, Cost, Home, Source)
    ;   copy_term(Term, Copy),
        pattern_clause(Kind, Copy, _, Home:_, Source),
        Copy =@= Term,
        catch(pattern(Kind, Copy, Cost, Home, Source), error(instantiation_error, _), fail),
        Copy =@= Term
    ).

%!  checked_weight(@Cost, @Declaration, +Source, -Number:number, -Prior:number) is det.

checked_weight(Cost, Declaration, Source, Number, Prior) :-
    (   cost_weight(Cost, Number, Prior)
    ->  true
    ;   ground(Cost)
    ->  refuse(domain_error(cost, Cost), Source)
    ;   refuse(unbound(cost(Declaration)), Source)
    ).
