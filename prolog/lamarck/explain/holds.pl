:- module(lamarck_holds, [literal_holds/3, objective/3]).
:- use_module('../model/model').
:- use_module('../runtime/options').
:- use_module('../model/vocabulary', [model_vocabulary/2]).
:- use_module(library(lists), [member/2]).

/** <module> Asking what is true in a model */

%!  literal_holds(+Module:atom, ?Literal, +Options:list) is nondet.
%
%   As holds/2.

literal_holds(Module, Literal, Options) :-
    checked_options(holds/2, Options, Settings),
    settings_cases(Settings, [Observations]),
    (   nonvar(Literal),
        ( Literal = not(Inner) ; Literal = (\+ Inner) )
    ->  \+ valued(Module, Inner, Settings, Observations, possible)
    ;   valued(Module, Literal, Settings, Observations, proved)
    ).

%!  valued(+Module:atom, ?Literal, +Settings:dict, +Observations:list, +Value) is nondet.
%
%   Literal is `proved` or `possible`. Its instances come in standard order. An unbound one
%   ranges over what the constraints reach and the vocabulary.

valued(Module, Given, Settings, Observations, Value) :-
    objective(Given, holds/2, Literal),
    (   ( var(Literal) ; Literal = -(Goal), var(Goal) )
    ->  model_vocabulary(Module, Patterns),
        Queries = [_|Patterns]
    ;   Queries = [Literal]
    ),
    findall(Literal,
            ( member(Query, Queries),
              put_dict(_{cases: [Observations], query: Query}, Settings, Request),
              with_model(Module, Request, Model,
                         ( Literal = Query,
                           instance(Model, Settings, Observations, Value, Literal)
                         ))
            ),
            Found),
    sort(Found, Instances),
    member(Literal, Instances).

%!  objective(@Term, +Predicate, -Literal) is det.

objective(Term, Predicate, Literal) :-
    must_be_acyclic(Term, Predicate),
    (   nonvar(Term),
        Term = -(Inner),
        nonvar(Inner),
        Inner = -(Twice)
    ->  objective(Twice, Predicate, Literal)
    ;   nonvar(Term),
        ( \+ callable(Term) ; Term = [_|_] ; compound(Term), \+ arg(_, Term, _) ; auxiliary(Term) )
    ->  throw(error(type_error(literal, Term),
                    context(Predicate,
                            'give L, -L, not L or false; name any other goal by a rule')))
    ;   Literal = Term
    ).

%!  instance(+Model, +Settings:dict, +Observations:list, +Value, ?Literal) is nondet.

instance(Model, Settings, Observations, Value, Literal) :-
    (   get_dict(revision, Settings, Revision),
        Revision \== none
    ->  model_chromosome(Model, Revision, Chromosome)
    ;   Chromosome = 0
    ),
    model_values(Model, Chromosome, Observations, Proved, Possible),
    (   Value == proved
    ->  Bits = Proved
    ;   Bits = Possible
    ),
    model_atom(Model, Literal, Atom),
    getbit(Bits, Atom) =:= 1.

lamarck_options:accepts(holds/2, [observe, revision, revise_to]).
