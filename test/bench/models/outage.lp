{ down(A,B) } :- link(A,B).
reached(0).
reached(B) :- link(A,B), not down(A,B), reached(A).
reached(A) :- link(A,B), not down(A,B), reached(B).
:- answers(N), not reached(N).
:- silent(N), reached(N).
#minimize { 1,A,B : down(A,B) }.
