% For the fault models in which an input that was not observed would count as 0.

%!  must_observe(?Net:atom) is nondet.
%
%   library(lamarck/circuit) refuses a case that lacks one of these.

must_observe(Net) :- input(Net), \+ idle(Net).
