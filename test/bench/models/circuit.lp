% A gate computes all, any or odd of its pins, plain or inverted. Each case has its own copy.
case(K) :- seen(K,_,_).

sound(K,G) :- case(K), gate(G,all,plain), one(K,P) : pin(G,_,P).
sound(K,G) :- case(K), gate(G,all,inverted), pin(G,_,P), not one(K,P).
sound(K,G) :- gate(G,any,plain), pin(G,_,P), one(K,P).
sound(K,G) :- case(K), gate(G,any,inverted), not one(K,P) : pin(G,_,P).
sound(K,G) :- gate(G,odd,plain), width(G,W), parity(K,G,W).
sound(K,G) :- case(K), gate(G,odd,inverted), width(G,W), not parity(K,G,W).

parity(K,G,1) :- gate(G,odd,_), pin(G,1,P), one(K,P).
parity(K,G,I+1) :- parity(K,G,I), pin(G,I+1,P), not one(K,P).
parity(K,G,I) :- gate(G,odd,_), pin(G,I,P), I > 1, one(K,P), not parity(K,G,I-1).

{ flipped(G) } :- faults(flip), gate(G,_,_).
{ held(G,0); held(G,1) } 1 :- faults(stuck_at), gate(G,_,_).

one(K,N) :- applied(K,N,1).
one(K,G) :- sound(K,G), not flipped(G), not held(G,0).
one(K,G) :- case(K), flipped(G), not sound(K,G).
one(K,G) :- case(K), held(G,1).

:- seen(K,N,0), one(K,N).
:- seen(K,N,1), not one(K,N).
#minimize { 1,G : flipped(G); 1,G : held(G,_) }.
