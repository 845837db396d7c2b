% The gates of logic.pl, for the fault models in which every input has to be observed.

:- include(logic).

%!  must_observe(?Net:atom) is nondet.
%
%   An input that was not observed would count as 0, so library(lamarck/circuit)
%   refuses a case that lacks one of these.

must_observe(Net) :- input(Net), \+ idle(Net).
