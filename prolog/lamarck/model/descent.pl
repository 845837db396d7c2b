:- module(lamarck_descent, [descends/1]).
:- use_module(body).
:- use_module(reading).

/** <module> Static recursion that needs no table

A recursion that takes an argument apart, or that only counts, never repeats a call.
It runs as Prolog, and so keeps its duplicate answers and takes no space for its calls.
*/

%!  descends(+Members:list(pair)) is semidet.
%
%   Members, each Predicate-Uses, are the open component in classes.pl.

descends(Members) :-
    Members = [pred(_, _, _, Arity)-_|_],
    between(1, Arity, Position),
    (   forall(recursion(Members, Head, Call, First),
               ( ( Position =:= 1 ; First == false ),
                 step(Position, Head, Call, part)
               ))
    ;   counter(Members, Position)
    ),
    !.

%!  counter(+Members:list(pair), +Position:integer) is semidet.
%
%   One predicate, that calls only built-ins and, in one place, itself.

counter([Predicate-Uses], Position) :-
    forall('$member'(Callee-_, Uses), Callee == Predicate),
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

%!  recursion(+Members:list(pair), -Head, -Call, -First:boolean) is nondet.
%
%   A recursive call, after the unifications before it. First says that nothing else is.

recursion(Members, Head, Call, First) :-
    '$member'(Predicate-_, Members),
    parsed_clause(Predicate, Head, Tree, _),
    call_in(Tree, true, Call, First).

%!  call_in(+Tree, +First0:boolean, -Call, -First:boolean) is nondet.

call_in(call(Predicate, Call), First, Call, First) :-
    noted(Predicate, Number),
    integer(Number).
call_in(and(A, B), First0, Call, First) :-
    (   call_in(A, First0, Call, First)
    ;   assume(A),
        call_in(B, false, Call, First)
    ).
call_in(or(A, B), First0, Call, First) :-
    ( call_in(A, First0, Call, First) ; call_in(B, First0, Call, First) ).
call_in(if(_, If, Then, Else), First0, Call, First) :-
    call_in(or(and(If, Then), Else), First0, Call, First).

%!  assume(+Tree) is det.
%
%   Makes the bindings that Tree is sure to. A number one step from N is '$next'(N).

assume(and(A, B)) :-
    !,
    assume(A),
    assume(B).
assume(builtin(_:Goal)) :-
    binding(Goal, Variable, Value),
    unify_with_occurs_check(Variable, Value),
    !.
assume(_).

%!  binding(+Goal, -Variable, -Value) is nondet.

binding(One = Other, One, Other).
binding(Next is Sum, Next, '$next'(Previous)) :-
    nonvar(Sum),
    ( Sum = Previous + Step ; Sum = Previous - Step ),
    integer(Step),
    Step =\= 0.
binding(succ(Next, Previous), Next, '$next'(Previous)).
