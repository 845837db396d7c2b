% What every model of a circuit shares. load_circuit/3 supplies the facts:
%
%     input(Net)   output(Net)   constant(Net, 0 or 1)   gate(Net, Kind, Pins)
%
% Kind is and, nand, or, nor, xor, xnor, buf, not or lut(Table). An input that no
% gate reads, such as a clock, also has the fact idle(Net).

:- use_module(library(lamarck)).

:- multifile revisable/1, observable/1, false/1.
:- dynamic obs/2.

%!  observable(?Observation) is nondet.
%
%   Any net can be probed.

observable(obs(Net, 0)) :- net(Net).
observable(obs(Net, 1)) :- net(Net).

%!  net(?Net:atom) is nondet.

net(Net) :- input(Net).
net(Net) :- constant(Net, _).
net(Net) :- gate(Net, _, _).

%!  pin(-Pin:atom, +Pins:list(atom)) is nondet.
%
%   As member/2. These rules do without libraries, which take longer to load than
%   a small circuit takes to diagnose.

pin(Pin, Pins) :-
    compound_name_arguments(Term, pins, Pins),
    arg(_, Term, Pin).

%!  split(+Count:integer, +Pins:list(atom), -Front:list(atom), -Back:list(atom)) is det.

split(Count, Pins, Front, Back) :-
    compound_name_arguments(Term, pins, Pins),
    findall(Pin, ( arg(Place, Term, Pin), Place =< Count ), Front),
    findall(Pin, ( arg(Place, Term, Pin), Place > Count ), Back).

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
    length(Pins, All),
    Count is All - 1,
    split(Count, Pins, Rest, [Last]),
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
