:- module(lamarck_counting,
          [ counted/2,                  % +Test, :Goal
            check_count/3               % +Test, @Branches, @Goal
          ]).
:- use_module(errors, []).
:- autoload(library(error), [must_be/2]).
:- use_module(library(apply), [include/3]).
:- use_module(library(lists), [nth1/3]).

/** <module> Counting the instances of a Prolog goal

A Test is at_least(K), at_most(K) or exactly(K).
*/

:- meta_predicate counted(+, :).

%!  counted(+Test, :Goal) is semidet.
%
%   Goal, or the list of goals, is run only until Test is decided.

counted(Test, Qualified) :-
    strip_module(Qualified, Module, Goal),
    (   nonvar(Goal),
        ( Goal == [] ; Goal = [_|_] )
    ->  must_be(list, Goal),
        passes(Test, Place, ( nth1(Place, Goal, Item), \+ \+ Module:Item ))
    ;   term_variables(Goal, Variables),
        check_count(Test, [Variables], Goal),
        passes(Test, Variables, Qualified)
    ).

%!  check_count(+Test, @Branches:list(list), @Goal) is det.
%
%   The instances of Goal are those of the variables of its Branches. If they are ground it has at
%   most one, and to compare that with more is a mistake. So is asking for at most one of a
%   disjunction. Two branches that are ground would count as one in the same way.

check_count(Test, Branches, Goal) :-
    (   include(ground, Branches, Ground),
        ( Ground == Branches ; Ground = [_, _|_] ),
        bound(Test, Name, Bound),
        (   Bound > 1
        ;   Bound =:= 1,
            Name \== at_least,
            subsumes_term((_ ; _), Goal)
        )
    ->  Count =.. [Name, Bound, Goal],
        throw(error(domain_error(count, Count), _))
    ;   true
    ).

%!  bound(+Test, -Name:atom, -Bound:integer) is det.

bound(Test, Name, Bound) :-
    Test =.. [Name, Expression],
    Bound is Expression,
    (   integer(Bound)
    ->  true
    ;   throw(error(type_error(integer, Expression), context(Name/2, _)))
    ).

%!  passes(+Test, ?Instance, +Goal) is semidet.

passes(Test, Instance, Goal) :-
    bound(Test, Name, Bound),
    (   Name == at_least
    ->  count_up_to(Bound, Instance, Goal, Count),
        Count >= Bound
    ;   count_up_to(Bound + 1, Instance, Goal, Count),
        (   Name == at_most
        ->  Count =< Bound
        ;   Count =:= Bound
        )
    ).

%!  count_up_to(+Limit, ?Instance, +Goal, -Count:integer) is det.

count_up_to(Limit, _, _, 0) :-
    Limit =< 0,
    !.
count_up_to(Limit, Instance, Goal, Count) :-
    setup_call_cleanup(trie_new(Seen),
                       ( ignore(\+ ( call(Goal),
                                     trie_insert(Seen, Instance),
                                     trie_property(Seen, value_count(Size)),
                                     Size >= Limit
                                   )),
                         trie_property(Seen, value_count(Count))
                       ),
                       trie_destroy(Seen)).
