:- module(lamarck_clashes, [ground_clashes/2]).
:- use_module('../core', []).
:- use_module(body).
:- use_module(classes).
:- use_module(inputs).
:- use_module(reading).
:- use_module(translation).

/** <module> Finding the clashes that no constraint reaches

A literal is paired with its opposite as soon as it has a ground rule. So all clashes
between `p` and `-p` are found by enumerating either side, but a side can be enumerated
only if it binds its own arguments: `-p(X) :- not p(X)` does not. That is decided by
running the clauses abstractly, with `bound` in place of every value. A side that has
to range over the observations given is the second choice, because it makes the
grounding depend on them. If neither side will do, the clauses that do are used.
*/

%!  ground_clashes(+Negative, +Positive) is det.

ground_clashes(Negative, Positive) :-
    (   '$member'(Range, [closed, open]),
        '$member'(Side, [Negative, Positive]),
        predicate_literal(Side, Goal, _),
        enumerable(Side, Goal, Range)
    ->  reach(Side, Goal)
    ;   forall(( '$member'(Side, [Negative, Positive]),
                 parsed_clause(Side, Goal, Tree, Source),
                 \+ \+ ( binds(Tree, open), ground(Goal) )
               ),
               reach_clause(Side, Goal, Tree, Source))
    ).

%!  reach(+Predicate, ?Goal) is det.

reach(Predicate, Goal) :-
    predicate_literal(Predicate, Goal, Literal),
    model_module(Model),
    table_code(Model:Literal, _, _, Code),
    call(Code).

%!  reach_clause(+Predicate, ?Goal, +Tree, +Source) is det.

reach_clause(Predicate, Goal, Tree, Source) :-
    lamarck_core:table_call(0, clause(Source), Table, _),
    lamarck_tabling:reach(2, Table,
                          ( lamarck_translation:run_tree(and(Tree, call(Predicate, Goal)), Source, _),
                            fail
                          ),
                          Goal-Source).

%!  enumerable(+Predicate, @Goal, +Range) is semidet.
%
%   Called with the arguments that Goal has ground, Predicate binds all the others.
%   Range is `open` if observables that are not ground may do so. A recursive call is
%   assumed to.

enumerable(Predicate, Goal, Range) :-
    Goal =.. [Name|Arguments],
    modes(Arguments, Modes),
    Key = enumerable(Predicate, Modes, Range),
    (   noted(Key, Known)
    ->  Known == true
    ;   note(Key, true),
        Call =.. [Name|Modes],
        (   forall(declared_as(Predicate, Kind), declaration_binds(Kind, Predicate, Call, Range)),
            forall(parsed_clause(Predicate, Head, Tree, _),
                   ( Head =.. [_|Parameters],
                     bind_modes(Modes, Parameters),
                     binds(Tree, Range),
                     ground(Head)
                   ))
        ->  true
        ;   note(Key, false),
            fail
        )
    ).

%!  modes(+Arguments:list, -Modes:list) is det.

modes([], []).
modes([Argument|Arguments], [Mode|Modes]) :-
    (   ground(Argument)
    ->  Mode = bound
    ;   true
    ),
    modes(Arguments, Modes).

%!  bind_modes(+Modes:list, +Parameters:list) is det.

bind_modes([], []).
bind_modes([Mode|Modes], [Parameter|Parameters]) :-
    (   Mode == bound
    ->  bind(Parameter)
    ;   true
    ),
    bind_modes(Modes, Parameters).

%!  bind(?Term) is det.

bind(Term) :-
    term_variables(Term, Variables),
    bind_each(Variables).

%!  bind_each(?Variables:list) is det.

bind_each([]).
bind_each([bound|Variables]) :-
    bind_each(Variables).

%!  declaration_binds(+Kind:atom, +Predicate, +Call, +Range) is semidet.

declaration_binds(observable, _, _, open) :-
    !.
declaration_binds(Kind, Predicate, Call, Range) :-
    model_module(Model),
    Call =.. [_|Modes],
    forall(( predicate_literal(Predicate, Goal, Literal),
             declaration_head(Kind, Literal, _, Head),
             definition(Model, Head, Home),
             clause(Home:Head, Body, Source)
           ),
           ( Goal =.. [_|Parameters],
             bind_modes(Modes, Parameters),
             parsed(Home:Body, Source, Tree),
             binds(Tree, Range),
             ground(Goal)
           )).

%!  binds(+Tree, +Range) is semidet.
%
%   Binds what Tree is sure to. Fails if a goal would meet a variable that it cannot bind.

binds(true, _).
binds(cut, _).
binds(and(A, B), Range) :-
    binds(A, Range),
    binds(B, Range).
binds(or(A, B), Range) :-
    term_variables(A-B, Variables),
    findall(Variables, binds(A, Range), [First]),
    findall(Variables, binds(B, Range), [Second]),
    bind_common(Variables, First, Second).
binds(if(_, If, Then, Else), Range) :-
    binds(or(and(If, Then), Else), Range).
binds(committed(Tree), Range) :-
    binds(Tree, Range).
binds(opaque(Tree, _), Range) :-
    binds(Tree, Range).
binds(count(_, _, _), _).
binds(late(Goal), _) :-
    ground(Goal).
binds(meta(Goal, Holes), _) :-
    bind(Goal-Holes).
binds(call(Predicate, Goal), Range) :-
    (   ground(Goal)
    ->  true
    ;   noted(Predicate, plain),
        only_facts(Predicate)
    ->  \+ ( predicate_clause(Predicate, Fact, _, _), \+ ground(Fact) )
    ;   enumerable(Predicate, Goal, Range)
    ),
    bind(Goal).
binds(builtin(_:Goal), _) :-
    (   builtin_needs(Goal, _)
    ->  (   builtin_needs(Goal, Needed),
            ground(Needed)
        ->  bind(Goal)
        ;   Goal = (One = Other),
            ignore(unify_with_occurs_check(One, Other))
        )
    ;   bind(Goal)
    ).

%!  bind_common(+Variables:list, +First:list, +Second:list) is det.

bind_common([], [], []).
bind_common([Variable|Variables], [One|First], [Other|Second]) :-
    (   ground(One-Other)
    ->  Variable = bound
    ;   true
    ),
    bind_common(Variables, First, Second).

%!  builtin_needs(+Goal, -Needed) is nondet.
%
%   Goal makes sense, and binds its variables, if some Needed is ground. Of a built-in
%   that is not listed, it is assumed that one ground argument is enough.

builtin_needs(Goal, Needed) :-
    Goal =.. [Name|Arguments],
    (   memberchk(Name, [ <, >, =<, >=, =:=, =\=, \=, ==, \==, @<, @>, @=<, @>=, dif, var, nonvar,
                          atom, atomic, number, integer, float, string, compound, is_list, ground
                        ])
    ->  Needed = Arguments
    ;   memberchk(Goal, [_ is Needed, between(Low, High, _), member(_, Needed), memberchk(_, Needed)])
    ->  ignore(( Name == between, Needed = Low-High ))
    ;   '$member'(Needed, Arguments)
    ).
