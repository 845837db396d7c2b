% Every minimal answer costs the same, so there is nothing to minimise.
1 { colour(N,1..4) } 1 :- node(N).
:- edge(A,B), colour(A,C), colour(B,C).
