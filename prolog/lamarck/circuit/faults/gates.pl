% The gates of logic.pl, for the fault models in which the inputs have to be observed.

:- include(logic).

:- dynamic chance_high/1.

%!  must_observe(?Net:atom) is nondet.
%
%   An input that was not observed would count as 0, so library(lamarck/circuit)
%   refuses a case that lacks one of these.

must_observe(Net) :- input(Net), \+ idle(Net), \+ loose(Net).

%!  unobservable(?Literal) is nondet.
%
%   A loose input has whichever value fits, where it was not observed.

unobservable(chance_high(Net)) :- loose(Net).

%!  high(+Net:atom) is semidet.

high(Net) :- loose(Net), chance_high(Net), not obs(Net, 0), not obs(Net, 1).
