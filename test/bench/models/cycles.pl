% The fewest arcs whose removal leaves no cycle, by a left-recursive transitive closure.

revisable(removed(A, B)) :- arc(A, B).

path(A, B) :- arc(A, B), not removed(A, B).
path(A, C) :- path(A, B), arc(B, C), not removed(B, C).

false(cycle(A)) :- arc(A, _), path(A, A).
