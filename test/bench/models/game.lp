% Stable models know no draws, so winning and losing are defined by positive recursion.
{ banned(A,B) } :- move(A,B).
won(A) :- move(A,B), not banned(A,B), lost(B).
useless(A,B) :- banned(A,B).
useless(A,B) :- move(A,B), won(B).
lost(A) :- position(A), useless(A,B) : move(A,B).
:- unfair(A), won(A).
#minimize { 1,A,B : banned(A,B) }.
