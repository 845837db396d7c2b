:- module(lamarck_waiting,
          [ guarded/4,                  % +Tree, +Scope, +Earlier, -Guarded
            guarded_clause/4,           % +Tree, +Scope, +Earlier, -Guarded
            guarded_parts/4,            % +Goal, +Scope, +Earlier, -Guarded
            awaited/3,                  % +Tree, +Rule, -Awaited
            offered/3,                  % +Tree, +Rule, -Variables
            branches/3,                 % +Tree, -One, -Other
            input_call/3                % +Tree, -Predicate, -Goal
          ]).
:- use_module('../runtime/terms').
:- use_module(binding).
:- use_module(builtins).
:- use_module(predicates).
:- use_module(reading).
:- use_module(trees).
:- use_module(library(apply), [exclude/3, foldl/4, include/3, maplist/2]).
:- use_module(library(pairs), [pairs_values/2]).

/** <module> Finding the goals that may have to wait for a later one

A variable under `not`, or in a revisable or unobservable whose instances are not listed, is bound
first if a later goal binds it. Whether it is still unbound shows only when the clause runs. So this pass leaves the
order alone, and puts a _guard_ around such a goal and the rest of its conjunction: if the variables
are ground, as they nearly always are, the goals run as written. Otherwise ordering.pl is asked.

A goal _awaits_ a variable for a Cause, which is `negation` or `input`, and _offers_ one that it may
bind. A Rule is `dependent` or `static`. In a static one, and wherever Prolog needs a yes or a no,
`\+` and forall/2 are Prolog's, except that they wait for an argument of the clause: a rule of the
model must get from an open call what ground calls would give. Even that is off under the Rule
`prolog`, which holds while a static rule runs for a caller that can tell, such as findall/3.

A Scope is scope(Rule, Head), where Head is Predicate-Goal, or `none` where no caller could bind a
variable. Earlier has the goals that come before, in any shape. The Site of a guard is
site(Goals, Scope, Earlier).
*/

%!  guarded_clause(+Tree, +Scope, +Earlier, -Guarded) is det.
%
%   As guarded/4, for a whole body.

guarded_clause(Tree, Scope, Earlier, Guarded) :-
    (   Scope = scope(static, _-Head)
    ->  marked(Head, positive, Tree, Marked)
    ;   Marked = Tree
    ),
    guarded(Marked, Scope, Earlier, Guarded).

%!  marked(@Head, +Role, +Tree, -Marked) is det.
%
%   Marked says which variables of Head each `\+` and forall/2 of a static body waits for.

marked(Head, Role, Tree, Marked) :-
    (   Role \== positive
    ->  Marked = Tree
    ;   (   Tree = not(if_dependent, Negated, Term)
        ;   Tree = forall(Each, Premise, Goal, Conclusion),
            Negated = and(Each, not(if_dependent, Goal, Conclusion)),
            Term = system:(Premise, \+ Conclusion),
            \+ ( tree_use(Goal, Used, _), may_be_undefined(Used) )
        ),
        term_variables(Term, Variables),
        include(occurs_in(Head), Variables, [First|Others]),
        looks_up(Negated)
    ->  Marked = not(arguments([First|Others]), Negated, Term)
    ;   map_subtrees(marked(Head), Tree, Marked)
    ).

%!  may_be_undefined(+Used) is semidet.
%
%   Over such a goal forall/2 is more than a double negation. A class that is a number is still open.

may_be_undefined(undefined).
may_be_undefined(call(Predicate, _)) :-
    predicate_class(Predicate, Class),
    ( Class = loose(_) -> true ; integer(Class) ).

%!  looks_up(+Tree) is semidet.
%
%   Tree asks about values, and not whether a variable has one.

looks_up(Tree) :-
    tree_use(Tree, Used, _),
    memberchk(Used, [call(_, _), builtin(_:(_ = _)), builtin(_:member(_, _)), builtin(_:memberchk(_, _))]),
    !.

%!  guarded(+Tree, +Scope, +Earlier, -Guarded) is det.

guarded(Tree, Scope, Earlier, Guarded) :-
    conjuncts(Tree, Goals),
    guarded_goals(Goals, Scope, Earlier, Guarded).

%!  guarded_goals(+Goals:list, +Scope, +Earlier, -Guarded) is det.

guarded_goals([], _, _, true).
guarded_goals([Goal|Rest], Scope, Earlier, Guarded) :-
    guarded_parts(Goal, Scope, Earlier, First),
    (   Rest == []
    ->  Both = First
    ;   Both = and(First, Second),
        guarded_goals(Rest, Scope, and(Earlier, Goal), Second)
    ),
    guard_variables(Goal, Rest, Scope, Earlier, Variables),
    (   Variables == []
    ->  Guarded = Both
    ;   Guarded = guard(Variables, Both, site([Goal|Rest], Scope, Earlier))
    ).

