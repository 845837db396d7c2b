{ chosen(S) } :- price(S,_).
covered(E) :- contains(S,E), chosen(S).
:- element(E), not covered(E).
#minimize { P,S : chosen(S), price(S,P) }.
