:- module(lamarck_circuit,
          [ load_circuit/3,             % +File, +Faults, +Module
            read_vectors/3,             % +File, +Module, -Cases
            read_vectors/4,             % +File, +Module, -Cases, +Options
            simulate_circuit/4,         % +Module, +Faults, +Inputs, -Case
            draw_circuit/3              % +Module, +File, +Options
          ]).
:- use_module(library(lamarck), []).
:- use_module('runtime/bundle', [load_bundle/1]).
:- load_bundle(circuit).
:- use_module('circuit/cases', []).
:- use_module('circuit/model', [install_circuit/3, fault_model/1, circuit_faults/2]).
:- use_module('circuit/netlist', [read_netlist/2]).
:- use_module('runtime/options', [checked_options/3]).
:- use_module('circuit/drawing', [draw/3]).
:- use_module('circuit/simulation', [simulate/5]).
:- use_module('circuit/vectors', [file_cases/4]).

/** <module> Diagnosis of digital circuits

load_circuit/3 reads a netlist and makes a module a model of it, to which all of
library(lamarck) applies:

    ?- load_circuit('examples/circuits/c17.bench', stuck_at, dut),
       read_vectors('examples/circuits/c17.csv', dut, _Cases),
       dut:revise(Faults, [cases(_Cases)]).
    Faults = [stuck('19', 1)].

A net is an atom, spelt as in the file, and a gate is named by the net that it
drives. Any net can be observed, as obs(Net, 0) or obs(Net, 1).

The model is a few ordinary rules, in the folder circuit/faults beside this file,
over the facts input(Net), output(Net), constant(Net, Value) and
gate(Net, Kind, Pins). docs/circuits.md has the formats and their limits.
*/

:- multifile lamarck_options:option/3, lamarck_options:accepts/2.

lamarck_options:option(suspects, list, none).
lamarck_options:option(max_gates, between(1, 100000), 40).

lamarck_options:accepts(read_vectors/4, [ignore]).
lamarck_options:accepts(draw_circuit/3, [observe, cases, suspects, max_gates]).

%!  load_circuit(+File, +Faults:atom, +Module:atom) is det.
%
%   Makes Module a model of the netlist in File, in place of any circuit that it
%   held. File is structural Verilog if its extension is `v`, `sv`, `vg`, `gv` or
%   `verilog`, and else in the bench format. Faults is one of:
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
%   Under `flip` and `stuck_at`, a case must observe every input that a gate reads.
%   After an error, Module is as it was.
%
%   @error syntax_error(netlist(Problem)), with file and line.
%   @error permission_error(redefine, procedure, Predicate) if Module has a
%   predicate of its own that the model needs.

load_circuit(File, Faults, Module) :-
    fault_model(Faults),
    read_netlist(File, Facts),
    install_circuit(Module, Faults, Facts).

%!  read_vectors(+File, +Module:atom, -Cases:list(list)) is det.
%!  read_vectors(+File, +Module:atom, -Cases:list(list), +Options:list) is det.
%
%   Cases are the rows of the CSV file File, for the option cases(Cases). Each
%   column is named for a net of the circuit in Module. A value is 0 or 1; nothing,
%   `x`, `-` or `?` means that the net was not observed. The one option is:
%
%     - ignore(+Columns)
%       Columns that are not nets, such as the name of a test.
%
%   @error existence_error(net, Column), with the nearest net.
%   @error syntax_error(vectors(not_a_bit(Net, Value))), with file and line.

read_vectors(File, Module, Cases) :-
    read_vectors(File, Module, Cases, []).

read_vectors(File, Module, Cases, Options) :-
    checked_options(read_vectors/4, Options, Settings),
    circuit_faults(Module, _),
    get_dict(ignore, Settings, Ignored),
    file_cases(File, Module, Ignored, Cases).

%!  simulate_circuit(+Module:atom, +Faults:list, +Inputs:list, -Case:list) is det.
%
%   Case is Inputs, a list of obs(Net, Value), and then what the outputs of the
%   circuit in Module show if it has Faults, a list of its revisables. Under the
%   fault model `unknown`, an output that is not predicted is left out.

simulate_circuit(Module, Faults, Inputs, Case) :-
    circuit_faults(Module, Model),
    simulate(Model, Module, Faults, Inputs, Case).

%!  draw_circuit(+Module:atom, +File, +Options:list) is det.
%
%   Draws the circuit in Module through Graphviz. The extension of File gives its
%   format: `svg`, `png`, `pdf` or `dot`, among others. Options:
%
%     - observe(+Observations)
%     - cases(+Cases)
%       Marks the nets at which the sound circuit would show another value.
%     - suspects(+Suspects)
%       Marks these nets or faults, or lists of them. By default they are the
%       answer of revise/2.
%     - max_gates(+Count)
%       A circuit with more gates, by default 40, is cut down to what is marked,
%       the paths between, and the nearest gates that feed them.

draw_circuit(Module, File, Options) :-
    circuit_faults(Module, _),
    checked_options(draw_circuit/3, Options, Settings),
    draw(Module, File, Settings).

:- lamarck_options:declare_options.
