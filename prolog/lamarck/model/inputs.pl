:- module(lamarck_inputs,
          [ declaration_head/4,         % ?Kind, ?Literal, ?Cost, ?Head
            declared_elsewhere/3,       % +Predicate, -Kind, -Home
            input_code/5                % +Kind, ?Literal, ?Table, ?Caller, -Code
          ]).
:- use_module('../core', []).
:- use_module(predicates).
:- use_module(reading).

/** <module> Grounding revisables and observables

The scratch module answers declared(Kind, Literal, Cost) from the user's declarations,
unless they are listed in the notes. A call that they cannot make ground is open. It ranges over the instances that the
scratch module lists as instance(Kind, Literal), and is noted, so that the grounding
can be done again when there are others.
*/

%!  declaration_head(?Kind:atom, ?Literal, ?Cost, ?Head) is nondet.
%
%   A stated cost comes before the default.

declaration_head(revisable, Literal, Cost, revisable(Literal, Cost)).
declaration_head(revisable, Literal, 1, revisable(Literal)).
declaration_head(observable, Literal, 0, observable(Literal)).

%!  declared_elsewhere(+Predicate, -Kind:atom, -Home:atom) is semidet.
%
%   The module that Predicate comes from declares it, though the model does not.

declared_elsewhere(Predicate, Kind, Home) :-
    predicate_home(Predicate, Home),
    \+ model_module(Home),
    Predicate = pred(_, _, Name, Arity),
    declaration_head(Kind, Literal, _, Head),
    definition(Home, Head, Home),
    clause(Home:Head, _),
    nonvar(Literal),
    functor(Literal, Name, Arity),
    !.

%!  input_code(+Kind:atom, ?Literal, ?Table, ?Caller, -Code) is det.
%
%   Code adds each instance of Literal that is of Kind to Table.

input_code(Kind, Literal, Table, Caller,
           ( (   ground(Literal)
             ->  true
             ;   lamarck_inputs:input_instance(Kind, Literal, Caller)
             ),
             (   Lookup
             ->  lamarck_inputs:add_input(Kind, Table, Literal, Cost)
             )
           )) :-
    literal_predicate(Literal, Predicate, _),
    (   noted(declared(Kind, Predicate), listed)
    ->  Lookup = lamarck_reading:noted(cost(Kind, Literal), Cost)
    ;   Lookup = declared(Kind, Literal, Cost)
    ).

%!  input_instance(+Kind:atom, ?Literal, +Caller) is nondet.

input_instance(Kind, Literal, Caller) :-
    scratch_module(Scratch),
    (   catch(Scratch:declared(Kind, Literal, _), error(instantiation_error, _), true)
    *-> (   ground(Literal)
        ->  true
        ;   note(open(Kind, Literal), needed(Caller)),
            Scratch:instance(Kind, Literal)
        )
    ;   (   noted(open(Kind, Literal), _)
        ->  true
        ;   note(open(Kind, Literal), optional)
        ),
        Scratch:instance(Kind, Literal)
    ).

%!  add_input(+Kind:atom, +Table:integer, +Literal, @Cost) is det.

add_input(Kind, Table, Literal, Cost) :-
    (   (   Kind == observable
        ->  lamarck_core:table_observable(Table, Literal)
        ;   weight(Cost, Literal, Number, Prior),
            lamarck_core:table_revisable(Table, Literal, Number, Prior)
        )
    ->  true
    ;   refuse_declaration(permission_error(observe, revisable, Literal), Literal)
    ).

%!  weight(@Cost, +Literal, -Number:number, -Prior:number) is det.

weight(Cost, _, Cost, 0) :-
    number(Cost),
    Cost >= 0,
    Cost < inf,
    !.
weight(Cost, _, Number, Prior) :-
    nonvar(Cost),
    Cost = prior(Prior),
    number(Prior),
    Prior > 0,
    Prior =< 0.5,
    !,
    Number is max(0.0, log(1 - Prior) - log(Prior)).
weight(Cost, Literal, _, _) :-
    (   ground(Cost)
    ->  refuse_declaration(domain_error(cost, Cost), Literal)
    ;   refuse_declaration(unbound(revisable(Literal, Cost)), Literal)
    ).

%!  refuse_declaration(+Formal, +Literal) is det.

refuse_declaration(Formal, Literal) :-
    model_module(Model),
    (   declaration_head(revisable, Literal, _, Head),
        definition(Model, Head, Home),
        clause(Home:Head, _, Source)
    ->  refuse(Formal, Source)
    ;   refuse(Formal, none)
    ).
