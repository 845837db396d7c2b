:- module(lamarck_unfolding, [unfolded/2]).
:- use_module('../runtime/terms').
:- use_module(body, [lambda_parts/3]).
:- use_module(predicates, [calls_dependent/1]).
:- use_module(trees).
:- use_module(waiting, [offered/3]).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(lists), [append/3, same_length/2]).

/** <module> Reading Prolog's control over dependent goals as logic

  | `( C -> T ; E )`, also with `*->` | `C, T ; not C, E` |
  | maplist(G, List, ...)             | the conjunction of G for each element |
  | `Parameters>>G`, called           | G, with its variables renamed as library(yall) does |

Where all their goals are static they stay Prolog, and commit as it does.
*/

%!  unfolded(+Tree, -Unfolded) is det.
%
%   Tree is the body of a dependent rule, whose predicates have their classes.

unfolded(Tree, Unfolded) :-
    (   unfolding(Tree, Logic)
    ->  map_subtrees(unfolded_part, Logic, Unfolded)
    ;   map_subtrees(unfolded_part, Tree, Unfolded)
    ).

%!  unfolded_part(+Role, +Part, -Unfolded) is det.

unfolded_part(Role, Part, Unfolded) :-
    (   Role == prolog
    ->  Unfolded = Part
    ;   unfolded(Part, Unfolded)
    ).

%!  unfolding(+Tree, -Logic) is semidet.

unfolding(if(Arrow, If, Term, Then, Else), Logic) :-
    If \= committed(_, later),
    (   calls_dependent(If)
    ->  conditional(If, Term, Then, Else, Logic)
    ;   tree_use(If, late(_), _)
    ->  Logic = late_if(Arrow, Term, Then, Else)
    ).
unfolding(meta(_:Goal, [hole(_, Closure, Extra, Tree)]), Logic) :-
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

%!  conditional(+If, +Term, +Then, +Else, -Logic) is det.
%
%   A variable of the condition that Else binds, as in `( value(X) -> true ; X = 0 )`, belongs to
%   the negation, and so is not bound first.

conditional(If, Term, Then, Else, Logic) :-
    (   tree_use(If, cut, _)
    ->  Condition = opaque(If, Term)
    ;   Condition = If
    ),
    (   subsumes_term(builtin(_:fail), Else)
    ->  Logic = and(Condition, Then)
    ;   term_variables(Term, Variables),
        offered(Else, dependent, Offered),
        exclude(occurs_in(Offered), Variables, Awaited),
        Logic = or(and(Condition, Then), and(not(only(Awaited), If, Term), Else))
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
