:- module(lamarck_pattern_index,
          [ with_index/2,               % -Index, :Goal
            index_pattern/3,            % +Index, @Pattern, +Value
            index_match/3               % +Index, +Term, -Value
          ]).
:- use_module(library(apply), [foldl/5]).

/** <module> Finding the patterns of which a ground term is an instance

The _shape_ of a pattern has a hole for each of its largest ground subterms: `at(3, _)` and `at(4, _)`
have one shape, and `at(_, 3)` another. Many patterns have few shapes, and a term that fits a shape
fills its holes, which leaves one look-up. An index is a trie of the shapes by their functors, and of
the patterns. Walking a trie of the patterns alone would try each of `at(_, 1)`, `at(_, 2)` and so on.
*/

:- meta_predicate with_index(-, 0).

%!  with_index(-Index, :Goal) is semidet.
%
%   Calls Goal once. Index is empty at first.

with_index(Index, Goal) :-
    setup_call_cleanup(trie_new(Index), once(Goal), trie_destroy(Index)).

%!  index_pattern(+Index, @Pattern, +Value:integer) is semidet.
%
%   Fails if Index has a variant of Pattern.

index_pattern(Index, Pattern, Value) :-
    \+ trie_lookup(Index, pattern(Pattern), _),
    trie_insert(Index, pattern(Pattern), Value),
    functor(Pattern, Name, Arity),
    shape(Pattern, Shape, Holes, []),
    trie_update(Index, shape(Name, Arity, Shape, Holes), 0).

%!  shape(@Pattern, -Shape, -Holes:list, ?Tail:list) is det.

shape(Pattern, Shape, Holes, Tail) :-
    (   var(Pattern)
    ->  Shape = Pattern,
        Holes = Tail
    ;   ground(Pattern)
    ->  Holes = [Shape|Tail]
    ;   compound_name_arguments(Pattern, Name, Arguments),
        foldl(shape, Arguments, Shapes, Holes, Tail),
        compound_name_arguments(Shape, Name, Shapes)
    ).

%!  index_match(+Index, +Term, -Value:integer) is nondet.
%
%   Value is that of a pattern that matches Term. They come in no fixed order.

index_match(Index, Term, Value) :-
    functor(Term, Name, Arity),
    trie_gen(Index, shape(Name, Arity, Pattern, Holes), _),
    copy_term(Pattern-Holes, Term-Values),
    Holes = Values,
    trie_lookup(Index, pattern(Pattern), Value).
