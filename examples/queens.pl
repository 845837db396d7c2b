/* n queens as belief revision: each square's queen is assumed absent, and the constraints want n
   that do not attack each other. For n = 8 there are 43: the total, 8 rows, 8 columns and the 26
   diagonals of two squares or more.

   Source: Lamma, Pereira and Riguzzi, "Belief Revision by Multi-Agent Genetic Search",
   section 4.
*/

:- use_module(library(lamarck)).

:- dynamic size/1.

size(8).

set_size(Size) :-
    retractall(size(_)),
    assertz(size(Size)).

line(Number) :-
    size(Size),
    between(1, Size, Number).

revisable(queen(Row, Column)) :- line(Row), line(Column).

false(total) :-
    size(Size),
    not exactly(Size, (line(Row), line(Column), queen(Row, Column))).
false(row(Row)) :-
    line(Row),
    at_least(2, (line(Column), queen(Row, Column))).
false(column(Column)) :-
    line(Column),
    at_least(2, (line(Row), queen(Row, Column))).
false(diagonal(Direction, Offset)) :-
    diagonal(Direction, Offset),
    at_least(2, (on_diagonal(Direction, Offset, Row, Column), queen(Row, Column))).

diagonal(Direction, Offset) :-
    size(Size),
    Highest is Size - 2,
    Lowest is -Highest,
    ( Direction = falling ; Direction = rising ),
    between(Lowest, Highest, Offset).

on_diagonal(falling, Offset, Row, Column) :-
    line(Row),
    Column is Row + Offset,
    line(Column).
on_diagonal(rising, Offset, Row, Column) :-
    size(Size),
    line(Row),
    Column is Size + 1 - Row + Offset,
    line(Column).

% A check in plain Prolog: Count queens stand in Revision, and none attacks another.
peaceful(Revision, Count) :-
    length(Revision, Count),
    \+ ( append(_, [queen(Row, Column)|Later], Revision),
         member(queen(OtherRow, OtherColumn), Later),
         (   Row =:= OtherRow
         ;   Column =:= OtherColumn
         ;   abs(Row - OtherRow) =:= abs(Column - OtherColumn)
         )
       ).

/** <examples>

% The empty board violates one constraint only.
?- findall(Name, holds(false(Name), []), Violated).
Violated = [total].

?- revise(_Board), peaceful(_Board, Queens).
Queens = 8.

?- set_size(4), setof(Board, revision(Board, []), Boards).
Boards = [[queen(1, 2), queen(2, 4), queen(3, 1), queen(4, 3)],
          [queen(1, 3), queen(2, 1), queen(3, 4), queen(4, 2)]].

?- set_size(3), revise(_Board).
false.

?- set_size(32), revise(_Board, [agents(4)]), peaceful(_Board, Queens).
Queens = 32.

*/
