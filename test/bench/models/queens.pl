% A queen in each row, and none attacks another.

revisable(queen(Row, Column)) :- line(Row), line(Column).

line(Line) :- size(Size), between(1, Size, Line).

diagonal(Sum) :- size(Size), Last is 2 * Size, between(2, Last, Sum).

rising(Sum, Row) :- line(Row), Column is Sum - Row, line(Column), queen(Row, Column).
falling(Sum, Row) :- size(Size), line(Row), Column is Size + 1 - Sum + Row, line(Column), queen(Row, Column).

false :- line(Row), not exactly(1, queen(Row, _)).
false :- line(Column), not exactly(1, queen(_, Column)).
false :- diagonal(Sum), at_least(2, rising(Sum, _)).
false :- diagonal(Sum), at_least(2, falling(Sum, _)).
