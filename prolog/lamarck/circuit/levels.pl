:- module(lamarck_circuit_levels,
          [ cell_levels/4               % +Cell, +Width, +Radix, -Levels
          ]).
:- use_module(library(apply), [exclude/3, foldl/4, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).

/** <module> The values that a cell of a log gives

A _level_ is 0, 1 or `x`.
*/

%!  cell_levels(+Cell:atomic, +Width:positive_integer, +Radix, -Levels:list) is semidet.
%
%   Levels are those of Width nets, the leftmost first. Radix is that of a number that does not state
%   its own, or `none`: 10 might then be two, ten or sixteen, so only a digit for each net will do.

cell_levels(Cell, Width, Radix, Levels) :-
    length(Levels, Width),
    downcase_atom(Cell, Text),
    (   word_level(Text, Level),
        ( Width == 1 ; Level == x )
    ->  maplist(=(Level), Levels)
    ;   Width == 1,
        atomic_list_concat(Parts, ',', Text),
        atomic_list_concat(Parts, '.', Decimal),
        atom_number(Decimal, Number),
        member(Level, [0, 1]),
        Number =:= Level
    ->  Levels = [Level]
    ;   atom_chars(Text, All),
        exclude(==('_'), All, Chars),
        (   memberchk(Radix, [none, 2]),
            maplist(word_level, Chars, Levels)
        ->  true
        ;   stated_radix(Chars, Radix, Own, Digits)
        ->  number_levels(Own, Digits, Levels)
        ;   Radix \== none
        ->  number_levels(Radix, Chars, Levels)
        ;   Chars = [_]
        ->  number_levels(2, Chars, Levels)
        )
    ).

%!  word_level(+Word:atom, -Level) is semidet.

word_level('0', 0).
word_level('1', 1).
word_level(l, 0).
word_level(h, 1).
word_level(x, x).
word_level(z, x).
word_level(-, x).
word_level(?, x).
word_level(false, 0).
word_level(true, 1).

%!  stated_radix(+Chars:list(char), +Default, -Radix:integer, -Digits:list(char)) is semidet.
%
%   As in Verilog or in C. But in hexadecimal 0b is two digits, and in binary so is 0x.

stated_radix(Chars, Default, Radix, Digits) :-
    (   append(Size, ['\'', Letter|Digits], Chars)
    ->  forall(member(Char, Size), char_type(Char, digit)),
        memberchk(Letter-Radix, [b-2, o-8, d-10, h-16])
    ;   Chars = ['0', Letter|Digits],
        Digits \== [],
        memberchk(Letter-Radix, [b-2, x-16]),
        Letter-Default \== b-16,
        Letter-Default \== x-2
    ).

%!  number_levels(+Radix:integer, +Digits:list(char), ?Levels:list) is semidet.
%
%   Levels has its length already. Fails if the number does not fit.

number_levels(Radix, Digits, Levels) :-
    Digits \== [],
    foldl(add_digit(Radix), Digits, 0-0, Value-Unknown),
    length(Levels, Width),
    Value >> Width =:= 0,
    foldl(bit_level(Value, Unknown), Levels, Width, _).

%!  add_digit(+Radix:integer, +Digit:char, +Before:pair, -After:pair) is semidet.
%
%   The pairs are of the value and of the bits that are unknown.

add_digit(Radix, Digit, Value0-Unknown0, Value-Unknown) :-
    (   char_type(Digit, xdigit(Weight))
    ->  Hidden = 0
    ;   word_level(Digit, x)
    ->  Radix =\= 10,
        Weight = 0,
        Hidden is Radix - 1
    ;   Radix =:= 2,
        word_level(Digit, Weight),
        Hidden = 0
    ),
    Weight < Radix,
    Value is Value0 * Radix + Weight,
    Unknown is Unknown0 * Radix + Hidden.

%!  bit_level(+Value:integer, +Unknown:integer, -Level, +Above:integer, -Bit:integer) is det.

bit_level(Value, Unknown, Level, Above, Bit) :-
    Bit is Above - 1,
    ( getbit(Unknown, Bit) =:= 1 -> Level = x ; Level is getbit(Value, Bit) ).
