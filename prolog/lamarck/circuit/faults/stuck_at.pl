% The fault model `stuck_at`: a faulty gate holds its output at 0 or at 1.
% Nothing forbids both at once, since that is never a minimal revision.

:- include(library(lamarck/circuit/faults/gates)).

:- dynamic stuck/2.

%!  revisable(?Fault) is nondet.

revisable(stuck(Net, Value)) :- gate(Net, _, _), between(0, 1, Value).

%!  high(+Net:atom) is semidet.

high(Net) :-
    gate(Net, _, _),
    (   stuck(Net, 1)
    ;   computed(Net), not stuck(Net, 0)
    ).
