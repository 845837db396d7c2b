% Gates in two-valued logic, for the fault models that give each net a value:
% high(Net) is 1, and `not high(Net)` is 0. The fault model says how the net
% of a gate follows from what the gate has computed.

:- include(nets).
:- include(functions).

:- discontiguous high/1.

%!  false(?Net:atom) is nondet.
%
%   One constraint a net: it has the value at which it was observed.

false(Net) :-
    net(Net),
    (   obs(Net, 0), high(Net)
    ;   obs(Net, 1), not high(Net)
    ).

%!  high(+Net:atom) is semidet.

high(Net) :- input(Net), obs(Net, 1).
high(Net) :- constant(Net, 1).
