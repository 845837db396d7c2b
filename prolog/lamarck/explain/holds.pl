:- module(lamarck_holds, [literal_holds/3, objective/3]).
:- use_module('../runtime/core', []).
:- use_module('../model/model').
:- use_module('../runtime/deadline').
:- use_module('../runtime/options').
:- use_module('../model/numeric_goals', [numeric_comparison/1]).
:- use_module('../model/vocabulary', [model_vocabulary/2]).
:- use_module('../search/task', [settings_request/3, model_problem/4]).
:- autoload(ranges, [quantity_holds/3]).
:- use_module(library(lists), [member/2, nth0/3]).

/** <module> Asking what is true in a model, or in the models of all its minimal revisions */

lamarck_options:option(in, oneof([every, some]), none).

lamarck_options:accepts(holds/2, [ observe, revision, revise_to, tolerate, in, cases, minimal=none,
                                   time_limit ]).

%!  literal_holds(+Module:atom, ?Literal, +Options:list) is nondet.
%
%   As holds/2.

literal_holds(Module, Literal, Options) :-
    checked_options(holds/2, Options, Untimed),
    with_deadline(Untimed, Settings),
    (   nonvar(Literal),
        ( Literal = not(Inner) ; Literal = (\+ Inner) )
    ->  objective(Inner, holds/2, Objective),
        Negated = true
    ;   objective(Literal, holds/2, Objective),
        Negated = false
    ),
    ( get_dict(in, Settings, none) -> forall(member(Key, [cases, minimal, time_limit]), needs_in(Key, Settings)) ; true ),
    (   asks_for_quantity(Objective)
    ->  (   Negated == true
        ->  throw(error(domain_error(literal, Literal),
                        context(holds/2, 'ask with a comparison, as in value(Quantity) =\\= Number')))
        ;   quantity_holds(Module, Objective, Settings)
        )
    ;   get_dict(in, Settings, none)
    ->  holds_as_given(Negated, Module, Objective, Settings)
    ;   holds_when_revised(Negated, Module, Objective, Settings)
    ).

%!  asks_for_quantity(@Literal) is semidet.

asks_for_quantity(Literal) :-
    (   subsumes_term(_ = _, Literal)
    ->  arg(1, Literal, Quantity)
    ;   subsumes_term(between(_, _, _), Literal),
        arg(3, Literal, Quantity)
    ),
    \+ number(Quantity).

%!  needs_in(+Key:atom, +Settings:dict) is det.

needs_in(Key, Settings) :-
    (   get_dict(Key, Settings, Value),
        \+ memberchk(Value, [none, 1.0Inf])
    ->  Option =.. [Key, Value],
        throw(error(domain_error(option, Option), context(holds/2, 'it goes with in(every) or in(some)')))
    ;   true
    ).

%!  objective(@Term, +Predicate, -Literal) is det.

objective(Term, Predicate, Literal) :-
    must_be_acyclic(Term, Predicate),
    (   nonvar(Term),
        Term = -(Inner),
        nonvar(Inner),
        Inner = -(Twice)
    ->  objective(Twice, Predicate, Literal)
    ;   nonvar(Term),
        ( \+ callable(Term) ; Term = [_|_] ; compound(Term), \+ arg(_, Term, _) ; auxiliary(Term) ),
        \+ numeric_comparison(Term)
    ->  throw(error(type_error(literal, Term),
                    context(Predicate,
                            'give L, -L, not L or false; name any other goal by a rule')))
    ;   Literal = Term
    ).

%!  instances(+Module:atom, ?Literal, +Request:dict, -Model, +Goal) is nondet.
%
%   Literal is each instance, in standard order, that Goal gives it in a Model of it. An unbound one
%   ranges over what the constraints reach and the vocabulary.

