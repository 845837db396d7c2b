:- module(test_tables,
          [ examples/3,                 % +Concept, +Count, -Examples
            shard/2,                    % +Concept, -Examples
            warnings/2                  % :Goal, -Warnings
          ]).
:- use_module(library(lamarck/ranks), [rank/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(random), [maybe/1, random_between/3, random_member/2]).

/** <module> Examples of known concepts, and what is said about them
*/

%!  examples(+Concept, +Count, -Examples:list(dict)) is det.
%
%   The same each time. With noisy(Concept, Share), that share has a random class.

examples(Concept, Count, Examples) :-
    set_random(seed(Count)),
    findall(Example, ( between(1, Count, _), example(Concept, Example) ), Examples).

example(depots, e{x:X, z:Z, depot:Depot, class:Class}) :-
    !,
    example(box, Plain),
    _{x:X, y:Y, z:Z} :< Plain,
    atom_concat(d, Y, Depot),
    (   Z == (?)
    ->  Class = unknown
    ;   Class is Y mod 2
    ).
example(Concept, e{x:X, y:Y, z:Z, colour:Colour, class:Class}) :-
    random_between(0, 99, X),
    random_between(0, 99, Y),
    (   maybe(0.1)
    ->  Z = (?)
    ;   Z is random_float
    ),
    random_member(Colour, [red, green, blue, grey]),
    once(class(Concept, X, Y, Colour, Class)).

class(box, X, _, red, in) :- X > 20, X =< 70.
class(box, _, _, _, out).
class(corners, X, Y, _, in) :- ( X > 60, Y > 60 ; X =< 30, Y =< 30 ).
class(corners, _, _, _, out).
class(rare, X, _, blue, rare) :- X > 95.
class(rare, _, Y, _, Class) :- ( Y > 50 -> Class = high ; Class = low ).
class(diagonal, X, Y, _, Class) :- ( X > Y -> Class = in ; Class = out ).
class(bands, X, _, _, Band) :- Band is X // 5.
class(noisy(Concept, Share), X, Y, Colour, Class) :-
    (   maybe(Share)
    ->  random_member(Class, [in, out])
    ;   class(Concept, X, Y, Colour, Class)
    ).

%!  shard(+Concept, -Examples:list(dict)) is det.
%
%   This rank's part of 2,000 examples. The first rank has only the lowest values of x, so it
%   has no example of the class `rare`.

shard(Concept, Own) :-
    rank(Rank, Ranks),
    examples(Concept, 2000, Examples),
    findall(Example,
            ( member(Example, Examples), get_dict(x, Example, X), X * Ranks // 100 =:= Rank ),
            Own).

%!  warnings(:Goal, -Warnings:list) is semidet.
%
%   Warnings are those of the pack, which are not printed.

:- meta_predicate warnings(0, -).
:- dynamic listening/0, heard/1.
:- multifile user:message_hook/3.

user:message_hook(lamarck(Warning), warning, [_|_]) :-
    listening,
    assertz(heard(Warning)).

warnings(Goal, Warnings) :-
    setup_call_cleanup(assertz(listening), Goal, retractall(listening)),
    findall(Warning, retract(heard(Warning)), Warnings).
