{ wrong(C) } :- formula(C,_,_,_).
value(C,V) :- known(C,V), not formula(C,_,_,_).
1 { value(C,0..T) } 1 :- wrong(C), top(T).
result(C,X+Y) :- formula(C,add,A,B), value(A,X), value(B,Y).
result(C,X-Y) :- formula(C,subtract,A,B), value(A,X), value(B,Y).
result(C,(X+Y+|X-Y|)/2) :- formula(C,larger,A,B), value(A,X), value(B,Y).
result(C,(X+Y-|X-Y|)/2) :- formula(C,smaller,A,B), value(A,X), value(B,Y).
result(C,|X-Y|) :- formula(C,gap,A,B), value(A,X), value(B,Y).
result(C,2*X+Y) :- formula(C,weigh,A,B), value(A,X), value(B,Y).
result(C,X*Y) :- formula(C,multiply,A,B), value(A,X), value(B,Y).
value(C,V) :- result(C,V), not wrong(C), top(T), 0 <= V, V <= T.
valued(C) :- value(C,_).
:- formula(C,_,_,_), not valued(C).
:- known(C,V), not value(C,V).
#minimize { 1,C : wrong(C) }.
