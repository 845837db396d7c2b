:- module(lamarck_clashes, [ground_clashes/0]).
:- use_module('../runtime/terms').
:- use_module(binding).
:- use_module(body).
:- use_module(builtins).
:- use_module(inputs).
:- use_module(predicates).
:- use_module(reading).
:- use_module(translation).
:- use_module(trees).
:- use_module(library(apply), [maplist/2, maplist/3, partition/4]).
:- use_module(library(lists), [append/2, append/3, member/2, select/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).

/** <module> Finding the clashes that no constraint reaches

A literal is paired with its opposite as soon as it has a ground rule. So all clashes between `p` and
`-p` are found by calling either side with its arguments unbound, if that lists its instances
(binding.pl). A side that has to range over the observations given is the second choice, because it
makes the grounding depend on them.

If neither side will do, each clause is given a _domain_: those goals of its body that list, in some
order, at least the instances of its head. Two clauses that have none may have one together, or may
exclude each other. Otherwise a clash could go unseen, and the model is refused.
*/

%!  ground_clashes is det.

ground_clashes :-
    forall(( negated_predicate(Negative), paired(Negative, Positive) ),
           ( prepare(Negative),
             ground_clashes(Negative, Positive)
           )).

%!  ground_clashes(+Negative, +Positive) is det.

ground_clashes(Negative, Positive) :-
    (   Positive \= pred(_, _, _, 0),
        only_facts(Positive),
        \+ declared_as(Positive, _)
    ->  Sides = [Positive, Negative]
    ;   Sides = [Negative, Positive]
    ),
    (   member(Range, [closed, observed, reached]),
        member(Side, Sides),
        enumerable(Side, Range)
    ->  predicate_literal(Side, Goal, _),
        ground_tree(call(Side, Goal), none)
    ;   maplist(side_clauses, Sides, [One, Other]),
        (   member(Side-Listed-[], [One, Other])
        ->  ground_listed(Side, Listed)
        ;   forall(member(Side-Listed-_, [One, Other]), ground_listed(Side, Listed)),
            One = Side-_-Firsts,
            Other = _-_-Seconds,
            forall(( member(First, Firsts), member(Second, Seconds) ), ground_pair(Side, First, Second))
        )
    ).

%!  side_clauses(+Predicate, -Clauses) is det.
%
%   Clauses is Predicate-Listed-Unlisted. Each is clause(Head, Goals, Source): the Goals of the
%   first kind are a domain, and those of the second are the body. A clause that needs its own head
%   adds no instance, and is left out.

side_clauses(Predicate, Predicate-Listed-Unlisted) :-
    findall(Kind-clause(Head, Goals, Source),
            ( parsed_clause(Predicate, Head, Tree, Source),
              body_goals(Tree, Body),
              \+ ( member(Goal, Body), Goal == call(Predicate, Head) ),
              (   clause_enumerable(Head, Tree)
              ->  Kind-Goals = listed-[Tree]
              ;   domain(Head, Body, Domain)
              ->  Kind-Goals = listed-Domain
              ;   Kind-Goals = unlisted-Body
              )
            ),
            Clauses),
    findall(Clause, member(listed-Clause, Clauses), Listed),
    findall(Clause, member(unlisted-Clause, Clauses), Unlisted).

%!  body_goals(+Tree, -Goals:list) is det.
%
%   The conjuncts of Tree, without its cuts, which only take answers away.

body_goals(Tree, Goals) :-
    (   Tree = and(A, B)
    ->  maplist(body_goals, [A, B], Lists),
        append(Lists, Goals)
    ;   Tree = committed(Inner, _)
    ->  body_goals(Inner, Goals)
    ;   tree_use(Tree, cut, _)
    ->  Goals = []
    ;   Goals = [Tree]
    ).

%!  domain(@Head, +Goals:list, -Domain:list) is semidet.

domain(Head, Goals, Domain) :-
    copy_term(Head-Goals, Abstract-Copies),
    pairs_keys_values(Pairs, Copies, Goals),
    domain_from(Pairs, Abstract, Domain).

%!  domain_from(+Pairs:list(pair), @Head, -Domain:list) is semidet.
%
%   Each goal is paired with a copy that is run abstractly, as Head is.

domain_from(Pairs, Head, Domain) :-
    (   ground(Head)
    ->  Domain = []
    ;   select(Copy-Goal, Pairs, Rest),
        bind_as_goal_would(Copy)
    ->  Domain = [Goal|More],
        domain_from(Rest, Head, More)
    ).

%!  ground_listed(+Predicate, +Clauses:list) is det.
%
%   Grounds the instances of Predicate that the Clauses list, and those that are inputs.

ground_listed(Predicate, Clauses) :-
    forall(member(clause(Head, Domain, Source), Clauses), ground_domain(Predicate, Head, Domain, Source)),
    predicate_literal(Predicate, Goal, _),
    forall(( declared_as(Predicate, Kind), input_instance(Kind, Predicate, Goal, none) ),
           ground_tree(call(Predicate, Goal), none)).

%!  ground_domain(+Predicate, ?Head, +Domain:list, +Source) is det.

ground_domain(Predicate, Head, Domain, Source) :-
    conjunction_tree(Domain, Tree),
    ground_tree(and(Tree, call(Predicate, Head)), Source).

%!  ground_pair(+Predicate, +One, +Other) is det.
%
%   One is a clause of Predicate, and Other one of its opposite.

ground_pair(Predicate, clause(Head, First, Source), clause(OtherHead, Second, _)) :-
    paired(Predicate, Opposite),
    (   \+ unify_with_occurs_check(Head, OtherHead)
    ->  true
    ;   Head = OtherHead,
        append(First, Second, Goals),
        (   exclusive([call(Predicate, Head), call(Opposite, Head)|Goals], Head)
        ->  true
        ;   domain(Head, Goals, Domain)
        ->  ground_domain(Predicate, Head, Domain, Source)
        ;   predicate_literal(Predicate, Head, Literal),
            refuse(unbound(clash(Literal)), Source)
        )
    ).

%!  exclusive(+Goals:list, @Head) is semidet.
%
%   Two of the Goals are each other's negation. Both can hold only where another clash does, which
%   is found in its own right.

exclusive(Goals, Head) :-
    partition(subsumes_term(not(_, _, _)), Goals, Negations, Others),
    member(Goal, Others),
    (   member(not(_, Negated, _), Negations),
        Negated == Goal
    ;   Goal = builtin(_:Test),
        member(builtin(_:Other), Others),
        opposite_tests(Test, Other)
    ),
    term_variables(Goal, Variables),
    maplist(occurs_in(Head), Variables),
    !.
