:- module(lamarck_undeclared, [check_declared/4]).
:- use_module('../runtime/suggestions').
:- use_module('../runtime/terms').
:- use_module(costs, [starts_true/1]).
:- use_module(declarations).
:- use_module(inputs, [declared/3]).
:- use_module(retractable, [clause_like/2, retractable_clause/3]).
:- use_module(spelling, [declared_candidate/3]).
:- autoload(quantities, [check_reading/3, undeclared_quantity/2]).
:- autoload(library(occurs), [sub_term/2]).
:- use_module(library(apply), [maplist/2, partition/4]).
:- use_module(library(lists), [member/2]).

/** <module> Refusing an observation or a revisable that the model does not declare */

%!  check_declared(+Literals:list, +Kind:atom, +Module:atom, +Origin) is det.
%
%   Origin is that of a model of Module, as in cache.pl.

check_declared([], _, _, _) :-
    !.
check_declared(Given, Kind, Module, origin(_, Discoveries, Declarations)) :-
    (   Kind == revisable,
        partition(subsumes_term(retract(_)), Given, [First|Others], Literals)
    ->  with_declarations(Module, Discoveries, maplist(check_retraction(Module), [First|Others]))
    ;   Literals = Given
    ),
    (   (   Declarations == none
        ->  with_declarations(Module, Discoveries, undeclared(Literals, Kind, declared, Literal))
        ;   undeclared(Literals, Kind, directly_declared(Declarations), Literal)
        )
    ->  (   ground(Literal)
        ->  with_declarations(Module, Discoveries, complaint(Kind, Literal, Module, Error)),
            throw(Error)
        ;   shown(Literal, Shown),
            format(atom(Advice), 'the ~w ~w must be ground', [Kind, Shown]),
            throw(error(instantiation_error, context(_, Advice)))
        )
    ;   true
    ).

%!  check_retraction(+Module:atom, +Retraction) is det.

check_retraction(Module, retract(Clause)) :-
    (   retractable_clause(Clause, _, _)
    ->  true
    ;   var(Clause)
    ->  throw(error(instantiation_error, context(_, 'give retract/1 the clause, as it is written')))
    ;   (   clause_like(Clause, Other)
        ->  shown(retract(Other), Shown),
            format(atom(Advice), 'a clause goes whole, as it is written; did you mean ~w?', [Shown])
        ;   format(atom(Advice), 'no such clause is declared with retractable/1 in the module ~q', [Module])
        ),
        throw(error(existence_error(revisable, retract(Clause)), context(_, Advice)))
    ).

%!  undeclared(+Literals:list, +Kind:atom, +Declared, -Literal) is nondet.
%
%   call(Declared, Kind, Literal, Cost) asks the declarations.

undeclared(Literals, Kind, Declared, Literal) :-
    member(Literal, Literals),
    (   Kind == observable,
        subsumes_term(_ = _, Literal),
        Literal = (Quantity = Number),
        ground(Quantity)
    ->  \+ check_reading(Declared, Quantity, Number)
    ;   \+ ( ground(Literal), may_be_given(Kind, Declared, Literal) )
    ).

%!  may_be_given(+Kind:atom, +Declared, +Literal) is semidet.

may_be_given(observable, Declared, Literal) :-
    call(Declared, observable, Literal, _).
may_be_given(revisable, Declared, Change) :-
    (   negation(Change, Literal)
    ->  once(call(Declared, revisable, Literal, Cost)),
        starts_true(Cost)
    ;   once(call(Declared, revisable, Change, Cost)),
        \+ starts_true(Cost)
    ).

%!  negation(+Negation, -Literal) is semidet.

negation(not(Literal), Literal).
negation(\+ Literal, Literal).

%!  complaint(+Kind:atom, +Literal, +Module:atom, -Error) is det.

complaint(Kind, Literal, Module, Error) :-
    (   Kind == observable,
        is_declared(unobservable, Literal)
    ->  Error = error(permission_error(observe, unobservable, Literal), _)
    ;   Kind == observable,
        Literal = (Quantity = _)
    ->  undeclared_quantity(Quantity, Error)
    ;   advice(Kind, Literal, Module, Advice),
        Error = error(existence_error(Kind, Literal), context(_, Advice))
    ).

%!  is_declared(+Kind:atom, +Literal) is semidet.
%
%   A declaration of another kind was not written with Literal in mind, and may raise an error on it.

is_declared(Kind, Literal) :-
    catch(declared(Kind, Literal, _), error(_, _), fail),
    !.

%!  advice(+Kind:atom, +Literal, +Module:atom, -Advice:atom) is det.

advice(revisable, Literal, _, Advice) :-
    \+ negation(Literal, _),
    (   is_declared(revisable, Literal)
    ->  shown(not(Literal), Shown),
        format(atom(Advice), 'it holds until it is revised, so leave it out; to revise it, give ~w', [Shown])
    ;   is_declared(unobservable, Literal)
    ->  Advice = 'it is unobservable, so each case has a value of its own for it, and no revision has one'
    ),
    !.
advice(Kind, Literal, Module, Advice) :-
    (   Kind == observable,
        sub_term(Quantity, Literal),
        callable(Quantity),
        is_declared(quantity, Quantity)
    ->  shown(Quantity, Shown),
        format(atom(Advice), '~w is a quantity, and a case gives only its reading, as ~w = Number', [Shown, Shown])
    ;   negation(Literal, Inner),
        Kind == revisable,
        findall(Other, ( declared_candidate(Kind, Inner, Other), may_be_given(Kind, declared, not(Other)) ),
                Candidates),
        nearest(Inner, Candidates, Nearest),
        \+ is_declared(Kind, Inner)
    ->  shown(not(Nearest), Shown),
        format(atom(Advice), 'did you mean ~w?', [Shown])
    ;   negation(Literal, Inner)
    ->  shown(Inner, Shown),
        format(atom(Advice),
               'what is not given is false already, so leave it out; to state that it is false, \c
                declare and give -~w',
               [Shown])
    ;   findall(Other, declared_candidate(Kind, Literal, Other), Candidates),
        nearest(Literal, Candidates, Nearest)
    ->  shown(Nearest, Shown),
        format(atom(Advice), 'did you mean ~w?', [Shown])
    ;   format(atom(Advice), 'declare it with ~w/1 in the module ~q', [Kind, Module])
    ).
