:- module(lamarck_undeclared, [check_declared/4]).
:- use_module('../runtime/suggestions').
:- use_module('../runtime/terms').
:- use_module(declarations).
:- use_module(inputs, [declared/2]).
:- use_module(spelling, [declared_candidate/3]).
:- use_module(library(lists), [member/2]).

/** <module> Refusing an observation or a revisable that the model does not declare */

%!  check_declared(+Literals:list, +Kind:atom, +Module:atom, +Origin) is det.
%
%   Origin is that of a model of Module, as in cache.pl.

check_declared([], _, _, _) :-
    !.
check_declared(Literals, Kind, Module, origin(_, Discoveries, Declarations)) :-
    (   (   Declarations == none
        ->  with_declarations(Module, Discoveries, undeclared(Literals, Literal, declared(Kind, Literal)))
        ;   undeclared(Literals, Literal, directly_declared(Declarations, Kind, Literal, _))
        )
    ->  (   ground(Literal)
        ->  with_declarations(Module, Discoveries, advice(Kind, Literal, Module, Advice)),
            throw(error(existence_error(Kind, Literal), context(_, Advice)))
        ;   shown(Literal, Shown),
            format(atom(Advice), 'the ~w ~w must be ground', [Kind, Shown]),
            throw(error(instantiation_error, context(_, Advice)))
        )
    ;   true
    ).

%!  undeclared(+Literals:list, -Literal, +Test) is nondet.

undeclared(Literals, Literal, Test) :-
    member(Literal, Literals),
    \+ ( ground(Literal), Test ).

%!  advice(+Kind:atom, +Literal, +Module:atom, -Advice:atom) is det.

advice(Kind, Literal, Module, Advice) :-
    (   ( Literal = not(Inner) ; Literal = (\+ Inner) )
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
