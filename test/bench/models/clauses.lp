{ true(V) } :- variable(V).

satisfied(C) :- positive(C,V), true(V).
satisfied(C) :- negative(C,V), not true(V).

:- required(C), not satisfied(C).
#minimize { 1,V : true(V) }.
