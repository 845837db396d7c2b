% The fault model `flip`: an abnormal gate inverts its output.

:- include(library(lamarck/circuit/faults/gates)).

:- dynamic ab/1.

%!  revisable(?Fault) is nondet.

revisable(ab(Net)) :- gate(Net, _, _).

%!  high(+Net:atom) is semidet.

high(Net) :-
    gate(Net, _, _),
    (   computed(Net), not ab(Net)
    ;   not computed(Net), ab(Net)
    ).
