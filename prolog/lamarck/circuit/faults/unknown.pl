% The fault model `unknown`: an abnormal gate may output anything, and something else in each case.
% So may an input that was not observed.

:- include(library(lamarck/circuit/faults/logic)).

:- dynamic ab/1, chance_high/1.

%!  revisable(?Fault) is nondet.

revisable(ab(Net)) :- gate(Net, _, _).

%!  unobservable(?Literal) is nondet.

unobservable(chance_high(Net)) :- net(Net).

%!  high(+Net:atom) is semidet.

high(Net) :- input(Net), chance_high(Net), not obs(Net, 0), not obs(Net, 1).
high(Net) :-
    gate(Net, _, _),
    (   computed(Net), not ab(Net)
    ;   chance_high(Net), ab(Net)
    ).