instances(Module, Literal, Request, Model, Goal) :-
    (   ( var(Literal) ; Literal = -(Positive), var(Positive) )
    ->  model_vocabulary(Module, Patterns),
        Queries = [_|Patterns]
    ;   Queries = [Literal]
    ),
    findall(Literal,
            ( member(Query, Queries),
              put_dict(query, Request, Query, Asked),
              with_model(Module, Asked, Model, ( Literal = Query, Goal ))
            ),
            Found),
    sort(Found, Instances),
    member(Literal, Instances).

%!  holds_as_given(+Negated:boolean, +Module:atom, ?Literal, +Settings:dict) is nondet.

holds_as_given(Negated, Module, Literal, Settings) :-
    settings_cases(Settings, Cases),
    put_dict(cases, Settings, Cases, Request),
    (   Negated == true
    ->  \+ instances(Module, Literal, Request, Model, valued(Model, Request, possible, Literal))
    ;   instances(Module, Literal, Request, Model, valued(Model, Request, proved, Literal))
    ).

%!  valued(+Model, +Request:dict, +Value:oneof([proved, possible]), ?Literal) is nondet.

valued(Model, Request, Value, Literal) :-
    _{cases:[Observations], revision:Revision} :< Request,
    ( Revision == none -> Chromosome = 0 ; model_chromosome(Model, Revision, Chromosome) ),
    model_values(Model, Chromosome, Observations, Proved, Possible),
    ( Value == proved -> Bits = Proved ; Bits = Possible ),
    model_atom(Model, Literal, Atom),
    getbit(Bits, Atom) =:= 1.

%!  holds_when_revised(+Negated:boolean, +Module:atom, ?Literal, +Settings:dict) is nondet.

holds_when_revised(Negated, Module, Literal, Settings) :-
    settings_cases(Settings, Cases),
    settings_request(Settings, Cases, Plain),
    put_dict(with_constraints, Plain, true, Request),
    (   Negated == false
    ->  instances(Module, Literal, Request, Model, some_instance(Model, Request, Literal))
    ;   ( var(Literal) ; Literal = -(Positive), var(Positive) )
    ->  throw(error(instantiation_error, context(holds/2, 'name the predicate under not')))
    ;   put_dict(query, Request, Literal, Asked),
        once(with_model(Module, Asked, Model, no_instance(Model, Request, Literal)))
    ).

%!  some_instance(+Model, +Request:dict, ?Literal) is nondet.

some_instance(Model, Request, Literal) :-
    findall(Literal-[Number], ( model_atom(Model, Literal, Atom), Number is 2 * Atom ), Pairs),
    findall(Conjunction, member(_-Conjunction, Pairs), Conjunctions),
    Conjunctions \== [],
    holding(Model, Request, Conjunctions, Bits),
    nth0(Index, Pairs, Literal-_),
    getbit(Bits, Index) =:= 1.

%!  no_instance(+Model, +Request:dict, @Literal) is semidet.

no_instance(Model, Request, Literal) :-
    findall(Number, ( model_atom(Model, Literal, Atom), Number is 2 * Atom + 1 ), Conjunction),
    holding(Model, Request, [Conjunction], 1).

%!  holding(+Model, +Request:dict, +Conjunctions:list(list(nonneg)), -Bits:nonneg) is semidet.
%
%   What holds in every revision is what is false in none. Fails if there is no revision.

holding(Model, Request, Conjunctions, Bits) :-
    _{in:Which, minimal:Minimal, cases:Cases, deadline:Deadline} :< Request,
    model_problem(Model, Request, Cases, Problem),
    ( Minimal == cost -> CheapestOnly = true ; CheapestOnly = false ),
    ( Which == some -> Wanted = true ; Wanted = false ),
    seconds_left(Deadline, Seconds),
    lamarck_core:possible_conjunctions(Problem, Conjunctions, CheapestOnly, Wanted, Seconds, Found),
    ( Found == unknown -> out_of_time ; Found \== none ),
    length(Conjunctions, Count),
    ( Which == some -> Bits = Found ; Bits is Found xor ((1 << Count) - 1) ).
