:- module(lamarck_circuit_yosys, [have_yosys/0, yosys_netlist/5]).
have_yosys :- fail.
yosys_netlist(_,_,_,_,_).
