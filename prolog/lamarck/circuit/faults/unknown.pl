% The fault model `unknown`: an abnormal gate predicts nothing. A net is then
% known to be 0, known to be 1, or neither, and so is an input that was not
% observed. A gate's output is known when the pins that are known decide it.

:- include(library(lamarck/circuit/faults/nets)).

:- dynamic ab/1.

%!  revisable(?Fault) is nondet.

revisable(ab(Net)) :- gate(Net, _, _).

%!  false(?Net:atom) is nondet.
%
%   One constraint a net: it does not have both values.

false(Net) :- net(Net), known(Net, 0), known(Net, 1).

%!  known(+Net:atom, +Value) is semidet.
%
%   What is observed on a net reaches the gates that read it, whatever drives it.

known(Net, Value) :- obs(Net, Value).
known(Net, Value) :- constant(Net, Value).
known(Net, Value) :-
    gate(Net, Kind, Pins), controlling(Kind, Control, Value),
    pin(Pin, Pins), known(Pin, Control), not ab(Net).
known(Net, Value) :-
    gate(Net, Kind, _), controlling(Kind, Control, Forced),
    Value =\= Forced, Other is 1 - Control,
    not some_pin_not(Net, Other), not ab(Net).
known(Net, Value) :-
    gate(Net, Kind, Pins), parity_gate(Kind, Inversion),
    Parity is Value xor Inversion,
    parity(Pins, Parity), not ab(Net).
known(Net, Value) :-
    gate(Net, lut(Table), Pins), decided(Table, Pins, Value), not ab(Net).

%!  controlling(?Kind:atom, ?Control, ?Forced) is nondet.
%
%   One pin at Control is enough to make the output Forced.

controlling(and, 0, 0).
controlling(nand, 0, 1).
controlling(or, 1, 1).
controlling(nor, 1, 0).

%!  parity_gate(?Kind:atom, ?Inversion) is nondet.

parity_gate(buf, 0).
parity_gate(not, 1).
parity_gate(xor, 0).
parity_gate(xnor, 1).

%!  some_pin_not(+Net:atom, +Value) is semidet.
%
%   A pin of the gate that drives Net is not known to have Value.

some_pin_not(Net, Value) :- gate(Net, _, Pins), pin(Pin, Pins), not known(Pin, Value).

%!  parity(+Pins:list(atom), +Parity) is semidet.

parity([Pin], Parity) :-
    known(Pin, Parity).
parity(Pins, Parity) :-
    halves(Pins, Left, Right),
    between(0, 1, OfLeft), OfRight is Parity xor OfLeft,
    parity(Left, OfLeft), parity(Right, OfRight).

%!  decided(+Table:integer, +Pins:list(atom), +Value) is semidet.
%
%   Every row of Table that Pins may select is Value.

decided(Table, Pins, Value) :-
    fixed(Table, Pins, Value).
decided(Table, Pins, Value) :-
    not fixed(Table, Pins, _),
    cofactor(Table, Pins, Side, Last, Half, Rest),
    known(Last, Side), decided(Half, Rest, Value).
decided(Table, Pins, Value) :-
    not fixed(Table, Pins, _),
    cofactor(Table, Pins, 0, _, Low, Rest), cofactor(Table, Pins, 1, _, High, Rest),
    decided(Low, Rest, Value), decided(High, Rest, Value).
