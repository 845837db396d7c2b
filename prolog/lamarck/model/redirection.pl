:- module(lamarck_redirection,
          [ redirected/3,               % +Tree, +Source, -Code
            redirected_body/3,          % +Tree, +Source, -Code
            condition/4,                % +Arrow, +If, +Source, -Code
            direct/2,                   % +Goal, -Code
            count_check/4               % +Test, +Tree, +Term, -Code
          ]).
:- use_module(body, [extended/3]).
:- use_module(builtins, [builtin_runs_apart/1]).
:- use_module(classes).
:- use_module(counting, []).
:- use_module(names).
:- use_module(ordering, [site_number/3]).
:- use_module(predicates).
:- use_module(reading).
:- use_module(recursion, []).
:- use_module(trees).
:- use_module(waiting, [offered/3]).
:- use_module(library(apply), [maplist/2, maplist/3]).

/** <module> Translating goals that Prolog runs

The code is the goal as it was written, except that a call to a static predicate that is not `plain`
goes to the scratch module, also from inside a meta-predicate, and is told what its caller demands
of it (recursion.pl). This is where a dependent goal in such a place is refused.

The code calls late_prolog/2 and replan/5 in the scratch module, which translation.pl puts there.
*/

%!  redirected_body(+Tree, +Source, -Code) is det.
%
%   Tree is the body of a static clause. Its side effects can tell each answer of each goal.

redirected_body(Tree, Source, Code) :-
    redirected(Tree, Source, Plain),
    (   has_effects(Tree)
    ->  demanding(all, Tree, Plain, Code)
    ;   Code = Plain
    ).

%!  has_effects(+Tree) is semidet.

has_effects(Tree) :-
    ( tree_has_trait(Tree, stateful) -> true ; tree_has_trait(Tree, writes) ).

%!  redirected(+Tree, +Source, -Code) is det.

redirected(true, _, true).
redirected(cut, _, !).
redirected(undefined, _, throw(error(permission_error(run, undefined_goal, undefined), _))).
redirected(and(A, B), Source, (First, Second)) :-
    redirected(A, Source, First),
    redirected(B, Source, Second).
redirected(or(A, B), Source, ((true, First) ; Second)) :-
    redirected(A, Source, First),
    redirected(B, Source, Second).
redirected(if(Arrow, If, _, Then, Else), Source, (Guarded ; Second)) :-
    condition(Arrow, If, Source, Condition),
    redirected(Then, Source, First),
    redirected(Else, Source, Second),
    Guarded =.. [Arrow, Condition, First].
redirected(committed(Tree, Cut), Source, Code) :-
    redirected(Tree, Source, Plain),
    ( Cut == next -> Demand = first ; Demand = prefix ),
    demanding(Demand, Tree, Plain, Code).
redirected(opaque(Tree, _), Source, call(Code)) :-
    redirected(Tree, Source, Code).
redirected(guard(Unbound, Tree, Site), Source,
           ( ground(Unbound) -> Code ; replan(Number, prolog(Source), Variables, [], []) )) :-
    site_number(Site, Number, Variables),
    redirected(Tree, Source, Code).
redirected(not(_, Tree, _), Source, \+ Code) :-
    redirected(Tree, Source, Plain),
    demanding(some, Tree, Plain, Code).
redirected(forall(Each, Term, Tree, _), Source, Code) :-
    redirected(not(always, and(Each, not(always, Tree, _)), Term), Source, Code).
redirected(count(Test, Tree, Module:Term), Source, (Check, Code)) :-
    count_check(Test, Tree, Term, Check),
    fill(Source, hole(Goal, Term, [], Tree)),
    demanding(set, Tree, lamarck_counting:counted(Test, Module:Goal), Code).
redirected(tally(Test, Items, Term), Source, Code) :-
    ( Test == compare -> Term = _:Goal, refuse(permission_error(run, dependent_goal, Goal), Source) ; true ),
    maplist(item_goal(Source), Items, Goals),
    demanding(set, tally(Test, Items, Term), lamarck_counting:counted(Test, Goals), Code).
redirected(builtin(Goal), _, Code) :-
    direct(Goal, Code).
redirected(meta(Skeleton, Holes), Source, Code) :-
    maplist(arg(1), Holes, Arguments),
    copy_term(Arguments, Skeleton-Holes, _, Goal-Own),      % Holes may be translated again
    (   builtin_runs_apart(Goal)
    ->  maplist(fill_as_written(Source), Own)
    ;   maplist(fill(Source), Own)
    ),
    direct(Goal, Plain),
    (   meta_demand(Goal, Demand)
    ->  demanding(Demand, meta(Skeleton, Holes), Plain, Code)
    ;   Code = Plain
    ).
