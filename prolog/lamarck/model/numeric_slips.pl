:- module(lamarck_numeric_slips,
          [ numeric_slip/4,             % +Goal, +Kind, -Unless, -Formal
            stray_number/4              % +Formal, ?Place, @Goal, -Slip
          ]).
:- use_module(numeric_goals).
:- use_module(predicates, [declaration_clause/5, declared_as/2, has_rules/1, only_facts/1, predicate_head/2]).
:- use_module(library(lists), [member/2]).

/** <module> The model's numbers where Prolog would take them for terms

value/1 and sum/2 may be passed about as terms, to be compared in the end, and a model may have terms of these
names that are no numbers at all. So only what cannot have been meant is refused.
*/

%!  numeric_slip(+Goal, +Kind, -Other, -Formal) is semidet.
%
%   Goal, of a Kind as in goal_kind/3, is the error Formal if Other is a number when it runs.

numeric_slip(Goal, Kind, Other, Formal) :-
    compound(Goal),
    slip(Kind, Goal, Other, Formal),
    !.

%!  slip(+Kind, +Goal, -Other, -Formal) is nondet.

slip(builtin, _ is Expression, 0, Formal) :-
    numeric_part(Expression, Part),
    outside(Part, Formal).
slip(builtin, Goal, Number, Formal) :-
    compared_as_terms(Goal, Left, Right),
    ( Side-Other = Left-Right ; Side-Other = Right-Left ),
    callable(Side),
    (   number(Other)
    ->  Number = 0,
        (   model_number(Side, Part)
        ->  outside(Part, Formal)
        ;   is_quantity(Side),
            Formal = type_error(value, Side)
        )
    ;   model_number(Side, Part),
        (   var(Other)                  % which an interpreter of expressions may be taking apart
        ->  ( Part = value(Quantity) -> nonvar(Quantity) ; Part = sum(_, Summed), memberchk(Summed, [(_, _), not(_)]) ),
            Number = Other
        ;   model_number(Other, Another),
            memberchk(value(_), [Part, Another]),
            Number = 0
        ),
        outside(Part, Formal)
    ).
slip(user(Predicate), value(Quantity), 0, Formal) :-
    \+ has_rules(Predicate),
    \+ declared_as(Predicate, _),
    is_quantity(Quantity),
    outside(value(Quantity), Formal).
slip(user(Predicate), Goal, 0, Formal) :-
    arg(Place, Goal, Argument),
    compound(Argument),
    Argument = value(Quantity),
    nonvar(Quantity),
    is_quantity(Quantity),
    only_facts(Predicate),
    predicate_head(Predicate, Home:Fact),
    arg(Place, Fact, Stated),
    \+ \+ clause(Home:Fact, true),
    forall(clause(Home:Fact, true), number(Stated)),
    outside(Argument, Formal).

%!  outside(+Part, -Formal) is det.

outside(Part, permission_error(evaluate, outside_comparison, Part)).

%!  compared_as_terms(+Goal, -Left, -Right) is nondet.

compared_as_terms(Goal, Left, Right) :-
    compound_name_arguments(Goal, Name, Arguments),
    (   memberchk(Name, [=, \=, ==, \==, @<, @>, @=<, @>=, =@=, \=@=, dif])
    ->  Arguments = [Left, Right]
    ;   Name == compare
    ->  Arguments = [_, Left, Right]
    ;   memberchk(Name, [member, memberchk]),
        Arguments = [Left, List],
        is_list(List),
        member(Right, List),
        number(Right)
    ).

%!  model_number(+Term, -Part) is semidet.
%
%   Term is the value of a declared quantity or the sum over a goal, which is Part, or is arithmetic on that.

model_number(Term, Part) :-
    callable(Term),
    numeric_part(Term, Part),
    ( Part == Term -> true ; current_arithmetic_function(Term) ),
    ( Part = value(Quantity) -> is_quantity(Quantity) ; arg(2, Part, Goal), callable(Goal) ),
    !.

%!  is_quantity(@Term) is semidet.

is_quantity(Term) :-
    \+ \+ declaration_clause(quantity, Term, _, _, _).

%!  stray_number(+Formal, ?Place, @Goal, -Slip) is semidet.
%
%   The error of a static Goal comes from a comparison or from is/2, which may have been handed one of the
%   model's numbers. Slip is compared(Formal) or evaluated(Formal), with the error to give: Prolog's own
%   would name only what is inside value/1.

stray_number(Formal, Place, Goal, Slip) :-
    subsumes_term(context(system:(_/2), _), Place),
    Place = context(system:(Name/2), _),
    functor(Failed, Name, 2),
    ( comparison(Failed) -> Slip = compared(Better) ; Name == (is), Slip = evaluated(Better) ),
    acyclic_term(Goal),
    (   numeric_part(Goal, Part),
        model_number(Part, _)
    ->  outside(Part, Better)
    ;   subsumes_term(type_error(evaluable, _/_), Formal),
        Formal = type_error(_, Functor/Arity),
        functor(Quantity, Functor, Arity),
        \+ \+ ( declaration_clause(quantity, Declared, _, _, _), nonvar(Declared), Declared = Quantity )
    ->  Better = type_error(value, Quantity)
    ;   Better = Formal
    ).
