:- module(lamarck_unfolding, [unfolded/3]).
:- use_module('../runtime/terms').
:- use_module(body, [lambda_parts/3]).
:- use_module(predicates, [calls_dependent/1]).
:- use_module(trees).
:- use_module(waiting, [offered/3]).
:- use_module(library(apply), [exclude/3, include/3]).
:- use_module(library(lists), [append/3, same_length/2]).

/** <module> Reading Prolog's control over dependent goals as logic

  | `( C -> T ; E )`, also with `*->` | `C, T ; not C, E`, where `->` takes the first answer of C that holds |
  | maplist(G, List, ...)             | the conjunction of G for each element |
  | `Parameters>>G`, called           | G, with its variables renamed as library(yall) does |

Where all their goals are static they stay Prolog, and commit as it does.
*/

%!  unfolded(+Tree, @Outside, -Unfolded) is det.
%
%   Tree is the body of a dependent rule, whose predicates have their classes. Outside has the
%   variables that the rule's caller sees.

unfolded(Tree, Outside, Unfolded) :-
    unfolded(Tree, Outside, true, Unfolded).

%!  unfolded(+Tree, @Outside, +Later, -Unfolded) is det.
%
%   Later is the tree of the goals that follow.

unfolded(and(A, B), Outside, Later, and(First, Second)) :-
    !,
    unfolded(A, Outside, and(B, Later), First),
    unfolded(B, Outside-A, Later, Second).
unfolded(Tree, Outside, Later, Unfolded) :-
    ( unfolding(Tree, Outside, Later, Logic) -> true ; Logic = Tree ),
    (   memberchk(Logic, [count(_, _, _), tally(compare, _, _), forall(_, _, _, _), each(_, _, _, _), first(_, _, _)])
    ->  Seen = Outside-Logic
    ;   Logic = if(_, If, _, _, _)
    ->  Seen = Outside-If
    ;   Seen = Outside
    ),
    (   Logic = and(_, _)
    ->  unfolded(Logic, Seen, Later, Unfolded)
    ;   map_subtrees(unfolded_part(Seen, Later), Logic, Unfolded)
    ).

%!  unfolded_part(@Outside, +Later, +Role, +Part, -Unfolded) is det.

unfolded_part(Outside, Later, Role, Part, Unfolded) :-
    (   Role == prolog
    ->  Unfolded = Part
    ;   unfolded(Part, Outside, Later, Unfolded)
    ).

%!  unfolding(+Tree, @Outside, +Later, -Logic) is semidet.

unfolding(if(Arrow, If, Term, Then, Else), Outside, Later, Logic) :-
    If \= committed(_, later),
    (   calls_dependent(If)
    ->  conditional(if(Arrow, If, Term, Then, Else), Outside, Later, Logic)
    ;   tree_use(If, late(_), _)
    ->  Logic = late_if(Arrow, Term, Then, Else)
    ).
unfolding(meta(_:Goal, [hole(_, Closure, Extra, Tree)]), _, _, Logic) :-
    ( calls_dependent(Tree) -> true ; once(tree_use(Tree, late(_), _)) ),
    Goal =.. [Name, First|Arguments],
    (   Name == maplist
    ->  Logic = each(Arguments, Extra, Closure, Tree)
    ;   Arguments = [_|Values],
        (   Name == (>>)
        ->  lambda_parts(First, Shared, Parameters)
        ;   Name == (/),
            Shared-Parameters = First-[]
        ),
        lambda(Shared, Parameters, Closure, Extra, Tree, Values, Logic)
    ).

%!  conditional(+Tree, @Outside, +Later, -Logic) is det.
%
%   A variable of the condition that Else binds, as in `( value(X) -> true ; X = 0 )`, belongs to
%   the negation, and so is not bound first.

conditional(if(Arrow, If, Term, Then, Else), Outside, Later, Logic) :-
    (   tree_use(If, cut, _)
    ->  Condition = opaque(If, Term)
    ;   Condition = If
    ),
    (   subsumes_term(builtin(_:fail), Else)
    ->  Awaited = [],
        Logic = and(Taken, Then)
    ;   term_variables(Term, Variables),
        offered(Else, dependent, Offered),
        exclude(occurs_in(Offered), Variables, Awaited),
        Logic = or(and(Taken, Then), and(not(only(Awaited), If, Term), Else))
    ),
    (   Arrow == (->)
    ->  offered(Later, dependent, Bindable),
        include(occurs_in(Bindable), Awaited, Fixed),
        committing(Condition, Term, Fixed, Outside-Then-Later, Taken)
    ;   Taken = Condition
    ).

%!  committing(+Condition, +Term, +Fixed:list, @Outside, -Tree) is det.
%
%   Tree has the first answer of Condition that holds, for each value of the variables that are Fixed
%   by being bound first. That matters only if Condition binds one that is seen Outside.

committing(Condition, Term, Fixed, Outside, Tree) :-
    term_variables(Term, All),
    exclude(occurs_in(Fixed), All, Variables),
    offered(Condition, dependent, Offered),
    include(occurs_in(Offered), Variables, Bound),
    include(occurs_in(Outside), Bound, Chosen),
    (   Chosen == []
    ->  Tree = Condition
    ;   copy_term_nat(Fixed-Variables-Chosen-Condition-Term, Fixed-Copies-Open-Again-Named),
        Tree = and(entry(Variables, Copies),
                   and(Condition, first(choice(Term, Fixed, Open), Again, Named)))
    ).

%!  lambda(@Shared, +Parameters:list, @Body, +Extra:list, +Tree, +Values:list, -Logic) is semidet.
%
%   Tree is Body with the Extra arguments. Fails if there are more Parameters than Values.

lambda(Shared, Parameters, Body, Extra, Tree, Values, and(Copy, and(Pass, Renamed))) :-
    term_variables(Shared-Parameters-Body, Old),
    copy_term_nat(Shared-Old-Parameters-Extra-Tree, Shared-New-Own-More-Renamed),
    append(Own, More, Receivers),
    same_length(Receivers, Values),
    term_variables(Shared, Kept),
    Copy = builtin(system:copy_term_nat(Kept-Old, Kept-New)),
    Pass = builtin(system:(Receivers = Values)).
