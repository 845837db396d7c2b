:- module(lamarck_circuit_truth_tables,
          [ applied/3,                  % +Operator, +Functions, -Function
            function_gate/3,            % +Function, -Kind, -Pins
            table_name/3                % +Table, +PinCount, -Name
          ]).
:- use_module(library(apply), [foldl/4, include/3, maplist/3]).
:- use_module(library(lists), [list_to_set/2, member/2, nth0/3, permutation/2, reverse/2]).

/** <module> Functions of a few nets

A _function_ is Pins-Table. Bit I of Table is its value when Pins spell I, the first lowest.
*/

%!  applied(+Operator:atom, +Functions:list(pair), -Function:pair) is det.
%
%   Operator is `not`, `and`, `or`, `xor` or `mux`, whose first operand selects.

applied(Operator, Functions, Pins-Table) :-
    findall(Pin, ( member(Own-_, Functions), member(Pin, Own) ), Repeating),
    list_to_set(Repeating, Pins),
    maplist(table_over(Pins), Functions, Tables),
    all_rows(Pins, All),
    operation(Operator, Tables, Expression),
    Table is All /\ Expression.

%!  operation(+Operator:atom, +Tables:list(integer), -Expression) is det.

operation(not, [A], \A).
operation(and, [A, B], A /\ B).
operation(or, [A, B], A \/ B).
operation(xor, [A, B], A xor B).
operation(mux, [Select, Low, High], (\Select /\ Low) \/ (Select /\ High)).

%!  all_rows(+Pins:list, -Table:integer) is det.

all_rows(Pins, Table) :-
    length(Pins, Count),
    Table is (1 << (1 << Count)) - 1.

%!  pin_rows(+Pins:list, +Pin, -Table:integer) is det.
%
%   Table has the rows in which Pin is high. It is low in all if it is not among Pins.

pin_rows(Pins, Pin, Table) :-
    (   nth0(Place, Pins, Pin)
    ->  all_rows(Pins, All),
        Table is (All // ((1 << (1 << Place)) + 1)) << (1 << Place)
    ;   Table = 0
    ).

%!  table_over(+Pins:list, +Function:pair, -Table:integer) is det.

table_over(Pins, Own-Given, Table) :-
    (   Own == Pins
    ->  Table = Given
    ;   maplist(pin_rows(Pins), Own, Columns),
        reverse(Columns, HighestFirst),
        length(Own, Count),
        Rows is 1 << Count,
        looked_up(HighestFirst, Rows, Given, Wide),
        all_rows(Pins, All),
        Table is Wide /\ All
    ).

%!  looked_up(+Columns:list(integer), +Rows:positive_integer, +Given:integer, -Table:integer) is det.

looked_up([], _, Given, Table) :-
    Table is -(Given /\ 1).
looked_up([Column|Columns], Rows, Given, Table) :-
    Half is Rows // 2,
    Lower is Given /\ ((1 << Half) - 1),
    Upper is Given >> Half,
    looked_up(Columns, Half, Lower, Low),
    (   Lower =:= Upper
    ->  Table = Low
    ;   looked_up(Columns, Half, Upper, High),
        Table is (\Column /\ Low) \/ (Column /\ High)
    ).

%!  function_gate(+Function:pair, -Kind, -Pins:list) is det.
%
%   The gate is a primitive if it can be, and has no pin that makes no difference.

function_gate(Function, Kind, Pins) :-
    Function = All-_,
    include(matters(Function), All, Pins),
    table_over(Pins, Function, Table),
    ( primitive(Pins, Table, Name) -> Kind = Name ; Kind = lut(Table) ).

%!  matters(+Function:pair, +Pin) is semidet.

matters(Pins-Table, Pin) :-
    pin_rows(Pins, Pin, High),
    (Table /\ High) >> lsb(High) =\= Table /\ \High.

%!  primitive(+Pins:list, +Table:integer, -Kind:atom) is nondet.

primitive([_], Table, Kind) :-
    memberchk(Table-Kind, [2-buf, 1-(not)]).
primitive([First, Second|Rest], Table, Kind) :-
    Pins = [First, Second|Rest],
    all_rows(Pins, All),
    (   Plain is (All + 1) >> 1,
        Kinds = and-nand
    ;   Plain is All - 1,
        Kinds = or-nor
    ;   maplist(pin_rows(Pins), Pins, Columns),
        foldl(parity, Columns, 0, Plain),
        Kinds = (xor)-xnor
    ),
    ( Table =:= Plain, Kinds = Kind-_ ; Table =:= All xor Plain, Kinds = _-Kind ).

%!  parity(+Column:integer, +Before:integer, -After:integer) is det.

parity(Column, Before, After) :-
    After is Before xor Column.

%!  table_name(+Table:integer, +PinCount:nonneg, -Name:atom) is semidet.
%
%   Name is what a designer calls the function, in whichever order it has its pins.

table_name(Table, Count, Name) :-
    Count =< 6,
    findall(Pin, between(1, Count, Pin), Pins),
    (   Count =:= 0
    ->  nth0(Table, [gnd, vdd], Name)
    ;   primitive(Pins, Table, Kind)
    ->  upcase_atom(Kind, Name)
    ;   maplist(pin_rows(Pins), Pins, Columns),
        all_rows(Pins, All),
        named(Name, Operands, Expression),
        length(Operands, Count),
        permutation(Columns, Operands),
        Table =:= All /\ Expression
    ->  true
    ).

%!  named(?Name:atom, ?Operands:list, ?Expression) is nondet.

named('AND-NOT', [A, B], A /\ \B).
named('OR-NOT', [A, B], A \/ \B).
named('MUX', [S, A, B], (\S /\ A) \/ (S /\ B)).
named('NMUX', [S, A, B], \((\S /\ A) \/ (S /\ B))).
named('MAJ', [A, B, C], (A /\ B) \/ (A /\ C) \/ (B /\ C)).
named('AO21', [A, B, C], (A /\ B) \/ C).
named('OA21', [A, B, C], (A \/ B) /\ C).
named('AOI21', [A, B, C], \((A /\ B) \/ C)).
named('OAI21', [A, B, C], \((A \/ B) /\ C)).
named('AO22', [A, B, C, D], (A /\ B) \/ (C /\ D)).
named('OA22', [A, B, C, D], (A \/ B) /\ (C \/ D)).
named('AOI22', [A, B, C, D], \((A /\ B) \/ (C /\ D))).
named('OAI22', [A, B, C, D], \((A \/ B) /\ (C \/ D))).
named('MUX4', [S, T, A, B, C, D], (\T /\ ((\S /\ A) \/ (S /\ B))) \/ (T /\ ((\S /\ C) \/ (S /\ D)))).
