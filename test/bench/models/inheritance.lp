{ doubted(C,P) } :- kind_of(C,P).
has(C,T) :- stated(C,T).
has(C,T) :- kind_of(C,P), has(P,T), not doubted(C,P), not denied(C,T).
-has(C,T) :- denied(C,T).
-has(C,T) :- kind_of(C,P), -has(P,T), not doubted(C,P), not stated(C,T).
#minimize { 1,C,P : doubted(C,P) }.
