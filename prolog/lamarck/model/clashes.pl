:- module(lamarck_clashes, [ground_clashes/2]).
:- use_module(binding).
:- use_module(body).
:- use_module(classes).
:- use_module(predicates).
:- use_module(reading).
:- use_module(tabling).
:- use_module(translation).

/** <module> Finding the clashes that no constraint reaches

A literal is paired with its opposite as soon as it has a ground rule. So all clashes
between `p` and `-p` are found by enumerating either side, if that is enumerable
(binding.pl). A side that has to range over the observations given is the second choice,
because it makes the grounding depend on them. If neither side will do, the clauses that
do are used.
*/

%!  ground_clashes(+Negative, +Positive) is det.

ground_clashes(Negative, Positive) :-
    (   only_facts(Positive),
        \+ declared_as(Positive, _)
    ->  Sides = [Positive, Negative]
    ;   Sides = [Negative, Positive]
    ),
    (   '$member'(Range, [closed, open]),
        '$member'(Side, Sides),
        enumerable(Side, Range)
    ->  predicate_literal(Side, _, Literal),
        ground_goal(Literal, _)
    ;   forall(( '$member'(Side, Sides),
                 parsed_clause(Side, Goal, Tree, Source),
                 clause_enumerable(Goal, Tree)
               ),
               reach_clause(Side, Goal, Tree, Source))
    ).

%!  reach_clause(+Predicate, ?Goal, +Tree, +Source) is det.

reach_clause(Predicate, Goal, Tree, Source) :-
    call_mode(dependent, Mode),
    lamarck_tabling:reach(Mode, '$clause'(Source), _,
                          ( lamarck_translation:run_tree(and(Tree, call(Predicate, Goal)), Source, _),
                            fail
                          ),
                          Source).
