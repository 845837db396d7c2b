% Taking apart the pins and the truth table of a gate.

:- use_module(library(lists), []).

%!  pin(-Pin:atom, +Pins:list(atom)) is nondet.

pin(Pin, Pins) :- lists:member(Pin, Pins).

%!  split(+Count:integer, +Pins:list(atom), -Front:list(atom), -Back:list(atom)) is det.

split(Count, Pins, Front, Back) :-
    length(Front, Count),
    lists:append(Front, Back, Pins).

%!  halves(+Pins:list(atom), -Left:list(atom), -Right:list(atom)) is semidet.
%
%   Splits two or more pins, so that a wide parity is a shallow tree.

halves(Pins, Left, Right) :-
    length(Pins, Count),
    Count > 1,
    Half is Count // 2,
    split(Half, Pins, Left, Right).

%!  cofactor(+Table:integer, +Pins:list(atom), ?Value, -Last:atom, -Half:integer,
%!           -Rest:list(atom)) is nondet.
%
%   With its Last pin at Value, Table is the table Half over the Rest. Bit I of
%   a table is its output when the pins spell I, the first pin lowest.

cofactor(Table, Pins, Value, Last, Half, Rest) :-
    lists:append(Rest, [Last], Pins),
    length(Rest, Count),
    Rows is 1 << Count,
    between(0, 1, Value),
    Half is (Table >> (Value * Rows)) /\ ((1 << Rows) - 1).

%!  fixed(+Table:integer, +Pins:list(atom), ?Value) is semidet.
%
%   Table gives Value whatever its Pins are.

fixed(0, _, 0).
fixed(Table, Pins, 1) :-
    length(Pins, Count),
    Table =:= (1 << (1 << Count)) - 1.
