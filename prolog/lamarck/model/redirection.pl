:- module(lamarck_redirection,
          [ redirected/3,               % +Tree, +Source, -Code
            direct/2                    % +Goal, -Code
          ]).
:- use_module(body).
:- use_module(counting, []).
:- use_module(names).
:- use_module(predicates).
:- use_module(reading).

/** <module> Translating goals that Prolog runs

The code is the goal as it was written, except that a call to a static predicate that is
not `plain` goes to the scratch module, also from inside a meta-predicate. This is where a
dependent goal in such a place is refused.
*/

%!  redirected(+Tree, +Source, -Code) is det.

redirected(true, _, true).
redirected(cut, _, !).
redirected(and(A, B), Source, (First, Second)) :-
    redirected(A, Source, First),
    redirected(B, Source, Second).
redirected(or(A, B), Source, ((true, First) ; Second)) :-
    redirected(A, Source, First),
    redirected(B, Source, Second).
redirected(if(Arrow, If, Then, Else), Source, (Guarded ; Second)) :-
    redirected(If, Source, Condition),
    redirected(Then, Source, First),
    redirected(Else, Source, Second),
    Guarded =.. [Arrow, Condition, First].
redirected(committed(Tree), Source, Code) :-
    redirected(Tree, Source, Code).
redirected(opaque(Tree, _), Source, call(Code)) :-
    redirected(Tree, Source, Code).
redirected(count(Test, Tree, Module:Term), Source, Code) :-
    (   Test == none
    ->  redirected(Tree, Source, Goal),
        Code = (\+ Goal)
    ;   fill(hole(Goal, Term, [], Tree), Source),
        Code = lamarck_counting:counted(Test, Module:Goal)
    ).
redirected(builtin(Goal), _, Code) :-
    direct(Goal, Code).
redirected(meta(Goal, Holes), Source, Code) :-
    fill_all(Holes, Source),
    direct(Goal, Code).
redirected(late(Goal), Source, lamarck_translation:late_prolog(Goal, Source)).
redirected(call(Predicate, Goal), Source, Code) :-
    noted(Predicate, Class),
    (   Class == plain
    ->  Predicate = pred(_, Module, _, _),
        direct(Module:Goal, Code)
    ;   Class == missing
    ->  Code = fail
    ;   Class == dependent
    ->  predicate_literal(Predicate, Goal, Literal),
        refuse(permission_error(run, dependent_goal, Literal), Source)
    ;   code_head(prolog, Predicate, Goal, [], Code)
    ).

%!  direct(+Goal, -Code) is det.
%
%   A clause may not name a temporary module, except in an argument.

direct(Module:Goal, Code) :-
    (   module_property(Module, class(temporary))
    ->  Code = call(Module:Goal)
    ;   Code = Module:Goal
    ).

%!  fill_all(+Holes:list, +Source) is det.

fill_all([], _).
fill_all([Hole|Holes], Source) :-
    fill(Hole, Source),
    fill_all(Holes, Source).

%!  fill(+Hole, +Source) is det.
%
%   A closure that is changed keeps its variables, which bagof/3 looks at.

fill(hole(Argument, Closure, Extra, Tree), Source) :-
    (   tree_use(Tree, Used, _),
        (   Used = late(_)
        ;   Used = call(Predicate, _),
            \+ noted(Predicate, plain)
        )
    ->  helper_head(Closure, [], Helper),
        extended(Helper, Extra, Head),
        \+ \+ ( redirected(Tree, Source, Code),
                add_code((Head :- Code))
              ),
        scratch_module(Scratch),
        Argument = Scratch:Helper
    ;   Argument = Closure
    ).