%!  guarded_parts(+Goal, +Scope, +Earlier, -Guarded) is det.
%
%   Guards the conjunctions inside Goal, but not Goal itself.

guarded_parts(Goal, Scope, Earlier, Guarded) :-
    (   inner_earlier(Goal, Earlier, Inner)
    ->  map_subtrees(guarded_part(Goal, Scope, Inner), Goal, Guarded)
    ;   Guarded = Goal
    ).

%!  inner_earlier(+Goal, +Earlier, -Inner) is semidet.
%
%   Inner is what comes before the parts of Goal. Fails for a negation or count of one literal,
%   which is tabled as it stands.

inner_earlier(Goal, Earlier, Inner) :-
    \+ memberchk(Goal, [not(_, call(_, _), _), count(_, call(_, _), _), first(_, call(_, _), _)]),
    (   ( Goal = if(_, First, _, _, _) ; Goal = forall(First, _, _, _) )
    ->  Inner = and(Earlier, met(First))
    ;   ( Goal = each(_, Elements, _, _) ; Goal = late_if(_, Elements, _, _) )
    ->  Inner = and(Earlier, met(Elements))
    ;   Inner = Earlier
    ).

%!  guarded_part(+Goal, +Scope, +Earlier, +Role, +Part, -Guarded) is det.

guarded_part(Goal, scope(Rule, Head), Earlier, Role, Part, Guarded) :-
    (   Role == positive,
        Goal \= each(_, _, _, _)
    ->  Scope = scope(Rule, Head)
    ;   Goal = committed(_, _)
    ->  Scope = scope(static, Head)
    ;   Role == prolog
    ->  Scope = scope(static, none)
    ;   Scope = scope(Rule, none)
    ),
    guarded(Part, Scope, Earlier, Guarded).

%!  guard_variables(+Goal, +Rest:list, +Scope, +Earlier, -Variables:list) is det.

guard_variables(Goal, Rest, scope(Rule, Head), Earlier, Variables) :-
    (   input_call(Goal, Predicate, Input),
        \+ ground(Input),
        predicate_literal(Predicate, General, _),
        (   declarations_cut_short(Predicate, General)
        ;   term_variables(Input, Own),
            without_name(Earlier, Before),
            \+ maplist(occurs_in(Head-Before), Own),
            \+ declarations_enumerate(revisable, Predicate, General)
        )
    ->  term_variables(Input, Variables)
    ;   ( Rest \== [] ; Head \== none, \+ branches(Goal, _, _) ),
        awaited(Goal, Rule, Awaited),
        Awaited \== [],
        \+ tree_use(Goal, cut, positive)
    ->  pairs_values(Awaited, Values),
        term_variables(Values, All),
        include(occurs_in(Head-Earlier-Rest), All, Shared),
        (   Rule == static              % which stays plain Prolog if it is written in order
        ->  offered(Earlier, Rule, Offered),
            exclude(occurs_in(Offered), Shared, Variables)
        ;   Variables = Shared
        )
    ;   Variables = []
    ).

%!  without_name(+Earlier, -Goals) is det.
%
%   The name of a constraint may have any of its variables, and binds none.

without_name(Earlier, Goals) :-
    (   Earlier = and(First, Last)
    ->  Goals = and(Rest, Last),
        without_name(First, Rest)
    ;   subsumes_term(met(false(_)), Earlier)
    ->  Goals = true
    ;   Goals = Earlier
    ).

%!  input_call(+Tree, -Predicate, -Goal) is semidet.
%
%   Tree calls, negates or counts one literal that may be a revisable.

input_call(Tree, Predicate, Goal) :-
    Call = call(Predicate, Goal),
    memberchk(Tree, [Call, not(_, Call, _), count(_, Call, _)]),
    once(declared_as(Predicate, revisable)).

%!  awaited(+Tree, +Rule:atom, -Awaited:list(pair)) is det.
%
%   Awaited has Cause-Term for terms, none ground, whose variables Tree awaits.

awaited(Tree, Rule, Awaited) :-
    phrase(awaits(Tree, Rule), Awaited).

%!  awaits(+Tree, +Rule:atom)// is det.

awaits(not(arguments(Arguments), _, _), Rule) -->
    !,
    { Rule == prolog -> Unbound = [] ; include(var, Arguments, Unbound) },
    await(negation, Unbound).
awaits(not(Waiting, _, Term), Rule) -->
    !,
    (   { Waiting = only(Variables) }
    ->  await(negation, Variables)
    ;   { Waiting == always ; Rule == dependent }
    ->  await(negation, Term)
    ;   []
    ).
