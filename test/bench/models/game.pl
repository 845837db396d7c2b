% The fewest moves to ban, so that no unfair position is won. It may be lost or drawn.

revisable(banned(A, B)) :- move(A, B).

won(A) :- move(A, B), not banned(A, B), not won(B).

false :- unfair(Position), won(Position).
