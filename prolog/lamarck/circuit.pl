:- module(lamarck_circuit,
          [ load_circuit/3              % +File, +Faults, +Module
          ]).
:- use_module(circuit/model, [install_circuit/3, fault_model/1]).
:- use_module(circuit/netlist, [read_netlist/2]).

/** <module> Diagnosis of digital circuits

load_circuit/3 reads a netlist and makes a module a model of it, to which all of
library(lamarck) applies. The fault of this circuit is in gate 19 or gate 23:

    ?- load_circuit('examples/circuits/c17.bench', flip, dut),
       Inputs = [obs('1',1), obs('2',0), obs('3',0), obs('6',1), obs('7',1)],
       findall(R, dut:revision(R, [observe([obs('22',0), obs('23',0)|Inputs]), minimal(cost)]), Rs).

A net is an atom, spelt as in the file, and a gate is named by the net that it
drives. Any net can be observed, as obs(Net, 0) or obs(Net, 1).

The model is a few ordinary rules, in the folder circuit/faults beside this file,
over the facts input(Net), output(Net), constant(Net, Value) and
gate(Net, Kind, Pins).
*/

%!  load_circuit(+File, +Faults:atom, +Module:atom) is det.
%
%   Makes Module a model of the netlist in File, in place of any circuit that it
%   held. File is structural Verilog if its name ends in `.v`, `.sv`, `.vg`, `.gv`
%   or `.verilog`, and else in the `.bench` format. Faults is one of:
%
%     - flip
%       The revisable ab(Net) inverts the output of a gate.
%     - stuck_at
%       The revisable stuck(Net, Value) holds it at 0 or at 1.
%     - unknown
%       With the revisable ab(Net), a gate predicts nothing.
%     - custom
%       Module gets the facts alone, and supplies its own rules.
%
%   After an error, Module is as it was.
%
%   @error syntax_error(netlist(Problem)), with file and line.
%   @error permission_error(redefine, procedure, Predicate) if Module has a
%   predicate of its own that the model needs.

load_circuit(File, Faults, Module) :-
    fault_model(Faults),
    read_netlist(File, Facts),
    install_circuit(Module, Faults, Facts).