awaits(first(choice(_, Fixed, _), _, _), _) -->
    !,
    await(negation, Fixed).
awaits(count(Test, _, Term), _) -->
    !,
    await(negation, Test-Term).
awaits(tally(Test, _, Term), _) -->
    !,
    await(negation, Test-Term).
awaits(forall(_, Each, _, Term), Rule) -->
    !,
    ( { Rule == dependent } -> await(negation, Each-Term) ; [] ).
awaits(call(Predicate, Goal), Rule) -->
    !,
    ( { chosen_as(Predicate, _) } -> await(input, Goal) ; [] ),
    { findall(Place-Cause, waits(Predicate, Rule, Place, Cause), Found),
      sort(Found, Places)
    },
    foldl(await_argument(Goal), Places).
awaits(each(Lists, _, Closure, Tree), Rule) -->
    !,
    { awaited(Tree, Rule, Inner),
      conjuncts(Tree, Goals),
      include(subsumes_term(call(_, _)), Goals, Calls),
      exclude(is_input_call, Calls, Generators),
      conjunction_tree(Generators, Generating),
      offered(Generating, Rule, Offered)
    },
    foldl(await_outside(Lists-Closure, Offered), Inner).
awaits(and(A, B), Rule) -->
    !,
    awaits(A, Rule),
    awaits(B, Rule).
awaits(Tree, Rule) -->
    (   { branches(Tree, A, B) }
    ->  awaits(and(A, B), Rule)
    ;   []
    ).

%!  waits(+Predicate, +Rule:atom, -Place:positive_integer, -Cause:atom) is nondet.
%
%   The discovery has the cause `test` if the negation is only Prolog's, in a static rule.

waits(Predicate, Rule, Place, Cause) :-
    discovered(waits(Predicate, Place, Found)),
    (   Found == test
    ->  Rule \== prolog,
        Cause = negation
    ;   Cause = Found
    ).

%!  is_input_call(+Tree) is semidet.

is_input_call(Tree) :-
    input_call(Tree, _, _).

%!  branches(+Tree, -One, -Other) is semidet.

branches(or(A, B), A, B).
branches(if(_, _, _, A, B), A, B).
branches(late_if(_, _, A, B), A, B).

%!  await(+Cause:atom, @Term)// is det.

await(Cause, Term) -->
    (   { ground(Term) }
    ->  []
    ;   [Cause-Term]
    ).

%!  await_argument(+Goal, +Place:pair)// is det.

await_argument(Goal, Place-Cause) -->
    { arg(Place, Goal, Argument) },
    await(Cause, Argument).

%!  await_outside(@Arguments, +Offered:list, +Awaited:pair)// is det.
%
%   What maplist/N awaits, because its goal does. A lambda renames the variables that stand for the
%   elements, so all of them are taken.

await_outside(Arguments, Offered, Cause-Term) -->
    (   { term_variables(Term, Variables),
          exclude(occurs_in(Offered), Variables, [_|_])
        }
    ->  await(Cause, Arguments)
    ;   []
    ).

%!  offered(+Tree, +Rule:atom, -Variables:list) is det.
%
%   The variables that Tree may bind.

offered(Tree, Rule, Variables) :-
    phrase(offers(Tree, Rule), Terms),
    term_variables(Terms, Variables).

%!  offers(+Tree, +Rule:atom)// is det.

offers(and(A, B), Rule) -->
    !,
    offers(A, Rule),
    offers(B, Rule).
offers(if(_, If, _, Then, Else), Rule) -->
    !,
    offers(and(If, and(Then, Else)), Rule).
offers(late_if(_, Term, Then, Else), Rule) -->
    !,
    [Term],
    offers(and(Then, Else), Rule).
offers(Tree, Rule) -->
    { Tree = or(A, B) ; memberchk(Tree, [committed(A, _), opaque(A, _), guard(_, A, _)]), B = true },
    !,
    offers(and(A, B), Rule).
offers(builtin(_:Goal), _) -->
    !,
    (   { builtin_test(Goal), \+ functor(Goal, memberchk, _) }
    ->  []
    ;   { Goal = (Result is _) }
    ->  [Result]
    ;   [Goal]
    ).
offers(Tree, Rule) -->
    { memberchk(Tree, [call(_, Term), late(Term)])
    ; Tree = each(Lists, _, Closure, _), Term = Lists-Closure
    },
    !,
    { awaited(Tree, Rule, Awaited),
      include(subsumes_term(negation-_), Awaited, Negated),
      term_variables(Term, Variables),
      exclude(occurs_in(Negated), Variables, Offered)
    },
    [Offered].
offers(meta(Goal, Holes), _) -->
    !,
    [Goal-Holes].
offers(_, _) -->
    [].