redirected(late(Goal), Source, late_prolog(Goal, Source)).
redirected(call(Predicate, Goal), Source, Code) :-
    predicate_class(Predicate, Class),
    Predicate = pred(_, Module, Name, Arity),
    (   Class == plain
    ->  direct(Module:Goal, Code)
    ;   Class == missing                % until the model asserts a clause
    ->  Code = (current_predicate(Module:Name/Arity), call(Module:Goal))
    ;   Class == dependent
    ->  predicate_literal(Predicate, Goal, Literal),
        refuse(permission_error(run, dependent_goal, Literal), Source)
    ;   code_head(prolog, Predicate, Goal, [], Code)
    ).

%!  condition(+Arrow:atom, +If, +Source, -Code) is det.

condition(Arrow, If, Source, Code) :-
    ( If = committed(Tree, later) -> true ; Tree = If ),
    (   Arrow == (->)
    ->  redirected(committed(Tree, next), Source, Code)
    ;   redirected(Tree, Source, Code)
    ).

%!  item_goal(+Source, +Item:pair, -Goal) is det.

item_goal(Source, Tree-Term, Goal) :-
    fill(Source, hole(Goal, Term, [], Tree)).

%!  count_check(+Test, +Tree, @Term, -Code) is det.
%
%   Code throws if the goal Term has no variable left to count over, and Test needs one.

count_check(Test, Tree, Term, lamarck_counting:check_count(Test, Branches, Term)) :-
    phrase(branch_variables(Tree), Branches).

%!  branch_variables(+Tree)// is det.
%
%   For each branch of a disjunction, or else for the whole, the variables that it may bind.

branch_variables(or(A, B)) -->
    !,
    branch_variables(A),
    branch_variables(B).
branch_variables(Tree) -->
    { offered(Tree, dependent, Variables) },
    [Variables].

%!  meta_demand(+Goal, -Demand:atom) is semidet.
%
%   Fails if the meta-predicate passes on the demand of its own caller.

meta_demand(_:Goal, Demand) :-
    functor(Goal, Name, _),
    \+ memberchk(Name, [maplist, foldl, catch, >>, /]),
    (   (   Name == setof
        ;   Goal = aggregate_all(Operation, _, _),
            nonvar(Operation),
            memberchk(Operation, [set(_), max(_), min(_)])
        )
    ->  Demand = set
    ;   memberchk(Name, [once, ignore, include, exclude, partition, convlist, distinct, with_output_to])
    ->  Demand = first
    ;   memberchk(Name, [limit, offset, call_nth, findnsols])
    ->  Demand = prefix
    ;   Demand = all
    ).

%!  demanding(+Demand:atom, +Tree, +Plain, -Code) is det.
%
%   Code runs Plain, the code of Tree, under the Demand, if any goal of Tree could care.

demanding(Demand, Tree, Plain, Code) :-
    (   is_redirected(Tree)
    ->  (   memberchk(Demand, [set, some, first]),
            has_effects(Tree)
        ->  ( Demand == first -> Stricter = prefix ; Stricter = all )
        ;   Stricter = Demand
        ),
        Code = (lamarck_recursion:demand(Stricter, Outer), Plain, lamarck_recursion:restore(Outer))
    ;   Code = Plain
    ).

%!  is_redirected(+Tree) is semidet.
%
%   The code of Tree is not the goal as it was written.

is_redirected(Tree) :-
    tree_use(Tree, Used, _),
    (   Used = call(Predicate, _)
    ->  \+ predicate_class(Predicate, plain)
    ;   memberchk(Used, [late(_), guard, undefined, numeric])
    ),
    !.

%!  direct(+Goal, -Code) is det.
%
%   A clause may not name a temporary module, except in an argument.

direct(Module:Goal, Code) :-
    (   module_property(Module, class(temporary))
    ->  Code = call(Module:Goal)
    ;   Code = Module:Goal
    ).

%!  fill(+Source, +Hole) is det.
%
%   A closure that is changed keeps its variables, which bagof/3 looks at.

fill(Source, hole(Argument, Closure, Extra, Tree)) :-
    (   is_redirected(Tree)
    ->  helper_head(Closure, [], Helper),
        extended(Helper, Extra, Head),
        redirected(Tree, Source, Code),
        add_code((Head :- Code)),
        scratch_module(Scratch),
        Argument = Scratch:Helper
    ;   Argument = Closure
    ).

%!  fill_as_written(+Source, +Hole) is det.
%
%   The goal is translated only so that a dependent one is refused.

fill_as_written(Source, hole(Closure, Closure, _, Tree)) :-
    \+ \+ redirected(Tree, Source, _).
