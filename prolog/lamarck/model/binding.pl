:- module(lamarck_binding,
          [ enumerable/2,               % +Predicate, +Range
            clause_enumerable/2,        % +Head, +Tree
            declarations_enumerable/2,  % +Kind, +Predicate
            assuming/2                  % +Key, :Test
          ]).
:- use_module(body).
:- use_module(classes).
:- use_module(inputs).
:- use_module(predicates).
:- use_module(reading).

/** <module> Which predicates can list their own instances

A predicate is enumerable if a call with unbound arguments gives, ground, all the answers
that ground calls would. `-p(X) :- not p(X)` is not, and nor is `p(X) :- X \\== a, d(X)`.
That is decided by running the clauses abstractly, with `bound` in place of every value.

A Range is `closed`, or `open` if an observable may bind its arguments to the observations
given. The predicates asked about must have their classes.
*/

:- meta_predicate assuming(+, 0).

%!  enumerable(+Predicate, +Range) is semidet.

enumerable(Predicate, Range) :-
    predicate_literal(Predicate, Goal, _),
    call_binds(Predicate, Goal, Range).

%!  clause_enumerable(+Head, +Tree) is semidet.

clause_enumerable(Head, Tree) :-
    \+ \+ clause_binds(Head, Tree, open).

%!  declarations_enumerable(+Kind:atom, +Predicate) is semidet.

declarations_enumerable(Kind, Predicate) :-
    Predicate = pred(_, _, _, Arity),
    length(Modes, Arity),
    declarations_bind(Kind, Predicate, Modes, closed).

%!  call_binds(+Predicate, @Goal, +Range) is semidet.
%
%   Given the arguments that Goal has ground, Predicate enumerates the others.

call_binds(Predicate, Goal, Range) :-
    Goal =.. [_|Arguments],
    modes(Arguments, Modes),
    assuming(binds(Predicate, Modes, Range),
             ( forall(declared_as(Predicate, Kind), declarations_bind(Kind, Predicate, Modes, Range)),
               forall(parsed_clause(Predicate, Head, Tree, _), moded_binds(Modes, Head, Tree, Range))
             )).

%!  assuming(+Key, :Test) is semidet.
%
%   Test holds, if it may assume that it does. The result is noted under Key. A success
%   may rest on an assumption that then fails, so it is good only until the next failure.

assuming(Key, Test) :-
    (   noted(failures, Failures)
    ->  true
    ;   Failures = 0
    ),
    (   noted(Key, Known),
        memberchk(Known, [false, Failures])
    ->  Known \== false
    ;   note(Key, Failures),
        call(Test)
    ->  true
    ;   note(Key, false),
        Next is Failures + 1,
        note(failures, Next),
        fail
    ).

%!  declarations_bind(+Kind:atom, +Predicate, +Modes:list, +Range) is semidet.

declarations_bind(observable, _, _, open) :-
    !.
declarations_bind(Kind, Predicate, Modes, Range) :-
    model_module(Model),
    forall(( predicate_literal(Predicate, Goal, Literal),
             declaration_head(Kind, Literal, _, Head),
             definition(Model, Head, Home),
             clause(Home:Head, Body, Source)
           ),
           ( parsed(Home:Body, Source, Tree),
             moded_binds(Modes, Goal, Tree, Range)
           )).

%!  moded_binds(+Modes:list, +Head, +Tree, +Range) is semidet.

moded_binds(Modes, Head, Tree, Range) :-
    Head =.. [_|Parameters],
    bind_modes(Modes, Parameters),
    clause_binds(Head, Tree, Range).

%!  clause_binds(+Head, +Tree, +Range) is semidet.

clause_binds(Head, Tree, Range) :-
    binds(Tree, Head, Range),
    ground(Head).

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

%!  binds(+Tree, +Head, +Range) is semidet.
%
%   Binds what Tree is sure to. Fails if a goal would meet a variable that it cannot bind,
%   or would answer otherwise if Head were ground.

binds(true, _, _).
binds(cut, _, _).
binds(and(A, B), Head, Range) :-
    binds(A, Head, Range),
    binds(B, Head, Range).
binds(or(A, B), Head, Range) :-
    term_variables(A-B, Variables),
    findall(Variables, binds(A, Head, Range), [First]),
    findall(Variables, binds(B, Head, Range), [Second]),
    bind_common(Variables, First, Second).
binds(if(_, If, Then, Else), Head, Range) :-
    apart(If, Head),
    binds(or(and(If, Then), Else), Head, Range).
binds(committed(Tree), Head, Range) :-
    apart(Tree, Head),
    binds(Tree, Head, Range).
binds(opaque(Tree, _), Head, Range) :-
    binds(Tree, Head, Range).
binds(count(_, _, Term), Head, _) :-
    apart(Term, Head).
binds(late(Goal), _, _) :-
    ground(Goal).
binds(meta(Goal, Holes), Head, _) :-
    apart(Holes, Head),
    bind(Goal-Holes).
binds(call(Predicate, Goal), _, Range) :-
    (   ground(Goal)
    ->  true
    ;   noted(Predicate, plain),
        only_facts(Predicate)
    ->  \+ ( predicate_clause(Predicate, Fact, _, _), \+ ground(Fact) )
    ;   call_binds(Predicate, Goal, Range)
    ),
    bind(Goal).
binds(builtin(_:Goal), _, _) :-
    (   builtin_needs(Goal, Needed),
        ground(Needed)
    ->  bind(Goal)
    ;   Goal = (One = Other)
    ->  ignore(unify_with_occurs_check(One, Other))
    ;   atom(Goal)
    ).

%!  apart(@Term, @Head) is semidet.

apart(Term, Head) :-
    term_variables(Head, Before),
    \+ \+ ( bind(Term), term_variables(Before, After), After == Before ).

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
                          atom, atomic, number, integer, float, string, compound, is_list, ground,
                          memberchk
                        ])
    ->  Needed = Arguments
    ;   Goal = between(Low, High, _)
    ->  Needed = Low-High
    ;   memberchk(Goal, [_ is Needed, member(_, Needed)])
    ->  true
    ;   '$member'(Needed, Arguments)
    ).
