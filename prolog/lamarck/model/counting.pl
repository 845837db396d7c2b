:- module(lamarck_counting, [counted/2]).

/** <module> Counting the instances of a Prolog goal */

:- meta_predicate counted(+, 0).

%!  counted(+Test, :Goal) is semidet.
%
%   Test is at_least(K), at_most(K) or exactly(K). Goal is run only until that is decided.

counted(Test, Goal) :-
    Test =.. [Name, Bound],
    Limit is Bound,
    (   integer(Limit)
    ->  true
    ;   throw(error(type_error(integer, Bound), context(Name/2, _)))
    ),
    (   Name == at_least
    ->  count_up_to(Limit, Goal, Count),
        Count >= Limit
    ;   count_up_to(Limit + 1, Goal, Count),
        (   Name == at_most
        ->  Count =< Limit
        ;   Count =:= Limit
        )
    ).

%!  count_up_to(+Limit, :Goal, -Count:integer) is det.

count_up_to(Limit, _, 0) :-
    Limit =< 0,
    !.
count_up_to(Limit, Goal, Count) :-
    term_variables(Goal, Variables),
    setup_call_cleanup(trie_new(Seen),
                       ( ignore(\+ ( call(Goal),
                                     trie_insert(Seen, Variables),
                                     trie_property(Seen, value_count(Size)),
                                     Size >= Limit
                                   )),
                         trie_property(Seen, value_count(Count))
                       ),
                       trie_destroy(Seen)).
