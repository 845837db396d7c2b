% Every answer costs the same, so there is nothing to minimise.
line(1..N) :- size(N).
1 { queen(R,C) : line(C) } 1 :- line(R).
:- line(C), not 1 { queen(R,C) } 1.
rising(R,C,R+C) :- line(R), line(C).
falling(R,C,R-C) :- line(R), line(C).
:- rising(_,_,D), 2 { queen(R,C) : rising(R,C,D) }.
:- falling(_,_,D), 2 { queen(R,C) : falling(R,C,D) }.
