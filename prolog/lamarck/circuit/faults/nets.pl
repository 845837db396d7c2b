% What every model of a circuit shares. load_circuit/3 supplies the facts:
%
%     input(Net)   output(Net)   constant(Net, 0 or 1)   gate(Net, Kind, Pins)
%
% Kind is and, nand, or, nor, xor, xnor, buf, not or lut(Table). An input that no
% gate reads, such as a clock, also has the fact idle(Net), and one whose value may
% be unknown has loose(Net).

:- use_module(library(lamarck)).
:- include(pins).

:- multifile revisable/1, observable/1, unobservable/1, false/1.
:- dynamic obs/2.

%!  observable(?Observation) is nondet.
%
%   Any net can be probed.

observable(obs(Net, 0)) :- net(Net).
observable(obs(Net, 1)) :- net(Net).

%!  net(?Net:atom) is nondet.

net(Net) :- input(Net).
net(Net) :- constant(Net, _).
net(Net) :- gate(Net, _, _).
