{ laid(A,B) } :- link(A,B,_).
served(0).
served(B) :- laid(A,B), served(A).
served(A) :- laid(A,B), served(B).
:- customer(N), not served(N).
#minimize { P,A,B : laid(A,B), link(A,B,P) }.
