{ removed(A,B) } :- arc(A,B).
path(A,B) :- arc(A,B), not removed(A,B).
path(A,C) :- path(A,B), arc(B,C), not removed(B,C).
:- path(A,A).
#minimize { 1,A,B : removed(A,B) }.
