% The fewest broken links that explain which nodes answer node 0.

revisable(down(A, B)) :- link(A, B).

reached(0).
reached(B) :- link(A, B), not down(A, B), reached(A).
reached(A) :- link(A, B), not down(A, B), reached(B).

false :- answers(Node), not reached(Node).
false :- silent(Node), reached(Node).
