:- module(lamarck_binding,
          [ enumerable/2,               % +Predicate, +Range
            clause_enumerable/2,        % @Head, +Tree
            goal_enumerates/2,          % +Tree, @Variables
            bind_as_goal_would/1,       % +Tree
            declarations_enumerate/3,   % +Kind, +Predicate, @Goal
            declarations_cut_short/2,   % +Predicate, @Goal
            assuming/2                  % +Key, :Test
          ]).
:- use_module('../runtime/terms').
:- use_module(body).
:- use_module(builtins).
:- use_module(predicates).
:- use_module(reading).
:- use_module(trees).
:- use_module(library(apply), [include/3, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [append/3, member/2]).

/** <module> Which predicates can list their own instances

A predicate is _enumerable_ if a call with unbound arguments gives, ground, all the answers that
ground calls would. `-p(X) :- not p(X)` is not, and nor is `p(X) :- X \== a, d(X)`. That is decided
by running the clauses abstractly, with `bound` in place of every value: a mode analysis, as in
Debray and Warren, "Automatic mode inference for logic programs" (1988).

A Range says what counts as listing, each more than the one before:

  | `closed`   | only what the program itself lists |
  | `observed` | an observable may range over the observations given |
  | `reached`  | a revisable that starts false may range over the instances that are reached elsewhere |

Under the Range `hopeful`, which is for declarations, a goal fails the test only if it is known to
lose answers.
*/

:- meta_predicate assuming(+, 0).

%!  enumerable(+Predicate, +Range:atom) is semidet.

enumerable(Predicate, Range) :-
    predicate_literal(Predicate, Goal, _),
    call_binds(Predicate, Goal, Range).

%!  clause_enumerable(@Head, +Tree) is semidet.

clause_enumerable(Head, Tree) :-
    \+ \+ ( binds(Tree, Head, reached), ground(Head) ).

%!  goal_enumerates(+Tree, @Variables) is semidet.
%
%   Tree loses no answer by running before the Variables are bound.

goal_enumerates(Tree, Variables) :-
    \+ \+ binds(Tree, Variables, reached).

%!  bind_as_goal_would(+Tree) is semidet.
%
%   As goal_enumerates/2 for all the variables of Tree, and binds those that it is sure to.

bind_as_goal_would(Tree) :-
    binds(Tree, Tree, reached).

%!  declarations_enumerate(+Kind:atom, +Predicate, @Goal) is semidet.
%
%   The declarations list every instance of Goal that is of Kind.

declarations_enumerate(Kind, Predicate, Goal) :-
    goal_modes(Goal, Modes),
    assuming(declarations_bind(Kind, Predicate, Modes), declarations_bind(Kind, Predicate, Modes, closed)).

%!  declarations_cut_short(+Predicate, @Goal) is semidet.
%
%   A declaration of the revisable Goal tests an argument that Goal leaves unbound.

declarations_cut_short(Predicate, Goal) :-
    goal_modes(Goal, Modes),
    \+ assuming(declarations_hope(Predicate, Modes), declarations_bind(revisable, Predicate, Modes, hopeful)).

%!  call_binds(+Predicate, @Goal, +Range:atom) is semidet.
%
%   Given the arguments that Goal has ground, Predicate enumerates the others.

call_binds(Predicate, Goal, Range) :-
    goal_modes(Goal, Modes),
    assuming(binds(Predicate, Modes, Range),
             ( forall(declared_as(Predicate, Kind), declarations_bind(Kind, Predicate, Modes, Range)),
               clauses_bind(Predicate, Modes, Range)
             )).

%!  clauses_bind(+Predicate, +Modes:list, +Range:atom) is semidet.

clauses_bind(Predicate, Modes, Range) :-
    (   only_facts(Predicate)
    ->  (   Range == hopeful
        ->  true
        ;   predicate_head(Predicate, Home:Fact),
            Fact =.. [_|Arguments],
            \+ ( clause(Home:Fact, _),
                 \+ ground(Fact),
                 maplist(bind_if, Modes, Arguments),
                 \+ ground(Fact)
               )
        )
    ;   forall(parsed_clause(Predicate, Head, Tree, _), moded_binds(Modes, Head, Tree, Range))
    ).

%!  assuming(+Key, :Test) is semidet.
%
%   Test holds, if it may assume that it does. The result is kept under Key. A success may rest
%   on an assumption that then fails, so it is good only until the next failure.

assuming(Key, Test) :-
    (   noted(failures, Failures)
    ->  true
    ;   Failures = 0
    ),
    (   noted(assumed(Key), Known),
        memberchk(Known, [false, Failures])
    ->  Known \== false
    ;   note(assumed(Key), Failures),
        call(Test)
    ->  true
    ;   note(assumed(Key), false),
        next_number(failures, Next),
        note(failures, Next),
        fail
    ).

%!  declarations_bind(+Kind:atom, +Predicate, +Modes:list, +Range:atom) is semidet.

declarations_bind(Kind, Predicate, Modes, Range) :-
    (   ( Range == reached, \+ must_be_listed(Kind, Predicate) ; Kind-Range == observable-observed )
    ->  true
    ;   forall(( predicate_literal(Predicate, Goal, Literal),
                 declaration_clause(Kind, Literal, _, Body, Source)
               ),
               ( parsed(Body, Source, Tree),
                 moded_binds(Modes, Goal, Tree, Range)
               ))
    ).

%!  moded_binds(+Modes:list, +Head, +Tree, +Range:atom) is semidet.

moded_binds(Modes, Head, Tree, Range) :-
    Head =.. [_|Parameters],
    maplist(bind_if, Modes, Parameters),
    binds(Tree, Head, Range),
    (   Range == hopeful
    ->  true
    ;   ground(Head)
    ).

%!  goal_modes(@Goal, -Modes:list(oneof([bound, free]))) is det.

goal_modes(Goal, Modes) :-
    Goal =.. [_|Arguments],
    maplist(argument_mode, Arguments, Modes).

%!  argument_mode(@Argument, -Mode:atom) is det.

argument_mode(Argument, Mode) :-
    (   ground(Argument)
    ->  Mode = bound
    ;   Mode = free
    ).

%!  bind_if(+Mode:atom, ?Parameter) is det.

bind_if(free, _).
bind_if(bound, Parameter) :-
    bind(Parameter).

%!  bind(?Term) is det.

bind(Term) :-
    term_variables(Term, Variables),
    maplist(=(bound), Variables).

%!  binds(+Tree, @Head, +Range:atom) is semidet.
%
%   Binds what Tree is sure to. Fails if a goal could answer otherwise were Head ground. A goal
%   that shares no variable with Head could not, whatever it is, and is taken to bind its own: if
%   it does not, that shows when the answer is not ground.

binds(true, _, _).
binds(cut, _, _).
binds(undefined, _, _).
binds(and(A, B), Head, Range) :-
    conjuncts(and(A, B), Goals),
    each_binds(Goals, [], Head, Range).
binds(or(A, B), Head, Range) :-
    term_variables(A-B, Variables),
    findall(Variables, binds(A, Head, Range), [First]),
    findall(Variables, binds(B, Head, Range), [Second]),
    maplist(bind_common, Variables, First, Second).
binds(if(Arrow, If, Term, Then, Else), Head, Range) :-
    (   shares_variable(If, Head)
    ->  alternatives(if(Arrow, If, Term, Then, Else), Head, One, Other),
        binds(or(One, Other), Head, Range)
    ;   binds(or(and(If, Then), Else), Head, Range)
    ).
binds(committed(Tree, _), Head, _) :-
    apart(Tree, Head).
binds(opaque(Tree, _), Head, Range) :-
    binds(Tree, Head, Range).
binds(not(_, _, Term), Head, _) :-
    \+ shares_variable(Term, Head).
binds(entry(Variables, _), Head, _) :-
    \+ shares_variable(Variables, Head).
binds(first(Choice, _, _), Head, _) :-
    \+ shares_variable(Choice, Head).
binds(count(Test, _, Term), Head, _) :-
    \+ shares_variable(Test-Term, Head).
binds(tally(Test, _, Term), Head, _) :-
    \+ shares_variable(Test-Term, Head).
binds(forall(_, Each, _, Term), Head, _) :-
    \+ shares_variable(Each-Term, Head).
binds(each(Lists, Elements, Closure, Tree), Head, Range) :-
    (   apart(Lists-Closure, Head)
    ->  true
    ;   member(List, Lists),
        is_list(List)
    ->  \+ \+ ( binds(Tree, Head-Elements, Range), ground(Elements) ),
        bind(Lists)
    ).
binds(late_if(Arrow, Term, Then, Else), Head, Range) :-
    binds(if(Arrow, late(Term), Term, Then, Else), Head, Range).
binds(late(Goal), Head, Range) :-
    unknown(Goal, Head, Range).
binds(meta(Module:Goal, Holes), Head, Range) :-
    functor(Goal, Name, _),
    (   Holes == []
    ->  binds(builtin(Module:Goal), Head, Range)
    ;   memberchk(Name, [findall, aggregate_all, aggregate, bagof, setof, once, ignore])
    ->  \+ shares_variable(Holes, Head),
        bind(Goal)
    ;   Goal =.. [maplist, _|Lists],
        Holes = [hole(_, Closure, Elements, Tree)],
        binds(each(Lists, Elements, Closure, Tree), Head, Range)
    ->  true
    ;   Goal =.. [>>, Lambda, _|Values],
        Holes = [hole(_, _, [], Tree)],
        lambda_parts(Lambda, _, Parameters),
        \+ \+ ( Parameters = Values, binds(Tree, Head, Range), ground(Values) )
    ->  bind(Values)
    ;   unknown(Goal-Holes, Head, Range)
    ).
binds(call(Predicate, Goal), Head, Range) :-
    (   shares_variable(Goal, Head)
    ->  call_binds(Predicate, Goal, Range)
    ;   true
    ),
    bind(Goal).
binds(builtin(_:Goal), Head, Range) :-
    (   builtin_needs(Goal, Needed),
        ground(Needed)
    ->  bind(Goal)
    ;   Goal = (One = Other)
    ->  ignore(unify_with_occurs_check(One, Other))
    ;   builtin_needs(Goal, _)
    ->  \+ shares_variable(Goal, Head),
        ( Goal = dif(_, _) -> true ; bind(Goal) )
    ;   unknown(Goal, Head, Range)
    ).

%!  each_binds(+Goals:list, +Waiting:list, @Head, +Range:atom) is semidet.
%
%   This follows ordering.pl. A goal that waits for its variables needs them only at the end, and
%   one in a branch is followed there by the rest.

each_binds([], Waiting, Head, Range) :-
    forall(member(Goal, Waiting), binds(Goal, Head, Range)).
each_binds([Goal|Goals], Waiting, Head, Range) :-
    (   binds(Goal, Head, Range)
    ->  each_binds(Goals, Waiting, Head, Range)
    ;   waits(Goal, Head)
    ->  each_binds(Goals, [Goal|Waiting], Head, Range)
    ;   Goals \== [],
        alternatives(Goal, Head, One, Other),
        append(Goals, Waiting, Rest),
        conjunction_tree(Rest, After),
        binds(or(and(One, After), and(Other, After)), Head, Range)
    ).

%!  waits(+Goal, @Head) is semidet.
%
%   Goal would wait for each variable that it shares with Head.

waits(not(Waiting, Tree, _), _) :-
    ( Waiting == always ; Waiting == if_dependent, calls_dependent(Tree) ),
    !.
waits(count(_, _, _), _).
waits(tally(_, _, _), _).
waits(forall(Each, Term, Tree, _), Head) :-
    calls_dependent(and(Each, Tree)),
    term_variables(Term, Ranging),
    \+ maplist(occurs_in(Head), Ranging).
waits(call(Predicate, Goal), Head) :-
    forall(( arg(Place, Goal, Argument), shares_variable(Argument, Head) ),
           discovered(waits(Predicate, Place, negation))).
waits(meta(_:Goal, [hole(_, _, Elements, Tree)]), _) :-
    functor(Goal, maplist, _),
    calls_dependent(Tree),
    ( Tree = meta(_, [hole(_, _, _, Body)]) -> waits(Body, Body) ; waits(Tree, Elements) ).

%!  alternatives(+Goal, @Head, -One, -Other) is semidet.
%
%   Goal is a disjunction, or is read as one (unfolding.pl).

alternatives(or(One, Other), _, One, Other).
alternatives(if(_, If, Term, Then, Else), Head, and(If, Then), and(not(always, If, Term), Else)) :-
    calls_dependent(If),
    term_variables(Term, Variables),
    include(occurs_in(Head), Variables, Shared),
    \+ ( tree_use(Else, Used, positive), shares_variable(Used, Shared) ).

%!  unknown(?Goal, @Head, +Range:atom) is semidet.

unknown(Goal, Head, Range) :-
    (   Range == hopeful
    ->  bind(Goal)
    ;   apart(Goal, Head)
    ).

%!  apart(?Goal, @Head) is semidet.

apart(Goal, Head) :-
    \+ shares_variable(Goal, Head),
    bind(Goal).

%!  bind_common(?Variable, @One, @Other) is det.

bind_common(Variable, One, Other) :-
    (   ground(One-Other)
    ->  Variable = bound
    ;   true
    ).
