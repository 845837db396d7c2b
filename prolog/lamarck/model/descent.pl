:- module(lamarck_descent, [descends/2]).
:- use_module(body).
:- use_module(library(lists), [member/2]).

/** <module> Static recursion that needs no table

A recursion that takes an argument apart, or that only counts, never repeats a call.
It runs as Prolog, with no check for loops and no space for its calls.
*/

%!  descends(+Members:list(pair), -When) is semidet.
%
%   Members, each Predicate-Uses, are the open component in classes.pl. When is `always`,
%   or bound(Position) for a left recursion, which may be building that argument instead.

descends(Members, When) :-
    Members = [pred(_, _, _, Arity)-_|_],
    between(1, Arity, Position),
    (   forall(recursion(Members, Head, Call, _), step(Position, Head, Call, part))
    ->  (   recursion(Members, _, _, left)
        ->  When = bound(Position)
        ;   When = always
        )
    ;   counter(Members, Position),
        When = always
    ),
    !.

%!  counter(+Members:list(pair), +Position:integer) is semidet.
%
%   One predicate, that calls only built-ins and, in one place, itself.

counter([Predicate-Uses], Position) :-
    forall(member(Callee-_, Uses), Callee == Predicate),
    findall(Head-Call, recursion([Predicate-Uses], Head, Call, _), [Head-Call]),
    step(Position, Head, Call, count).

%!  step(+Position:integer, +Head, +Call, +Kind) is semidet.

step(Position, Head, Call, Kind) :-
    compound(Head),
    compound(Call),
    arg(Position, Head, From),
    arg(Position, Call, To),
    (   Kind == count
    ->  nonvar(To),
        To = '$next'(Previous),
        Previous == From
    ;   proper_part(To, From)
    ).

%!  proper_part(@Part, @Term) is semidet.

proper_part(Part, Term) :-
    compound(Term),
    Term \= '$next'(_),
    arg(_, Term, Argument),
    ( Argument == Part ; proper_part(Part, Argument) ),
    !.

%!  recursion(+Members:list(pair), -Head, -Call, -Place) is nondet.
%
%   A recursive call, after the unifications before it. Place is `alone` in its body,
%   `left` of all other goals, or `later`.

recursion(Members, Head, Call, Place) :-
    member(Predicate-_, Members),
    parsed_clause(Predicate, Head, Tree, _),
    call_in(Tree, alone, Callee-Call, Place),
    memberchk(Callee-_, Members).

%!  call_in(+Tree, +Outer, -Call:pair, -Place) is nondet.

call_in(call(Predicate, Goal), Place, Predicate-Goal, Place).
call_in(and(A, B), Outer, Call, Place) :-
    (   ( Outer == later -> Inner = later ; Inner = left ),
        call_in(A, Inner, Call, Place)
    ;   bind_surely(A),
        call_in(B, later, Call, Place)
    ).
call_in(or(A, B), Outer, Call, Place) :-
    ( call_in(A, Outer, Call, Place) ; call_in(B, Outer, Call, Place) ).
call_in(if(_, If, _, Then, Else), Outer, Call, Place) :-
    call_in(or(and(If, Then), Else), Outer, Call, Place).

%!  bind_surely(+Tree) is det.
%
%   Makes the bindings that Tree is sure to. A number one step from N is '$next'(N).

bind_surely(and(A, B)) :-
    !,
    bind_surely(A),
    bind_surely(B).
bind_surely(builtin(_:Goal)) :-
    binding(Goal, Variable, Value),
    unify_with_occurs_check(Variable, Value),
    !.
bind_surely(_).

%!  binding(+Goal, -Variable, -Value) is nondet.

binding(One = Other, One, Other).
binding(Next is Sum, Next, '$next'(Previous)) :-
    nonvar(Sum),
    ( Sum = Previous + Step ; Sum = Previous - Step ),
    integer(Step),
    Step =\= 0.
binding(succ(Next, Previous), Next, '$next'(Previous)).
