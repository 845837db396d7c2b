:- module(lamarck_trees,
          [ tree_use/3,                 % +Tree, -Used, -Place
            subtree/3,                  % +Tree, -Subtree, -Role
            map_subtrees/3,             % :Goal, +Tree, -Mapped
            conjuncts/2,                % +Tree, -Goals
            conjunction_tree/2          % +Goals, -Tree
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).

/** <module> Clause bodies as trees

In a tree every goal has been resolved. A Term is a goal as it was written, with its module, and
names the atom that may come to stand for it. body.pl makes these nodes:

  | and(A, B), or(A, B), `true`, `cut` | |
  | if(Arrow, C, Term, Then, Else) | Arrow is `->` or `*->`, and Term is the condition C |
  | committed(A, Cut)         | A stands before a cut, which is the `next` goal or comes `later` |
  | opaque(A, Term)           | A has a cut that must not prune the clause |
  | not(Waiting, A, Term)     | Waiting says which variables are bound first (waiting.pl) |
  | count(Test, A, Term)      | Test is at_least(K), at_most(K) or exactly(K) |
  | tally(Test, Items, Term)  | a count of the goals in the list Term; an item is A-ItsTerm |
  | tally(compare, Items, Term) | a comparison of the model's numbers; the items are `numeric-none`, and the goals of its sums |
  | forall(A, TermA, B, TermB) | |
  | call(Predicate, Goal)     | a predicate of the user |
  | builtin(Module:Goal)      | any other, if it takes no goals |
  | meta(Module:Goal, Holes)  | each is hole(Argument, Closure, Extra, A) |
  | `undefined`               | |
  | late(Module:Goal)         | a goal that is not known until it is run |

A hole is a variable Argument of a meta-predicate, for a Closure that with the Extra arguments is
the goal A. Two later passes add nodes:

  | each(Lists, Elements, Closure, A) | maplist/N over a dependent goal (unfolding.pl) |
  | late_if(Arrow, Term, Then, Else)  | the condition is not known until it is run (unfolding.pl) |
  | entry(Variables, Copies)   | keeps the Variables of a condition as they are before it (unfolding.pl) |
  | first(Choice, A, Term)     | no earlier answer of that condition holds; A is over the Copies (unfolding.pl) |
  | guard(Variables, A, Site)  | A runs as written if the Variables are ground (waiting.pl) |
*/

:- meta_predicate map_subtrees(3, +, -).

%!  parts(?Tree, ?Parts:list, ?Like, ?LikeParts:list) is semidet.
%
%   Parts has Role-Subtree for each part of an inner node. Like is the same node with other
%   subtrees, LikeParts. A Role is one of:
%
%     - `positive`: a conjunct or a branch
%     - grounded(Signs): it has an atom of its own, on which the node depends with these Signs
%     - `prolog`: Prolog needs a plain yes or no

parts(and(A, B), [positive-A, positive-B], and(C, D), [C, D]).
parts(or(A, B), [positive-A, positive-B], or(C, D), [C, D]).
parts(if(Arrow, A, Term, B, C), [prolog-A, positive-B, positive-C], if(Arrow, D, Term, E, F), [D, E, F]).
parts(late_if(Arrow, Term, A, B), [positive-A, positive-B], late_if(Arrow, Term, C, D), [C, D]).
parts(committed(A, Cut), [prolog-A], committed(B, Cut), [B]).
parts(opaque(A, Term), [positive-A], opaque(B, Term), [B]).
parts(guard(Variables, A, Site), [positive-A], guard(Variables, B, Site), [B]).
parts(each(Lists, Elements, Closure, A), [positive-A], each(Lists, Elements, Closure, B), [B]).
parts(not(Waiting, A, Term), [grounded([-])-A], not(Waiting, B, Term), [B]).
parts(first(Choice, A, Term), [grounded([-])-A], first(Choice, B, Term), [B]).
parts(count(Test, A, Term), [grounded(Signs)-A], count(Test, B, Term), [B]) :-
    count_signs(Test, Signs).
parts(forall(A, First, B, Second), [grounded([-])-A, grounded([+])-B], forall(C, First, D, Second), [C, D]).
parts(tally(Test, Items, Term), Parts, tally(Test, Others, Term), Trees) :-
    count_signs(Test, Signs),
    item_parts(Items, grounded(Signs), Parts, Others, Trees).
parts(meta(Goal, Holes), Parts, meta(Goal, Others), Trees) :-
    hole_parts(Holes, Parts, Others, Trees).

%!  count_signs(+Test, -Signs:list(atom)) is det.

count_signs(at_least(_), [+]).
count_signs(at_most(_), [-]).
count_signs(exactly(_), [+, -]).
count_signs(compare, [+, -]).

%!  item_parts(+Items:list(pair), +Role, -Parts:list(pair), -Like:list(pair), -Trees:list) is det.

item_parts([], _, [], [], []).
item_parts([Tree-Term|Items], Role, [Role-Tree|Parts], [Other-Term|Like], [Other|Trees]) :-
    item_parts(Items, Role, Parts, Like, Trees).

%!  hole_parts(+Holes:list, -Parts:list(pair), -Like:list, -Trees:list) is det.

hole_parts([], [], [], []).
hole_parts([hole(Argument, Closure, Extra, Tree)|Holes], [prolog-Tree|Parts],
           [hole(Argument, Closure, Extra, Other)|Like], [Other|Trees]) :-
    hole_parts(Holes, Parts, Like, Trees).

%!  subtree(+Tree, -Subtree, -Role) is nondet.
%
%   Subtree is a direct part of Tree, with a Role as in parts/4.

subtree(Tree, Subtree, Role) :-
    parts(Tree, Parts, _, _),
    member(Role-Subtree, Parts).

%!  map_subtrees(:Goal, +Tree, -Mapped) is det.
%
%   Mapped is Tree with each direct part replaced, by call(Goal, Role, Subtree, New).

map_subtrees(Goal, Tree, Mapped) :-
    (   parts(Tree, Parts, Like, Trees)
    ->  maplist(map_part(Goal), Parts, Trees),
        Mapped = Like
    ;   Mapped = Tree
    ).

%!  map_part(:Goal, +Part:pair, -Mapped) is det.

map_part(Goal, Role-Tree, Mapped) :-
    call(Goal, Role, Tree, Mapped).

%!  tree_use(+Tree, -Used, -Place:atom) is nondet.
%
%   Used is a leaf, `guard`, or builtin(Goal) for a meta-predicate. Place is `positive`,
%   `grounded` (under a negation, a count or forall/2) or `prolog`.

tree_use(Tree, Used, Place) :-
    use(Tree, positive, Used, Place).

%!  use(+Tree, +Outer:atom, -Used, -Place:atom) is nondet.

use(Tree, Outer, Used, Place) :-
    (   parts(Tree, Parts, _, _)
    ->  (   own_use(Tree, Used),
            Place = Outer
        ;   member(Role-Subtree, Parts),
            inner_place(Role, Outer, Inner),
            use(Subtree, Inner, Used, Place)
        )
    ;   Used = Tree,
        Place = Outer
    ).

%!  own_use(+Tree, -Used) is semidet.

own_use(meta(Goal, _), builtin(Goal)).
own_use(guard(_, _, _), guard).
own_use(late_if(_, Term, _, _), late(Term)).

%!  inner_place(+Role, +Outer:atom, -Inner:atom) is det.

inner_place(positive, Outer, Outer).
inner_place(prolog, _, prolog).
inner_place(grounded(_), Outer, Inner) :-
    (   Outer == prolog
    ->  Inner = prolog
    ;   Inner = grounded
    ).

%!  conjuncts(+Tree, -Goals:list) is det.

conjuncts(Tree, Goals) :-
    conjuncts(Tree, Goals, []).

%!  conjuncts(+Tree, -Goals:list, ?Tail:list) is det.

conjuncts(Tree, Goals, Tail) :-
    (   Tree = and(A, B)
    ->  conjuncts(A, Goals, Middle),
        conjuncts(B, Middle, Tail)
    ;   Tree == true
    ->  Goals = Tail
    ;   Goals = [Tree|Tail]
    ).

%!  conjunction_tree(+Goals:list, -Tree) is det.

conjunction_tree([], true).
conjunction_tree([Goal|Goals], Tree) :-
    (   Goals == []
    ->  Tree = Goal
    ;   Tree = and(Goal, Rest),
        conjunction_tree(Goals, Rest)
    ).
